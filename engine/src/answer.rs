//! What a strategy says about a puzzle.

use crate::{BigUint, Counters, Grid, Problem, Puzzle};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// How a solve ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// A solution was found and, if the strategy counts, the count is complete.
    Solved,
    /// It is proved that there is no solution.
    Unsolvable,
    /// An incomplete method gave up.
    Stuck,
    /// Time or work ran out, or the solve was cancelled.
    Timeout,
    /// Memory ran out, or would have.
    Memory,
    /// The strategy does not take this puzzle.
    Unsupported,
    /// A crash or a broken link.
    Error,
    /// The answer was refuted.
    Wrong,
    /// An experiment spared the strategy this puzzle, because it had failed easier ones.
    Skipped,
}

impl Status {
    /// Every status.
    pub const ALL: &[Status] = &[
        Status::Solved,
        Status::Unsolvable,
        Status::Stuck,
        Status::Timeout,
        Status::Memory,
        Status::Unsupported,
        Status::Error,
        Status::Wrong,
        Status::Skipped,
    ];

    /// The word used in output and in stored files.
    pub fn name(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stuck => "stuck",
            Status::Timeout => "timeout",
            Status::Memory => "memory",
            Status::Unsupported => "unsupported",
            Status::Error => "error",
            Status::Wrong => "wrong",
            Status::Skipped => "skipped",
        }
    }

    /// Whether the puzzle was settled, one way or the other.
    #[inline]
    pub fn is_decided(self) -> bool {
        matches!(self, Status::Solved | Status::Unsolvable)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Status {
    type Err = String;

    fn from_str(word: &str) -> Result<Status, String> {
        let known = Status::ALL.iter().find(|status| status.name() == word);
        known.copied().ok_or_else(|| format!("{word:?} is not a status"))
    }
}

/// Where a strategy's own figure for its time comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clock {
    /// An outside solver timed itself.
    SelfReported,
    /// Checksum byte to checksum byte on a serial link.
    Link,
    /// As [`Clock::Link`], with software in place of the board.
    Emulated,
    /// Cycles of a hardware simulation, at a stated frequency.
    Simulated,
}

impl Clock {
    /// The label that goes beside every figure from this clock.
    pub fn name(self) -> &'static str {
        match self {
            Clock::SelfReported => "self-reported",
            Clock::Link => "link",
            Clock::Emulated => "emulated",
            Clock::Simulated => "simulated",
        }
    }
}

/// A time that stands in for the wall time of the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReportedTime {
    /// The time for this puzzle.
    pub time: Duration,
    /// What measured it.
    pub clock: Clock,
}

/// The outcome of one solve. Trust it only after [`Answer::verify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<S = Grid> {
    /// How the solve ended.
    pub status: Status,
    /// The solutions found. It is a lower bound unless `exact`. It stops at `u64::MAX`; see
    /// [`Answer::total`].
    pub solutions: u64,
    /// Whether `solutions` is the true number, or the limit if there are more.
    pub exact: bool,
    /// The first solution found.
    pub solution: Option<S>,
    /// The strategy's own measures of effort.
    pub counters: Counters,
    /// The part of the solve that went into encoding the puzzle.
    pub encode_time: Option<Duration>,
    /// The strategy's own figure for its time.
    pub reported_time: Option<ReportedTime>,
    /// Which of its methods gave the verdict, if the strategy has several.
    pub method: Option<&'static str>,
    /// The cause of a bad status, in words.
    pub note: Option<Box<str>>,
    /// The solutions found, if `solutions` cannot hold their number.
    large_total: Option<Box<BigUint>>,
}

// These name no type, so a caller need not say that its solution is a grid.
impl Answer {
    /// No verdict on the puzzle, for the reason that `status` gives.
    #[inline]
    pub fn undecided(status: Status) -> Answer {
        Answer::without_verdict(status)
    }

    /// A complete search: it ran out of possibilities or reached the limit.
    #[inline]
    pub fn counted(solutions: u64, first: Option<Grid>) -> Answer {
        Answer::of_search(solutions, first, true)
    }

    /// A search that the budget stopped, with what it had found by then.
    pub fn timed_out(solutions: u64, first: Option<Grid>) -> Answer {
        Answer::of_search(solutions, first, false)
    }

    /// One solution, with no word on whether there are others.
    pub fn found(solution: Grid) -> Answer {
        Answer { exact: false, ..Answer::counted(1, Some(solution)) }
    }

