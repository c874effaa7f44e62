//! The best strategy for each puzzle.

mod neighbours;
mod shares;
mod turns;

use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use crate::{Entry, Setting, pattern, race};
use dokulab_engine::{Abilities, Answer, Counters, Puzzle, Request, Shape, Strategy};
use turns::Turns;

/// The name of [`default_strategy`].
pub const DEFAULT_STRATEGY: &str = "auto";

const PATTERN: Setting = Setting::new(
    "pattern",
    "on",
    "Try to complete large grids as group tables; off measures search alone",
);

pub(crate) const ENTRY: Entry =
    Entry::new(DEFAULT_STRATEGY, "The best strategy for each puzzle", &[PATTERN], |settings| {
        Ok(auto(settings.switch("pattern")?))
    });

/// The strategy `auto`, which every command uses unless it is told another.
pub fn default_strategy() -> Box<dyn Strategy> {
    auto(true)
}

fn auto(tries_pattern: bool) -> Box<dyn Strategy> {
    let classic = crate::simd::best(Some(|puzzle, request| solve_general(puzzle, request, false)));
    Box::new(Auto { classic, tries_pattern })
}

struct Auto {
    classic: Box<dyn Strategy>,
    tries_pattern: bool,
}

impl Strategy for Auto {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE.batching()
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        match puzzle.shape() {
            Shape::CLASSIC => self.classic.solve(puzzle, request),
            shape => solve_general(puzzle, request, self.tries_pattern && shape.side() > 9),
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

fn solve_general(puzzle: &Puzzle, request: &Request, tries_pattern: bool) -> Answer {
    const PROPAGATION: &str = "propagation";
    let mut meter = request.budget.start();
    let reduced = match Reduced::of(puzzle, &mut meter) {
        Ok(reduced) if reduced.openness.empty_cells == 0 => {
            return Answer::counted(1, Some(reduced.puzzle.givens().clone()))
                .with_method(PROPAGATION);
        }
        Ok(reduced) => reduced,
        Err(Halt::Contradiction) => return Answer::counted(0, None).with_method(PROPAGATION),
        Err(Halt::OutOfBudget) => return Answer::timed_out(0, None),
    };
    let (completed, tries) = match tries_pattern
        && reduced.openness.empty_cells >= pattern::FEWEST_TELLING_CELLS
    {
        true => {
            pattern::complete(&reduced.puzzle, request.seed, pattern::BRIEF_PATIENCE, &mut meter)
        }
        false => (None, 0),
    };
    let answer = match completed {
        Some(grid) => Turns::new(&reduced, request, request.seed, 0).answer(Some(grid), &mut meter),
        None => race::first_decided(request, meter, |seed, thread, meter| {
            Turns::new(&reduced, request, seed, thread).answer(None, meter)
        }),
    };
    let counters = Counters::from_pairs(answer.counters.iter().chain([("tries", tries)]));
    answer.with_counters(counters)
}
