//! From what a worker did to the rows that say so.

use super::schedule::{ShownPuzzle, Turn};
use crate::record::seconds;
use crate::worker::{Call, Failure};
use crate::{Record, Settings};
use dokulab_engine::Status;
use std::time::Duration;

pub(super) fn of_call(
    turn: Turn,
    puzzles: &[&ShownPuzzle],
    call: &Call,
    settings: &Settings,
) -> Vec<Record> {
    let batch = call.taken.max(1);
    // To the picosecond, since a puzzle's share of a batch can be a few hundred nanoseconds.
    let share = |time: Duration| (time.as_nanos() * 1000 / u128::from(batch)) as f64 / 1e12;
    let rows = puzzles.iter().zip(&call.answers).map(|(shown, answer)| {
        let mut row = Record::new(turn.corpus, shown.case, turn.strategy, turn.seed, call.wall);
        row.judge(answer.to_answer(), &shown.puzzle, shown.case.truth, settings.limit);
        row.counters = answer.counters.clone();
        row.batch = batch;
        row.seconds = share(call.wall);
        row.wall_seconds = share(call.wall);
        row.cpu_seconds = Some(share(call.cpu));
        row.peak_bytes = call.peak_bytes;
        if let Some((time, clock)) = &answer.reported {
            row.seconds = seconds(*time);
            row.clock = clock.as_str().into();
        }
        if settings.memory.is_some_and(|most| call.peak_bytes > Some(most)) {
            overrule(&mut row, Status::Memory, "it answered, but beyond the memory limit");
        } else if answer.time_to_limit(call.wall) > settings.timeout {
            overrule(&mut row, Status::Timeout, "it answered, but after the time limit");
        }
        if row.status == Status::Wrong && settings.shuffle && answer.to_answer().solution.is_some()
        {
            row.note = format!("{} (in the shuffled puzzle)", row.note).into();
        }
        row
    });
    rows.collect()
}

/// An answer beyond a limit does not count, though a wrong one stays wrong.
fn overrule(row: &mut Record, status: Status, note: &str) {
    if row.status.is_decided() {
        row.status = status;
        row.exact = false;
        row.note = note.into();
    }
}

pub(super) fn of_failure(turn: Turn, shown: &ShownPuzzle, failure: Failure) -> Record {
    let mut row = Record::new(turn.corpus, shown.case, turn.strategy, turn.seed, failure.wall);
    row.status = failure.status;
    row.note = failure.note.into();
    row.peak_bytes = failure.peak_bytes;
    row
}
