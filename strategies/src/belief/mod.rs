//! Annealed fractional belief propagation, for large grids at either edge of the hard band.
//! It finds one solution, or says nothing.

mod annealing;
mod floats;
mod graph;
mod schedule;
mod sweep;

pub(crate) use annealing::{Annealing, Manner};

use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use crate::{Entry, Setting, memory, race};
use dokulab_engine::{Abilities, Answer, Counters, Meter, Puzzle, Request, Status, Strategy};
use graph::Graph;

/// It gives up after so many sweeps for each cell of the grid.
const PATIENCE: u64 = 100;
const SLICE: u64 = 1 << 16;

pub(crate) const ENTRY: Entry = Entry::new(
    "belief",
    "Annealed belief propagation for large grids; finds one solution, proves nothing",
    &[
        Setting::new("walk", "on", "Let local close the last holes of each round: on or off"),
        Setting::new("path", "auto", "Instruction set: auto (AVX2 if this CPU has it) or portable"),
    ],
    |settings| {
        let is_portable = settings.choice("path", &[("auto", false), ("portable", true)])?;
        Ok(Box::new(Belief(Manner { is_portable, walks: settings.switch("walk")? })))
    },
);

struct Belief(Manner);

impl Strategy for Belief {
    fn abilities(&self) -> Abilities {
        Abilities::INCOMPLETE
    }

    fn supports(&self, puzzle: &Puzzle) -> bool {
        Graph::takes(puzzle.shape())
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        if !self.supports(puzzle) {
            return Answer::undecided(Status::Unsupported);
        }
        let mut meter = request.budget.start();
        let reduced = match Reduced::of(puzzle, &mut meter) {
            Ok(reduced) => reduced,
            Err(halt) => return given_up(halt),
        };
        if reduced.openness.empty_cells == 0 {
            return Answer::found(reduced.puzzle.givens().clone());
        }
        let bytes = bytes_for(&reduced) * request.threads as u64;
        let _claim = match memory::claim(bytes, &request.budget, &meter, "try local") {
            Ok(claim) => claim,
            Err(refusal) => return *refusal,
        };
        race::first_decided(request, meter, |seed, _, meter| self.anneal(&reduced, seed, meter))
    }
}

impl Belief {
    fn anneal(&self, reduced: &Reduced, seed: u64, meter: &mut Meter) -> Answer {
        let mut annealing = match Annealing::new(reduced, self.0, seed, meter) {
            Ok(annealing) => annealing,
            Err(halt) => return given_up(halt),
        };
        let patience = PATIENCE * reduced.puzzle.shape().cell_count() as u64;
        let answer = loop {
            match annealing.run(meter, SLICE) {
                Some((solution, method)) => break Answer::found(solution).with_method(method),
                None if meter.is_exhausted() => break Answer::timed_out(0, None),
                None if annealing.sweeps > patience => break Answer::undecided(Status::Stuck),
                None => {}
            }
        };
        let values =
            [annealing.sweeps, annealing.rounds, annealing.visits, annealing.fewest_holes as u64];
        answer.with_counters(Counters::new(&["sweeps", "rounds", "visits", "fewest_holes"], values))
    }
}

fn given_up(halt: Halt) -> Answer {
    match halt {
        Halt::Contradiction => Answer::undecided(Status::Stuck),
        Halt::OutOfBudget => Answer::timed_out(0, None),
    }
}

pub(crate) fn takes(puzzle: &Puzzle) -> bool {
    Graph::takes(puzzle.shape())
}

pub(crate) fn bytes_for(reduced: &Reduced) -> u64 {
    Graph::bytes_for(reduced.openness.empty_cells, reduced.openness.options)
}
