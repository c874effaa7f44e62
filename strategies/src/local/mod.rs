//! Local search for large grids with many solutions. It finds one, or says nothing.

mod partial;
mod thermostat;
mod walk;
mod weights;

pub(crate) use walk::Walk;

use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use crate::{Entry, race};
use dokulab_engine::{Abilities, Answer, Counters, Meter, Puzzle, Request, Status, Strategy};

/// The walk gives up after so many visits times the square of the number of cells.
const PATIENCE: u64 = 200;
const SLICE: u64 = 1 << 16;

pub(crate) const ENTRY: Entry = Entry::new(
    "local",
    "Eviction search for large grids; finds one solution, proves nothing",
    &[],
    |_| Ok(Box::new(Local)),
);

struct Local;

impl Strategy for Local {
    fn abilities(&self) -> Abilities {
        Abilities::INCOMPLETE
    }

    fn supports(&self, puzzle: &Puzzle) -> bool {
        takes(puzzle)
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        if !takes(puzzle) {
            return Answer::undecided(Status::Unsupported);
        }
        let mut meter = request.budget.start();
        match Reduced::of(puzzle, &mut meter) {
            Ok(reduced) => {
                race::first_decided(request, meter, |seed, _, meter| walk(&reduced, seed, meter))
            }
            Err(Halt::Contradiction) => Answer::undecided(Status::Stuck),
            Err(Halt::OutOfBudget) => Answer::timed_out(0, None),
        }
    }
}

fn takes(puzzle: &Puzzle) -> bool {
    puzzle.shape().box_height().max(puzzle.shape().box_width()) <= partial::MAX_BOX_SIDE
}

/// A walk on what is left of a puzzle, unless its boxes are too long or its givens clash.
pub(crate) fn start(reduced: &Reduced, seed: u64) -> Option<Walk> {
    takes(&reduced.puzzle).then(|| Walk::new(reduced.plainest(), reduced.openness, seed))?
}

fn walk(reduced: &Reduced, seed: u64, meter: &mut Meter) -> Answer {
    let Some(mut walk) = start(reduced, seed) else { return Answer::undecided(Status::Stuck) };
    let patience = PATIENCE * (reduced.puzzle.shape().cell_count() as u64).pow(2);
    let answer = loop {
        match walk.run(meter, SLICE) {
            Some(solution) => break Answer::found(solution),
            None if meter.is_exhausted() => break Answer::timed_out(0, None),
            None if walk.visits > patience => break Answer::undecided(Status::Stuck),
            None => {}
        }
    };
    let values = [walk.visits, walk.kicks, walk.melts(), walk.fewest_holes as u64];
    walk.discard();
    answer.with_counters(Counters::new(&["visits", "kicks", "melts", "fewest_holes"], values))
}
