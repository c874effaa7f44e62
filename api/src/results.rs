//! The results of a job, gathered in memory.

use crate::Remark;
use crate::stream::Output;
use dokulab_engine::Puzzle;
use dokulab_formats::text::Batch;

/// One puzzle with its result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item<T> {
    /// The id that the file gives the puzzle, or else its number.
    pub id: String,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The result.
    pub value: T,
}

/// A result for each puzzle, in the order of the input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Results<T> {
    /// The puzzles with their results.
    pub items: Vec<Item<T>>,
    /// What the command would print on standard error.
    pub remarks: Vec<Remark>,
}

impl<T> Default for Results<T> {
    fn default() -> Results<T> {
        Results { items: Vec::new(), remarks: Vec::new() }
    }
}

impl<T> Results<T> {
    pub(crate) fn add_one(&mut self, batch: &Batch, index: usize, value: T) {
        let record = batch.record(index);
        self.items.push(Item { id: record.id, puzzle: record.puzzle, value });
    }

    pub(crate) fn take_from(&mut self, later: &mut Results<T>) {
        self.items.append(&mut later.items);
        self.remarks.append(&mut later.remarks);
    }
}

impl<T: Send> Output for Results<T> {
    fn remark(&mut self, remark: Remark) {
        self.remarks.push(remark);
    }

    fn clear(&mut self) {
        self.items.clear();
        self.remarks.clear();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.items[..])
    }
}
