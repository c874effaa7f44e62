//! Further solutions near a known one, on grids too hard to search whole.

use crate::cdcl::CdclSearch;
use crate::reduction::remainder_of;
use crate::tally::Tally;
use dokulab_engine::{Digits, Grid, Meter, Puzzle};

/// Work for each part of the grid that is opened: about a tenth of a second.
const WORK_OF_PART: u64 = 1 << 22;

/// A lower bound on the solutions of `puzzle`, up to `limit`. It counts those that agree with
/// `solution` outside the first two rows, then outside the first four, and so on.
pub fn count_nearby(puzzle: &Puzzle, solution: &Grid, limit: u64, meter: &mut Meter) -> u64 {
    let side = puzzle.shape().side();
    let mut most = 1;
    let mut rows = 2;
    while most < limit && rows <= side / 2 && !meter.is_exhausted() {
        let part = part_around(puzzle, solution, rows);
        let Ok(mut search) =
            remainder_of(&part, meter).and_then(|part| CdclSearch::new(&part, 0, meter))
        else {
            break;
        };
        let mut tally = Tally::new(limit);
        search.run(&mut tally, meter, WORK_OF_PART);
        search.discard();
        most = most.max(tally.answer(false).solutions);
        rows *= 2;
    }
    most
}

/// The puzzle with all but its first `rows` rows filled in from a solution.
pub fn part_around(puzzle: &Puzzle, solution: &Grid, rows: usize) -> Puzzle {
    let open_cells = rows * puzzle.shape().side();
    let digits =
        |(cell, &digit)| if cell < open_cells { puzzle.allowed(cell) } else { Digits::only(digit) };
    let candidates = solution.cells().iter().enumerate().map(digits).collect();
    Puzzle::from_candidates(puzzle.shape(), candidates).expect("the digits are the puzzle's own")
}
