//! What software knows of a puzzle, and what that makes of a board's reply.

use super::Verdict;
use dokulab_encoders::frame::{ReplyByte, ReplyReader};
use dokulab_engine::{Answer, Budget, Cancel, Grid, Puzzle, Request, Status, Strategy};
use dokulab_strategies::board::{Exchange, Fault};
use dokulab_strategies::default_strategy;
use std::time::Duration;

/// How long software may take to settle a puzzle. Past that, the rules alone judge the reply.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Truth {
    Unique(Grid),
    /// One solution of perhaps several.
    Solvable(Grid),
    Unsolvable,
    Unknown,
}

pub(super) struct Software {
    solver: Box<dyn Strategy>,
    request: Request,
}

impl Software {
    pub fn new(seed: u64, cancel: &Cancel) -> Software {
        let mut request = Request::new(2).with_seed(seed).with_budget(Budget::of_time(PATIENCE));
        request.budget.cancel = cancel.clone();
        Software { solver: default_strategy(), request }
    }

    pub fn truth(&mut self, puzzle: &Puzzle) -> Truth {
        let mut answer = self.solver.solve(puzzle, &self.request);
        answer.verify(puzzle);
        match (answer.count(2), answer.solution) {
            _ if answer.status == Status::Wrong => Truth::Unknown,
            (Some(0), _) => Truth::Unsolvable,
            (Some(1), Some(solution)) => Truth::Unique(solution),
            (_, solution) => solution.map_or(Truth::Unknown, Truth::Solvable),
        }
    }
}

impl Truth {
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Truth::Unique(solution) | Truth::Solvable(solution) => Some(solution),
            _ => None,
        }
    }

    /// The board's answer with what this truth adds to it, and the verdict.
    pub fn judge(&self, exchange: &Exchange) -> (Answer, Verdict) {
        let mut answer = exchange.answer.clone();
        let difference = self.difference(&exchange.received);
        let (verdict, remark) = match (&exchange.fault, answer.status) {
            // The protocol does not say what a board should do then.
            (Some(Fault::NoReply(_)), _) | (None, Status::Stuck) if *self == Truth::Unsolvable => {
                (Verdict::Passed, Some("rightly, as it has no solution".to_owned()))
            }
            (Some(fault), _) => (Verdict::Failed(fault.name()), difference),
            (None, Status::Solved) if difference.is_some() => {
                answer.status = Status::Wrong;
                (Verdict::Failed("other solution"), difference)
            }
            (None, Status::Solved) => (Verdict::Passed, None),
            (None, _) => {
                let remark = self.solution().map(|_| "but it has a solution".to_owned());
                (Verdict::Failed("not solved"), remark)
            }
        };
        let notes: Vec<&str> =
            answer.note.as_deref().into_iter().chain(remark.as_deref()).collect();
        answer.note = (!notes.is_empty()).then(|| notes.join("; ").into());
        (answer, verdict)
    }

    /// How a whole reply differs from the only solution, cell for cell.
    fn difference(&self, received: &[u8]) -> Option<String> {
        let Truth::Unique(solution) = self else { return None };
        let mut reader = ReplyReader::new(solution.shape());
        received.iter().find(|&&byte| reader.push(byte) == ReplyByte::Last)?;
        let theirs = reader.cells();
        let ours = solution.cells();
        let differing: Vec<usize> = (0..ours.len()).filter(|&at| theirs[at] != ours[at]).collect();
        let &first = differing.first()?;
        Some(format!(
            "it differs from the only solution in {} of {} cells, first in {} ({}, not {})",
            differing.len(),
            ours.len(),
            solution.shape().cell_name(first),
            theirs[first],
            ours[first]
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokulab_engine::{Rng, Shape, random_grid};
    use dokulab_strategies::board::Board;

    fn exchange(puzzle: &Puzzle) -> Exchange {
        let request = Request::new(1).with_budget(Budget::of_time(Duration::from_secs(60)));
        Board::new("baud=0,gap=60s").unwrap().exchange(puzzle, &request)
    }

    #[test]
    fn a_reply_that_keeps_the_rules_is_still_compared() {
        let [grid, other] = [1, 2].map(|seed| random_grid(Shape::CLASSIC, &mut Rng::new(seed)));
        let exchange = exchange(&Puzzle::new(grid.clone()));
        assert_eq!(Truth::Unique(grid).judge(&exchange).1, Verdict::Passed);
        assert_eq!(Truth::Solvable(other.clone()).judge(&exchange).1, Verdict::Passed);
        let (answer, verdict) = Truth::Unique(other).judge(&exchange);
        assert_eq!((answer.status, verdict), (Status::Wrong, Verdict::Failed("other solution")));
    }

    #[test]
    fn giving_up_passes_only_where_there_is_no_solution() {
        let exchange = exchange(&format!("11{}", ".".repeat(79)).parse().unwrap());
        let (answer, verdict) = Truth::Unsolvable.judge(&exchange);
        assert_eq!((answer.status, verdict), (Status::Stuck, Verdict::Passed));
        assert_eq!(Truth::Unknown.judge(&exchange).1, Verdict::Failed("not solved"));
    }
}
