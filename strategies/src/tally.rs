//! The solutions that a complete search has found so far.

use dokulab_engine::{Answer, Grid};

pub(crate) struct Tally {
    limit: u64,
    count: u64,
    first: Option<Grid>,
}

impl Tally {
    pub fn new(limit: u64) -> Tally {
        Tally { limit, count: 0, first: None }
    }

    /// Counts a solution, and says whether more are wanted. Only the first one's grid is built.
    pub fn record(&mut self, grid: impl FnOnce() -> Grid) -> bool {
        self.count += 1;
        self.first.get_or_insert_with(grid);
        self.count < self.limit
    }

    /// The answer of a search that ended by itself (`finished`) or was stopped by its budget.
    pub fn answer(self, finished: bool) -> Answer {
        if finished {
            Answer::counted(self.count, self.first)
        } else {
            Answer::timed_out(self.count, self.first)
        }
    }
}
