//! Many searches that answer one question, under one budget.

use super::{Solvable, Solver, explain};
use dokulab_engine::{Answer, Meter, Request, Rng, Status};

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{status}")]
#[non_exhaustive]
pub struct Undecided {
    /// How the search ended that the answer needed.
    pub status: Status,
    /// Its cause, in words.
    pub note: Option<Box<str>>,
}

impl Undecided {
    pub(super) fn of<S>(answer: Answer<S>) -> Undecided {
        Undecided { status: answer.status, note: answer.note }
    }
}

pub struct Inquiry<'a> {
    solver: &'a mut Solver,
    meter: Meter,
    request: Request,
    pub rng: Rng,
}

impl Inquiry<'_> {
    pub fn new(solver: &mut Solver) -> Inquiry<'_> {
        let meter = solver.request.budget.start();
        let request = solver.request.clone().with_budget(solver.request.budget.continuing(&meter));
        Inquiry { rng: Rng::new(request.seed), solver, meter, request }
    }

    /// A decided answer, with the cause if there is no solution.
    pub fn count<P: Solvable>(
        &mut self,
        problem: &P,
        limit: u64,
    ) -> Result<Answer<P::Solution>, Undecided> {
        let mut answer = self.ask(problem, limit);
        explain(problem, &mut answer);
        if answer.status.is_decided() { Ok(answer) } else { Err(Undecided::of(answer)) }
    }

    /// A solution, or none if that is proved.
    pub fn find<P: Solvable>(&mut self, problem: &P) -> Result<Option<P::Solution>, Undecided> {
        let answer = self.ask(problem, 1);
        if answer.status.is_decided() { Ok(answer.solution) } else { Err(Undecided::of(answer)) }
    }

    fn ask<P: Solvable>(&mut self, problem: &P, limit: u64) -> Answer<P::Solution> {
        let Inquiry { solver, meter, request, rng } = self;
        // Each search is charged something, so that a limit on work ends a long run of easy ones.
        if !meter.spend(1) || meter.is_exhausted() {
            return Answer::without_verdict(Status::Timeout);
        }
        request.limit = limit;
        request.seed = rng.next_u64();
        if request.budget.work.is_none() {
            return solver.verified(problem, |strategy| problem.solve_by(strategy, request));
        }
        request.budget.stage(meter, |budget| {
            let stage = request.clone().with_budget(budget.clone());
            solver.verified(problem, |strategy| problem.solve_by(strategy, &stage))
        })
    }
}
