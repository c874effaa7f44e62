//! The best strategy for each puzzle.

mod neighbours;
mod turns;

use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use crate::{Entry, race};
use dokulab_engine::{Abilities, Answer, Puzzle, Request, Shape, Strategy};
use turns::Turns;

/// The name of [`default_strategy`].
pub const DEFAULT_STRATEGY: &str = "auto";

pub(crate) const ENTRY: Entry =
    Entry::new(DEFAULT_STRATEGY, "The best strategy for each puzzle", &[], |_| {
        Ok(default_strategy())
    });

/// The strategy `auto`, which every command uses unless it is told another.
pub fn default_strategy() -> Box<dyn Strategy> {
    Box::new(Auto { classic: crate::simd::best(Some(solve_general)) })
}

struct Auto {
    classic: Box<dyn Strategy>,
}

impl Strategy for Auto {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE.batching()
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        match puzzle.shape() {
            Shape::CLASSIC => self.classic.solve(puzzle, request),
            _ => solve_general(puzzle, request),
        }
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], request: &Request, answers: &mut Vec<Answer>) {
        for alike in puzzles.chunk_by(|first, second| first.shape() == second.shape()) {
            match alike[0].shape() {
                Shape::CLASSIC => self.classic.solve_batch(alike, request, answers),
                _ => answers.extend(alike.iter().map(|puzzle| self.solve(puzzle, request))),
            }
        }
    }
}

fn solve_general(puzzle: &Puzzle, request: &Request) -> Answer {
    let mut meter = request.budget.start();
    match Reduced::of(puzzle, &mut meter) {
        Ok(reduced) if reduced.openness.empty_cells == 0 => {
            Answer::counted(1, Some(reduced.puzzle.givens().clone()))
        }
        Ok(reduced) => race::first_decided(request, meter, |seed, thread, meter| {
            Turns::new(&reduced, request, seed, thread).answer(meter)
        }),
        Err(Halt::Contradiction) => Answer::counted(0, None),
        Err(Halt::OutOfBudget) => Answer::timed_out(0, None),
    }
}
