//! The techniques as a [`Strategy`].

use super::{Er, Position, Solver, Step, Techniques};
use crate::{Entry, Registry, Setting};
use dokulab_engine::{Abilities, Answer, Counters, Meter, Puzzle, Request, Status, Strategy};

pub(crate) const ENTRY: Entry = Entry::new(
    "human",
    "Human techniques and chains; never guesses",
    &[Setting::new(
        "techniques",
        "se",
        "singles, basic, se, modern or technique names, joined by +; no-NAME takes one out",
    )],
    |settings| {
        let techniques: Techniques = settings.value("techniques")?;
        let prover = Registry::standard().build("auto")?;
        Ok(Box::new(Human { techniques, solver: Solver::new(techniques), prover }))
    },
);

struct Human {
    techniques: Techniques,
    solver: Solver,
    /// Only says whether there is one solution. Its grid is never used.
    prover: Box<dyn Strategy>,
}

impl Human {
    /// Climbs as far as the first technique that waits for a proof of one solution, and asks for
    /// that proof only if it gets stuck there.
    fn run(
        &mut self,
        puzzle: &Puzzle,
        position: &mut Position,
        request: &Request,
        meter: &mut Meter,
        mut record: impl FnMut(Step),
    ) -> Status {
        let usable = self.techniques.filter(|technique| technique.works_on(puzzle.shape()));
        let unproved = usable.iter().take_while(|technique| !technique.waits_for_proof()).collect();
        self.solver.choose(unproved);
        let status = self.solver.run(position, meter, &mut record);
        if status != Status::Stuck || unproved == usable {
            return status;
        }
        let budget = request.budget.continuing(meter);
        let mut proof = self.prover.solve(puzzle, &Request::new(2).with_budget(budget));
        proof.verify(puzzle);
        match proof.count(2) {
            Some(0) => {}
            Some(1) => position.assume_unique(),
            // No sound step can choose between two solutions.
            Some(_) => return Status::Stuck,
            None => return proof.status,
        }
        self.solver.choose(usable);
        self.solver.run(position, meter, record)
    }
}

impl Strategy for Human {
    fn abilities(&self) -> Abilities {
        Abilities::INCOMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut meter = request.budget.start();
        let mut position = Position::new(puzzle);
        let (mut steps, mut hardest) = (0, Er::default());
        let status = self.run(puzzle, &mut position, request, &mut meter, |step| {
            steps += 1;
            hardest = hardest.max(step.rating);
        });
        let answer = match status {
            Status::Solved => Answer::counted(1, Some(position.grid())),
            Status::Unsolvable => Answer::counted(0, None),
            Status::Stuck => {
                Answer::undecided(status).with_note(format!("{} cells open", position.open_cells()))
            }
            _ => Answer::undecided(status),
        };
        answer
            .with_counters(Counters::new(&["steps", "er_tenths"], [steps, hardest.tenths().into()]))
    }
}
