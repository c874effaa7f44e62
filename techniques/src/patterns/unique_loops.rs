//! Unique rectangles and loops, types 1 to 4, in which every cell still has both digits.
//!
//! Cells can swap two digits if they take two colours so that each house has one cell of each
//! colour, or none. The search starts from a bivalue cell, and keeps completing the first house
//! that has only one colour.

use super::deadly::Deadly;
use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

/// Beyond this many cells the search grows fast, and people find nothing.
const LONGEST: usize = 18;

pub fn find(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let spots = board.spots();
    let mut steps = Vec::new();
    let mut started = Cells::EMPTY;
    for start in board.cells_where(u16::is_pair).ones() {
        search.spend(1)?;
        started.insert(start);
        let pair = board.marks[start];
        let usable = (spots[pair.first()] & spots[pair.without_first().first()]).minus(started);
        let mut growth = Growth { board, pair, usable, steps: &mut steps };
        growth.add(Partial::default(), start, 0);
    }
    steps.sort_by_key(|step| (step.rating, step.variant));
    steps.into_iter().try_for_each(|step| search.offer(step))?;
    GO_ON
}

#[derive(Clone, Copy, Default)]
struct Partial {
    cells: Cells,
    size: usize,
    /// For each colour, the houses that have a cell of it.
    houses: [u64; 2],
    roof_size: usize,
    extras: u16,
}

struct Growth<'a> {
    board: &'a SmallBoard,
    pair: u16,
    usable: Cells,
    steps: &'a mut Vec<Step>,
}

impl Growth<'_> {
    fn add(&mut self, mut partial: Partial, cell: usize, colour: usize) {
        let geometry = &*self.board.geometry;
        let houses = geometry.memberships[cell]
            .iter()
            .fold(0, |houses, membership| houses | 1 << membership.house());
        let extras = self.board.marks[cell].minus(self.pair);
        partial.roof_size += usize::from(extras != 0);
        partial.extras |= extras;
        let has_a_type = partial.roof_size <= 2 || partial.extras.is_single();
        if partial.houses[colour] & houses != 0 || !has_a_type || partial.size == LONGEST {
            return;
        }
        partial.houses[colour] |= houses;
        partial.cells.insert(cell);
        partial.size += 1;
        let lopsided = partial.houses[0] ^ partial.houses[1];
        if lopsided == 0 {
            return self.conclude(partial);
        }
        let house = lopsided.trailing_zeros() as usize;
        let lacking = (partial.houses[0] >> house & 1) as usize;
        for next in (self.usable & geometry.houses[house]).minus(partial.cells).ones() {
            self.add(partial, next, lacking);
        }
    }

    fn conclude(&mut self, Partial { cells, size, .. }: Partial) {
        let (technique, tenths) = match size {
            ..=4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let mut steps = Vec::new();
        Deadly { board: self.board, technique, cells, pair: self.pair }.classic_types(&mut steps);
        self.steps.extend(steps.into_iter().map(|step| step.harder_by(tenths)));
    }
}
