//! The best strategy for each puzzle.

use crate::Entry;
use crate::propagate::{Propagate, candidates::Rules};
use dokulab_engine::{Abilities, Answer, Puzzle, Request, Shape, Strategy};

pub(crate) const ENTRY: Entry =
    Entry::new("auto", "The best strategy for each puzzle", &[], |_| {
        Ok(Box::new(Auto { classic: crate::simd::best() }))
    });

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
            _ => Propagate(Rules::ALL).solve(puzzle, request),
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
