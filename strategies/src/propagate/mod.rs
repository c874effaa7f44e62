//! Singles and locked candidates on bit masks, then branching on the fewest choices.

pub(crate) mod candidates;
pub(crate) mod search;

use crate::tally::Tally;
use crate::{Entry, Setting, Settings, SpecError};
use candidates::Rules;
use dokulab_engine::{Abilities, Answer, Grid, Puzzle, Request, Strategy, Visit};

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
        self.search(puzzle, request, Tally::new(request.limit))
    }

    fn list(&mut self, puzzle: &Puzzle, request: &Request, visit: Visit<Grid>) -> Answer {
        self.search(puzzle, request, Tally::listing(request.limit, visit))
    }
}

impl Propagate {
    fn search(&self, puzzle: &Puzzle, request: &Request, tally: Tally) -> Answer {
        search::answer(puzzle, request, self.0, tally, |state, _| state.branch())
    }
}
