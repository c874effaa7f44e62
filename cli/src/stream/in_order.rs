//! Putting the threads' results back in input order.

use super::worse;
use crate::context::News;
use crate::output::{Piece, Writer};
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How much may wait behind one slow puzzle before the other threads wait too.
const MOST_EARLY_BYTES: usize = 16 << 20;

pub struct InOrder {
    state: Mutex<State>,
    progress: Condvar,
}

struct State {
    writer: Writer,
    next: u64,
    early: BTreeMap<u64, (Piece, anyhow::Result<News>)>,
    early_bytes: usize,
    /// The worst news so far, or the error that stopped the output.
    outcome: anyhow::Result<News>,
}

impl InOrder {
    pub fn new(writer: Writer) -> InOrder {
        let early = BTreeMap::new();
        let state = State { writer, next: 0, early, early_bytes: 0, outcome: Ok(News::Good) };
        InOrder { state: Mutex::new(state), progress: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether every turn before this one has been written.
    pub fn is_next(&self, turn: u64) -> bool {
        self.lock().next == turn
    }

    /// Waits until there is room for another result. False if none is wanted any more.
    pub fn wait_for_room(&self) -> bool {
        let is_full =
            |state: &mut State| state.early_bytes > MOST_EARLY_BYTES && state.outcome.is_ok();
        self.progress.wait_while(self.lock(), is_full).is_ok_and(|state| state.outcome.is_ok())
    }

    /// Writes a piece, now or when its turn comes, and leaves `piece` empty.
    pub fn hand_in(&self, turn: u64, piece: &mut Piece, news: anyhow::Result<News>) {
        let mut guard = self.lock();
        let state = &mut *guard;
        if turn != state.next {
            state.early_bytes += piece.bytes();
            state.early.insert(turn, (piece.clone(), news));
            return piece.clear();
        }
        let was_full = state.early_bytes > MOST_EARLY_BYTES;
        state.write(piece, news);
        while let Some((mut piece, news)) = state.early.remove(&state.next) {
            state.early_bytes -= piece.bytes();
            state.write(&mut piece, news);
        }
        if was_full {
            self.progress.notify_all();
        }
    }

    /// While the guard lives, a panic of this thread stops the others, which would wait for its turn.
    pub fn stop_on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a InOrder);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.lock().outcome = Err(anyhow::anyhow!("a thread panicked"));
                    self.0.progress.notify_all();
                }
            }
        }
        Guard(self)
    }

    pub fn finish(self) -> anyhow::Result<News> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let news = state.outcome?;
        state.writer.finish().map(|()| news)
    }
}

impl State {
    fn write(&mut self, piece: &mut Piece, news: anyhow::Result<News>) {
        self.next += 1;
        if let Ok(so_far) = self.outcome {
            self.outcome = self.writer.put(piece).and(news).map(|news| worse(so_far, news));
        }
        piece.clear();
    }
}
