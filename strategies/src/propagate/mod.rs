//! Singles and locked candidates on bit masks, then branching on the fewest choices.

pub(crate) mod candidates;

use crate::tally::Tally;
use crate::{Entry, Setting, Settings, SpecError};
use candidates::{Candidates, Halt, Rules};
use dokulab_engine::{Abilities, Answer, Counters, Puzzle, Request, Strategy};

const SETTINGS: &[Setting] = &[
    Setting::new("naked", "on", "Naked singles: on or off"),
    Setting::new("hidden", "on", "Hidden singles, and branching on a digit's places: on or off"),
    Setting::new("locked", "on", "Locked candidates: on or off"),
];

pub(crate) const ENTRY: Entry = Entry::new(
    "propagate",
    "Singles and locked candidates, then branching on the fewest choices",
    SETTINGS,
    build,
);

fn build(settings: &Settings) -> Result<Box<dyn Strategy>, SpecError> {
    Ok(Box::new(Propagate(Rules {
        naked_singles: settings.switch("naked")?,
        hidden_singles: settings.switch("hidden")?,
        locked_candidates: settings.switch("locked")?,
    })))
}

pub(crate) struct Propagate(pub Rules);

impl Strategy for Propagate {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut meter = request.budget.start();
        let mut tally = Tally::new(request.limit);
        let mut state = match Candidates::new(puzzle, self.0, &meter) {
            Ok(state) => state,
            Err(halt) => return tally.answer(halt == Halt::Contradiction),
        };
        // A guess scans every item, which on a large grid outweighs its strikes.
        let guess_work = 1 + puzzle.shape().cell_count() as u64 / 256;
        let mut guesses = 0;
        let mut backtracks = 0;
        let mut open_guesses = Vec::new();
        let finished = loop {
            match state.propagate(&mut meter).map(|()| state.branch()) {
                Err(Halt::OutOfBudget) => break false,
                Ok(Some(_)) if !meter.spend(guess_work) => break false,
                Ok(Some(choice)) => {
                    guesses += 1;
                    open_guesses.push((state.mark(), choice));
                    state.place(choice);
                    continue;
                }
                Ok(None) if !tally.record(|| state.grid()) => break true,
                Ok(None) | Err(Halt::Contradiction) => {}
            }
            let Some((mark, choice)) = open_guesses.pop() else { break true };
            backtracks += 1;
            state.undo(mark);
            state.strike(choice);
        };
        tally
            .answer(finished)
            .with_counters(Counters::new(&["guesses", "backtracks"], [guesses, backtracks]))
    }
}
