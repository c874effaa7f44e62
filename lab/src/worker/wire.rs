//! What a worker and its parent say to each other: one line of JSON a message. Both are the same
//! binary, so this is no stored format.

use crate::Settings;
use crate::record::counters_text;
use dokulab_engine::{Answer, Clock, Digits, Grid, Puzzle, Shape, Status};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::time::Duration;

pub(super) fn send(mut link: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    link.write_all(&line)
}

/// The parent's first message.
#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub strategy: String,
    pub settings: Settings,
}

/// Puzzles to solve: in one call if `batch`, or else in one call each.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) puzzles: Vec<WirePuzzle>,
    pub(super) batch: bool,
    pub(super) seed: u64,
    pub(super) timeout: Duration,
}

impl Job {
    pub fn new<'a>(
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        batch: bool,
        seed: u64,
        timeout: Duration,
    ) -> Job {
        Job { puzzles: puzzles.into_iter().map(WirePuzzle::of).collect(), batch, seed, timeout }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// The strategy is built.
    Ready,
    /// The next call needs this much time on top of its limit.
    Overhead(Duration),
    Done(Call),
}

/// One timed call.
#[derive(Serialize, Deserialize)]
pub(crate) struct Call {
    /// One for each puzzle.
    pub answers: Vec<WireAnswer>,
    /// The puzzles that the strategy took on, and among which the times are shared.
    pub taken: u32,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_bytes: Option<u64>,
    /// The worker has stopped, and must be replaced.
    pub worn: bool,
}

#[derive(Serialize, Deserialize)]
struct WireGrid(usize, usize, Vec<u8>);

impl WireGrid {
    fn of(grid: &Grid) -> WireGrid {
        WireGrid(grid.shape().box_height(), grid.shape().box_width(), grid.cells().to_vec())
    }

    fn to_grid(&self) -> Option<Grid> {
        Grid::new(Shape::new(self.0, self.1).ok()?, &self.2).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct WirePuzzle(WireGrid, Vec<Vec<u8>>);

impl WirePuzzle {
    fn of(puzzle: &Puzzle) -> WirePuzzle {
        let cells = (0..puzzle.shape().cell_count()).take_while(|_| puzzle.has_candidates());
        let candidates = cells.map(|cell| puzzle.allowed(cell).iter().collect()).collect();
        WirePuzzle(WireGrid::of(puzzle.givens()), candidates)
    }

    pub fn to_puzzle(&self) -> Option<Puzzle> {
        let givens = self.0.to_grid()?;
        if self.1.is_empty() {
            return Some(Puzzle::new(givens));
        }
        let candidates = self.1.iter().map(|cell| Digits::from_iter(cell.iter().copied()));
        Puzzle::from_candidates(givens.shape(), candidates.collect()).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireAnswer {
    status: usize,
    solutions: u64,
    exact: bool,
    solution: Option<WireGrid>,
    encode_time: Option<Duration>,
    note: Option<Box<str>>,
    pub counters: Box<str>,
    /// The strategy's own figure for its time, and the name of its clock.
    pub reported: Option<(Duration, String)>,
}

impl WireAnswer {
    pub(super) fn of(answer: Answer) -> WireAnswer {
        WireAnswer {
            status: Status::ALL.iter().take_while(|status| **status != answer.status).count(),
            solutions: answer.solutions,
            exact: answer.exact,
            solution: answer.solution.as_ref().map(WireGrid::of),
            encode_time: answer.encode_time,
            note: answer.note,
            counters: counters_text(&answer.counters).into(),
            reported: answer.reported_time.map(|it| (it.time, it.clock.name().to_owned())),
        }
    }

    pub fn status(&self) -> Status {
        Status::ALL.get(self.status).copied().unwrap_or(Status::Error)
    }

    /// The time that the limit applies to. A solver's word for its own time does not extend it.
    pub fn time_to_limit(&self, wall: Duration) -> Duration {
        let measured =
            self.reported.as_ref().filter(|(_, clock)| clock != Clock::SelfReported.name());
        measured.map_or(wall, |(time, _)| *time)
    }

    /// The answer, without its counters and its reported time.
    pub fn to_answer(&self) -> Answer {
        let mut answer = Answer::undecided(self.status());
        answer.solutions = self.solutions;
        answer.exact = self.exact;
        answer.solution = self.solution.as_ref().and_then(WireGrid::to_grid);
        answer.encode_time = self.encode_time;
        answer.note = self.note.clone();
        answer
    }
}
