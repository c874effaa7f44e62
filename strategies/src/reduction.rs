//! Shrinking a puzzle before a costlier search.

use crate::propagate::candidates::{Candidates, Halt, Rules};
use dokulab_engine::{Digits, Meter, Puzzle};

/// What singles and locked candidates leave of a puzzle. It has the same solutions.
pub(crate) fn remainder_of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Puzzle, Halt> {
    let mut candidates = Candidates::new(puzzle, Rules::ALL, meter)?;
    candidates.propagate(meter)?;
    Ok(candidates.remainder())
}

/// How much choice a puzzle leaves.
#[derive(Clone, Copy)]
pub(crate) struct Openness {
    pub empty_cells: u64,
    /// The candidates of all empty cells.
    pub options: u64,
    has_dead_cell: bool,
}

impl Openness {
    /// `marks` are the pencil marks of the puzzle.
    pub fn of(puzzle: &Puzzle, marks: &[Digits]) -> Openness {
        let filled = puzzle.givens().filled();
        let options = marks.iter().map(Digits::len).sum::<usize>() - filled;
        let has_dead_cell = marks.iter().any(Digits::is_empty);
        Openness {
            empty_cells: (marks.len() - filled) as u64,
            options: options as u64,
            has_dead_cell,
        }
    }

    /// This, more than the order or the fill, says which search will win.
    pub fn options_per_cell(self) -> f64 {
        self.options as f64 / self.empty_cells.max(1) as f64
    }
}

/// A puzzle after propagation, where that is worth its cost.
pub(crate) struct Reduced {
    pub puzzle: Puzzle,
    pub openness: Openness,
    had_candidates: bool,
}

impl Reduced {
    /// With more options than this in a cell, propagation finds next to nothing.
    const TOO_OPEN_TO_PROPAGATE: f64 = 12.0;

    pub fn of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Reduced, Halt> {
        let marks = puzzle.pencil_marks();
        let openness = Openness::of(puzzle, &marks);
        let had_candidates = puzzle.has_candidates();
        if openness.has_dead_cell {
            return Err(Halt::Contradiction);
        } else if openness.options_per_cell() > Self::TOO_OPEN_TO_PROPAGATE {
            return match puzzle.clash() {
                Some(_) => Err(Halt::Contradiction),
                None => Ok(Reduced { puzzle: puzzle.clone(), openness, had_candidates }),
            };
        }
        let mut candidates = Candidates::from_marks(puzzle, &marks, Rules::ALL, meter)?;
        candidates.propagate(meter)?;
        let sizes = (0..marks.len()).filter_map(|cell| candidates.size(cell));
        let empty_cells = sizes.clone().count() as u64;
        let openness =
            Openness { empty_cells, options: sizes.sum::<usize>() as u64, has_dead_cell: false };
        let puzzle =
            if empty_cells == 0 { Puzzle::new(candidates.grid()) } else { candidates.remainder() };
        Ok(Reduced { puzzle, openness, had_candidates })
    }

    /// The share of all digits that fit an empty cell, on average.
    pub fn room(&self) -> f64 {
        self.openness.options_per_cell() / self.puzzle.shape().side() as f64
    }

    /// The same solutions, from givens alone if they were enough before.
    pub fn plainest(&self) -> Puzzle {
        if self.had_candidates {
            self.puzzle.clone()
        } else {
            Puzzle::new(self.puzzle.givens().clone())
        }
    }
}
