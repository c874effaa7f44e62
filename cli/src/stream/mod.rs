//! Working through the input on several threads, with the results in input order.
//!
//! Every thread does the same: it takes the reader to fill a batch of its own, works on it, and
//! hands in the result. So a batch stays in one core's cache, and one thread needs no other.

mod answers;
mod in_order;
mod pace;

pub use answers::{Solving, each_answer};

use crate::context::News;
use crate::input::{Input, Reading, note_warnings};
use crate::output::{Piece, Writer};
use dokulab_encoders::text::{Batch, Reader};
use in_order::InOrder;
use pace::Pace;
use std::sync::Mutex;
use std::thread::Scope;
use std::time::Instant;

/// What one thread does with each batch.
pub trait Worker {
    /// How many 9x9 puzzles it needs at once to reach its speed.
    fn least_batch(&self) -> usize {
        1
    }

    /// Works on a batch. `is_lone` says that it is one puzzle, and that no other thread has work.
    fn work(&mut self, batch: &Batch, is_lone: bool, piece: &mut Piece) -> anyhow::Result<News>;
}

impl<F: FnMut(&Batch, &mut Piece) -> anyhow::Result<News>> Worker for F {
    fn work(&mut self, batch: &Batch, _: bool, piece: &mut Piece) -> anyhow::Result<News> {
        self(batch, piece)
    }
}

/// Passes the input to up to `threads` workers, and what they make to `writer`.
pub fn each_batch<W: Worker>(
    input: &Input,
    threads: usize,
    writer: Writer,
    start: impl Fn() -> anyhow::Result<W> + Sync,
) -> anyhow::Result<News> {
    let reader = input.reading.open(&input.files)?;
    let stream = Stream {
        reading: &input.reading,
        source: Mutex::new(Source { reader, turns: 0, unstarted: threads - 1, has_ended: false }),
        results: InOrder::new(writer),
        start: &start,
    };
    let first = start()?;
    std::thread::scope(|scope| stream.run(first, scope));
    stream.results.finish()
}

fn worse(first: News, second: News) -> News {
    if first == News::Good { second } else { first }
}

struct Stream<'a, W> {
    reading: &'a Reading,
    source: Mutex<Source>,
    results: InOrder,
    start: &'a (dyn Fn() -> anyhow::Result<W> + Sync),
}

struct Source {
    reader: Reader,
    turns: u64,
    /// Threads start only when there is work for them.
    unstarted: usize,
    has_ended: bool,
}

/// One batch's place in the output.
struct Turn {
    number: u64,
    is_lone: bool,
    needs_help: bool,
    read: anyhow::Result<()>,
}

impl<W: Worker> Stream<'_, W> {
    fn run<'scope>(&'scope self, mut worker: W, scope: &'scope Scope<'scope, '_>) {
        let _guard = self.results.stop_on_panic();
        let (mut batch, mut piece) = (Batch::default(), Piece::default());
        let mut pace = Pace::new(worker.least_batch());
        while let Some(turn) = self.read(&mut batch, &pace, &mut piece) {
            if turn.needs_help {
                // If no further thread can be had, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    if let Ok(worker) = (self.start)() {
                        self.run(worker, scope);
                    }
                });
            }
            let started = Instant::now();
            let news = turn.read.and_then(|()| match batch.puzzles() {
                [] => Ok(News::Good),
                _ => worker.work(&batch, turn.is_lone, &mut piece),
            });
            pace.learn(&batch, started.elapsed());
            self.results.hand_in(turn.number, &mut piece, news);
        }
    }

    fn read(&self, batch: &mut Batch, pace: &Pace, piece: &mut Piece) -> Option<Turn> {
        let mut source = self.source.lock().ok()?;
        if source.has_ended || !self.results.wait_for_room() {
            return None;
        }
        let read = source.reader.read_batch(batch, |cells| pace.puzzles(cells));
        source.has_ended = read.is_ok() && batch.puzzles().is_empty();
        let count = batch.puzzles().len();
        let is_drained = (count == 1 || source.unstarted > 0) && source.reader.is_drained();
        note_warnings(&mut source.reader, &mut piece.remarks);
        let read = read.or_else(|damage| self.reading.pass_over(damage, &mut piece.remarks));
        source.has_ended |= read.is_err();
        let needs_help = source.unstarted > 0 && !is_drained && !source.has_ended;
        source.unstarted -= usize::from(needs_help);
        source.turns += 1;
        let number = source.turns - 1;
        let is_lone = count == 1 && is_drained && self.results.is_next(number);
        Some(Turn { number, is_lone, needs_help, read })
    }
}
