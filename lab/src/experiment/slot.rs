//! Runs turns on one worker, and starts another whenever that dies or must be replaced.

use super::schedule::{ShownPuzzle, Turn};
use super::{Shared, rows};
use crate::worker::{Call, Failure, Halt, Job, Worker};
use dokulab_engine::{Puzzle, Rng, Shape, Status, random_puzzle};
use std::time::{Duration, Instant};

/// A batch that fails is cut into this many parts, until the puzzle to blame runs alone.
const PARTS: usize = 16;

const WARM_UP_TIME: Duration = Duration::from_millis(20);
const WARM_UP_ROUNDS: u64 = 3;
const WARM_UP_BATCH: usize = 64;
const WARM_UP_LIMIT: Duration = Duration::from_secs(2);

pub(super) struct WorkerSlot<'a> {
    shared: &'a Shared<'a>,
    worker: Option<Worker<'a>>,
    /// The strategy and the corpus. A worker serves only one of each, so that memory kept from one
    /// corpus does not count for the next.
    serves: (&'a str, &'a str),
    /// A failed warm-up is not tried again, which would double the cost of a broken strategy.
    warms_up: bool,
}

impl<'a> WorkerSlot<'a> {
    pub fn new(shared: &'a Shared) -> WorkerSlot<'a> {
        WorkerSlot { shared, worker: None, serves: ("", ""), warms_up: false }
    }

    /// Makes one row for each puzzle, whatever the strategy does.
    pub fn take(&mut self, turn: Turn<'a>, mut puzzles: &[&ShownPuzzle]) -> Result<(), Halt> {
        if turn.batch && puzzles.len() > 1 {
            return self.take_batch(turn, puzzles);
        }
        while !puzzles.is_empty() {
            let share = if self.shared.has_spare_core { puzzles } else { &puzzles[..1] };
            self.assign(turn, share, false)?;
            for shown in share {
                let records = match self.next_call()? {
                    Ok(call) => rows::of_call(turn, &[shown], &call, self.shared.settings),
                    Err(failure) => vec![rows::of_failure(turn, shown, failure)],
                };
                (self.shared.keep)(records)?;
                puzzles = &puzzles[1..];
                if self.worker.is_none() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Ends the worker. The next turn starts another.
    pub fn end_worker(&mut self) {
        self.worker = None;
    }

    /// A batch gets the time of one puzzle. If that is not enough, or anything breaks, nothing says
    /// which puzzle is to blame, so its parts run again.
    fn take_batch(&mut self, turn: Turn<'a>, puzzles: &[&ShownPuzzle]) -> Result<(), Halt> {
        let settings = self.shared.settings;
        let is_sound = |call: &Call| {
            call.wall <= settings.timeout
                && settings.memory.is_none_or(|most| call.peak_bytes <= Some(most))
                && call.answers.iter().all(|answer| answer.status() != Status::Error)
        };
        self.assign(turn, puzzles, true)?;
        match self.next_call()? {
            Ok(call) if is_sound(&call) => {
                Ok((self.shared.keep)(rows::of_call(turn, puzzles, &call, settings))?)
            }
            _ => {
                let mut parts = puzzles.chunks(puzzles.len().div_ceil(PARTS));
                parts.try_for_each(|part| self.take(turn, part))
            }
        }
    }

    fn assign(
        &mut self,
        turn: Turn<'a>,
        puzzles: &[&ShownPuzzle],
        batch: bool,
    ) -> Result<(), Halt> {
        let Shared { settings, program, stop, .. } = self.shared;
        if self.serves != (turn.strategy, &turn.corpus.name) {
            self.serves = (turn.strategy, &turn.corpus.name);
            self.worker = None;
            self.warms_up = settings.warm_up;
        }
        while self.worker.is_none() {
            self.worker = Some(Worker::start(program, turn.strategy, settings, *stop)?);
            self.warms_up = self.warms_up && self.warm_up(turn, puzzles[0].puzzle.shape())?;
        }
        self.send(&Job::new(
            puzzles.iter().map(|it| &it.puzzle),
            batch,
            turn.seed,
            settings.timeout,
        ));
        Ok(())
    }

    fn send(&mut self, job: &Job) {
        self.worker.as_mut().expect("the slot is filled").assign(job);
    }

    fn next_call(&mut self) -> Result<Result<Call, Failure>, Halt> {
        let outcome = self.worker.as_mut().expect("the slot is filled").next_call()?;
        if !outcome.as_ref().is_ok_and(|call| !call.is_last) {
            self.worker = None;
        }
        Ok(outcome)
    }

    /// Solves easy puzzles of its own, so that code is loaded and children are started, and no
    /// cache or branch predictor has met a measured puzzle. Says whether all went well.
    fn warm_up(&mut self, turn: Turn, like: Shape) -> Result<bool, Halt> {
        let shape = if like.side() <= 16 { like } else { Shape::CLASSIC };
        let fill = if shape.side() <= 9 { 0.5 } else { 0.75 };
        let timeout = self.shared.settings.timeout.min(WARM_UP_LIMIT);
        let began = Instant::now();
        for round in (0..WARM_UP_ROUNDS).take_while(|_| began.elapsed() < WARM_UP_TIME) {
            let count = if turn.batch && round > 0 { WARM_UP_BATCH } else { 1 };
            let mut rng = Rng::stream(!turn.seed, round);
            let puzzles: Vec<Puzzle> =
                (0..count).map(|_| random_puzzle(shape, fill, &mut rng)).collect();
            self.send(&Job::new(&puzzles, true, turn.seed, timeout));
            if !self.next_call()?.is_ok_and(|call| !call.is_last && call.wall < timeout) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
