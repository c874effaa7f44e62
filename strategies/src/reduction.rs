//! Shrinking a puzzle before a costlier search.

use crate::propagate::candidates::{Candidates, Halt, Rules};
use dokulab_engine::{Meter, Puzzle};

/// What singles and locked candidates leave of a puzzle. It has the same solutions.
pub(crate) fn remainder_of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Puzzle, Halt> {
    let mut candidates = Candidates::new(puzzle, Rules::ALL, meter)?;
    candidates.propagate(meter)?;
    Ok(candidates.remainder())
}
