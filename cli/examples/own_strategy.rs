//! A `dokulab` with one more strategy, from outside the library.
//!
//! ```sh
//! cargo run --release --example own_strategy -- compare order-3 -s fewest -s backtrack
//! ```

use dokulab::Registry;
use dokulab::engine::{
    Abilities, Answer, Counters, Digits, Grid, Meter, Puzzle, Request, Status, Strategy,
};
use dokulab::strategies::{Entry, Setting};
use std::process::ExitCode;

const FEWEST: Entry = Entry::new(
    "fewest",
    "Backtracker that fills the cell with the fewest candidates first",
    &[Setting::new("digits", "up", "The order in which digits are tried: up or down")],
    |settings| {
        let descending = settings.choice("digits", &[("up", false), ("down", true)])?;
        Ok(Box::new(Fewest { descending }))
    },
);

fn main() -> ExitCode {
    dokulab::run(&Registry::standard().with(FEWEST))
}

struct Fewest {
    descending: bool,
}

impl Strategy for Fewest {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    /// The search recurses once for each empty cell, so it declines large grids.
    fn supports(&self, puzzle: &Puzzle) -> bool {
        puzzle.shape().side() <= 25
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        if !self.supports(puzzle) {
            return Answer::undecided(Status::Unsupported);
        } else if puzzle.clash().is_some() {
            return Answer::counted(0, None);
        }
        let mut search = Backtracker {
            descending: self.descending,
            limit: request.limit,
            meter: request.budget.start(),
            grid: puzzle.givens().clone(),
            placements: 0,
            solutions: 0,
            first: None,
        };
        let answer = match search.fill(&puzzle.pencil_marks()) {
            Ok(()) | Err(Stop::Enough) => Answer::counted(search.solutions, search.first),
            Err(Stop::Budget) => Answer::timed_out(search.solutions, search.first),
        };
        answer.with_counters(Counters::new(&["placements"], [search.placements]))
    }
}

enum Stop {
    Enough,
    Budget,
}

struct Backtracker {
    descending: bool,
    limit: u64,
    meter: Meter,
    grid: Grid,
    placements: u64,
    solutions: u64,
    first: Option<Grid>,
}

impl Backtracker {
    fn fill(&mut self, marks: &[Digits]) -> Result<(), Stop> {
        // One unit of work for each cell looked at.
        if !self.meter.spend(marks.len() as u64) {
            return Err(Stop::Budget);
        }
        let open = (0..marks.len()).filter(|&cell| self.grid.cells()[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| marks[cell].len()) else {
            self.solutions += 1;
            self.first.get_or_insert_with(|| self.grid.clone());
            return if self.solutions < self.limit { Ok(()) } else { Err(Stop::Enough) };
        };
        let shape = self.grid.shape();
        let mut digits = Vec::from_iter(marks[cell].iter());
        if self.descending {
            digits.reverse();
        }
        for digit in digits {
            let mut left = marks.to_vec();
            for house in shape.houses_of(cell) {
                shape.house_cells(house).for_each(|peer| left[peer].remove(digit));
            }
            self.placements += 1;
            self.grid.set(cell, digit);
            self.fill(&left)?;
        }
        self.grid.set(cell, 0);
        Ok(())
    }
}

#[test]
fn it_conforms() {
    let registry = Registry::standard().with(FEWEST);
    for spec in ["fewest", "fewest:digits=down"] {
        dokulab::strategies::conformance::check(&registry, spec).unwrap();
    }
}
