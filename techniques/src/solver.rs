//! The loop that schedules techniques: take the first step on the ladder, and start again.

use crate::position::AnyBoard;
use crate::search::{Flow, GO_ON, StepSearch, Wanted};
use crate::{Er, Position, Step, Technique, Techniques, chains, patterns};
use dokulab_engine::{Budget, Meter, Status};

/// The steps of a solve, and how it ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// `Solved`, `Stuck`, `Timeout`, or `Unsolvable` if the steps led to a contradiction.
    pub status: Status,
}

impl Trace {
    /// The first step with the highest rating. That rating is the solve's ER.
    pub fn hardest(&self) -> Option<&Step> {
        self.steps.iter().rev().max_by_key(|step| step.rating)
    }

    /// The highest rating up to and including the first placement: EP.
    pub fn pearl(&self) -> Option<Er> {
        let first_placement = self.steps.iter().position(|step| step.placed.is_some())?;
        self.steps[..=first_placement].iter().map(|step| step.rating).max()
    }

    /// The rating of the first step: ED.
    pub fn diamond(&self) -> Option<Er> {
        self.steps.first().map(|step| step.rating)
    }
}

/// Finds steps with a chosen set of techniques. It keeps its buffers between calls.
pub struct Solver {
    techniques: Techniques,
    chains: chains::Workspace,
}

impl Solver {
    /// A solver that uses these techniques and no others.
    pub fn new(techniques: Techniques) -> Solver {
        Solver { techniques, chains: chains::Workspace::default() }
    }

    /// The first step on the ladder, or why there is none: `Solved`, `Stuck`, `Timeout`, or
    /// `Unsolvable` for a broken position.
    pub fn next_step(&mut self, position: &Position, budget: &Budget) -> Result<Step, Status> {
        let mut meter = budget.start();
        self.first_step(position, &mut StepSearch::new(self.techniques, Wanted::First, &mut meter))
    }

    /// Every step of the chosen techniques in this position, or those found within the budget.
    /// A chain technique gives its shortest proof of each conclusion.
    pub fn all_steps(&mut self, position: &Position, budget: &Budget) -> Vec<Step> {
        let mut meter = budget.start();
        let mut search = StepSearch::new(self.techniques, Wanted::All, &mut meter);
        if !position.is_broken() {
            let _ = self.climb(position, &mut search);
        }
        search.steps
    }

    /// Takes steps until there is none, and leaves `position` where they end.
    pub fn solve(&mut self, position: &mut Position, budget: &Budget) -> Trace {
        let mut steps = Vec::with_capacity(position.open_cells() * 3 / 2);
        let status = self.run(position, &mut budget.start(), |step| steps.push(step));
        Trace { steps, status }
    }

    /// Takes steps in a position that is not known to have one solution, and gives each to `record`.
    ///
    /// Some techniques are only sound, or only worth their time, if the solution is unique.
    /// `count_to_two` is asked for the number of solutions only once the easier ones are stuck.
    pub fn solve_unproved(
        &mut self,
        position: &mut Position,
        meter: &mut Meter,
        count_to_two: impl FnOnce(&mut Meter) -> Result<u64, Status>,
        mut record: impl FnMut(Step),
    ) -> Status {
        let chosen = self.techniques;
        let usable = chosen.filter(|technique| technique.works_on(position.shape()));
        let unproved = usable.iter().take_while(|technique| !technique.waits_for_proof()).collect();
        self.techniques = unproved;
        let status = self.run(position, meter, &mut record);
        self.techniques = chosen;
        if status != Status::Stuck || unproved == usable {
            return status;
        }
        match count_to_two(meter) {
            Ok(0) => {}
            Ok(1) => position.assume_unique(),
            // No sound step can choose between two solutions.
            Ok(_) => return Status::Stuck,
            Err(status) => return status,
        }
        self.run(position, meter, record)
    }

    fn run(
        &mut self,
        position: &mut Position,
        meter: &mut Meter,
        mut record: impl FnMut(Step),
    ) -> Status {
        let mut search = StepSearch::new(self.techniques, Wanted::First, meter);
        loop {
            match self.first_step(position, &mut search) {
                Ok(step) => {
                    position.apply(&step);
                    record(step);
                }
                Err(status) => return status,
            }
        }
    }

    fn first_step(&mut self, position: &Position, search: &mut StepSearch) -> Result<Step, Status> {
        if position.is_broken() {
            return Err(Status::Unsolvable);
        }
        if position.open_cells() == 0 {
            return Err(Status::Solved);
        }
        search.hardest = position.hardest;
        let _ = self.climb(position, search);
        search.steps.pop().ok_or(if search.timed_out { Status::Timeout } else { Status::Stuck })
    }

    fn climb(&mut self, position: &Position, search: &mut StepSearch) -> Flow {
        let shape = position.shape();
        let mut last_rung = None;
        for technique in self.techniques.iter() {
            let allowed =
                technique.works_on(shape) && (position.unique || !technique.waits_for_proof());
            if !allowed || last_rung.replace(rung(technique)) == Some(rung(technique)) {
                continue;
            }
            search.spend(1)?;
            match &position.board {
                AnyBoard::Large(board) => patterns::find_basic(technique, board, search)?,
                AnyBoard::Small(board) if technique.is_chain() => {
                    self.chains.find(technique, board, search)?;
                }
                AnyBoard::Small(board) => patterns::find(technique, board, search)?,
            }
        }
        GO_ON
    }
}

/// Techniques on one rung are searched together, and the lowest-rated step among them wins.
fn rung(technique: Technique) -> Technique {
    use Technique::*;
    match technique {
        UniqueLoop => UniqueRectangle,
        YCycle | XForcingChain | MixedCycle | ForcingChain => XCycle,
        _ => technique,
    }
}