    /// Checks the answer by the rules. A refuted one becomes [`Status::Wrong`], with the cause.
    #[inline]
    pub fn verify(&mut self, puzzle: &Puzzle) {
        self.verify_against(puzzle);
    }
}

impl<S> Answer<S> {
    /// As [`Answer::undecided`], for any kind of problem.
    #[inline]
    pub fn without_verdict(status: Status) -> Answer<S> {
        Answer {
            status,
            solutions: 0,
            exact: false,
            solution: None,
            counters: Counters::default(),
            encode_time: None,
            reported_time: None,
            method: None,
            note: None,
            large_total: None,
        }
    }

    /// As [`Answer::counted`] if the search finished, and else as [`Answer::timed_out`], for any
    /// kind of problem.
    #[inline]
    pub fn of_search(solutions: u64, first: Option<S>, is_finished: bool) -> Answer<S> {
        let status = match (is_finished, solutions) {
            (false, _) => Status::Timeout,
            (true, 0) => Status::Unsolvable,
            (true, _) => Status::Solved,
        };
        Answer { solutions, exact: is_finished, solution: first, ..Answer::without_verdict(status) }
    }

    /// The solutions found, however many.
    pub fn total(&self) -> BigUint {
        let large = self.large_total.as_deref().filter(|_| self.solutions == u64::MAX);
        large.cloned().unwrap_or_else(|| self.solutions.into())
    }

    /// Sets the number of solutions found, however many.
    pub fn with_total(mut self, total: BigUint) -> Self {
        self.solutions = u64::try_from(&total).unwrap_or(u64::MAX);
        self.large_total = (self.solutions == u64::MAX).then(|| Box::new(total));
        self
    }

    /// The same answer, with its solution in another form.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Answer<T> {
        Answer {
            status: self.status,
            solutions: self.solutions,
            exact: self.exact,
            solution: self.solution.map(convert),
            counters: self.counters,
            encode_time: self.encode_time,
            reported_time: self.reported_time,
            method: self.method,
            note: self.note,
            large_total: self.large_total,
        }
    }

    /// Adds the counters.
    #[inline]
    pub fn with_counters(mut self, counters: Counters) -> Self {
        self.counters = counters;
        self
    }

    /// Names the method that gave the verdict.
    pub fn with_method(mut self, method: &'static str) -> Self {
        self.method = Some(method);
        self
    }

    /// Adds the cause of a bad status.
    pub fn with_note(mut self, note: impl Into<Box<str>>) -> Self {
        self.note = Some(note.into());
        self
    }

    /// The number of solutions up to `limit`, if this answer settles it.
    #[inline]
    pub fn count(&self, limit: u64) -> Option<u64> {
        (self.status.is_decided() && (self.exact || self.solutions >= limit))
            .then(|| self.solutions.min(limit))
    }

    /// As [`Answer::verify`], for any kind of problem.
    #[inline]
    pub fn verify_against(&mut self, problem: &impl Problem<Solution = S>) {
        match (&self.solution, self.status) {
            (Some(_), Status::Unsolvable) => {
                self.refute(&"a solution came with the claim that there is none");
            }
            (None, Status::Solved) => self.refute(&"the claimed solution is missing"),
            (None, _) => {}
            (Some(solution), _) => {
                if let Err(violation) = problem.check(solution) {
                    self.refute(&violation);
                }
            }
        }
    }

    #[cold]
    fn refute(&mut self, cause: &dyn std::fmt::Display) {
        self.status = Status::Wrong;
        self.exact = false;
        self.note = Some(cause.to_string().into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn false_claims_become_wrong() {
        let puzzle: Puzzle = "12..34..........".parse().unwrap();
        let grid = |text: &str| text.parse::<Grid>().ok();
        for (mut answer, status) in [
            (Answer::counted(1, grid("1234341221434321")), Status::Solved),
            (Answer::counted(1, grid("1234341221434312")), Status::Wrong),
            (Answer::counted(0, grid("1234341221434321")), Status::Wrong),
            (Answer::counted(1, None), Status::Wrong),
            (Answer::timed_out(0, None), Status::Timeout),
        ] {
            answer.verify(&puzzle);
            assert_eq!(answer.status, status);
        }
    }

    #[test]
    fn one_solution_is_no_count_of_two() {
        let found = Answer::found("1234341221434321".parse().unwrap());
        assert_eq!((found.count(1), found.count(2)), (Some(1), None));
        assert_eq!(Answer::counted(0, None).count(2), Some(0));
    }
}
