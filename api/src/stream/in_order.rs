//! Putting the threads' results back in input order.

use super::Output;
use crate::Error;
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How much may wait behind one slow puzzle before the other threads wait too.
const MOST_EARLY_BYTES: usize = 16 << 20;

type Write<'a, O, E> = &'a mut (dyn FnMut(&mut O) -> Result<(), E> + Send);

pub struct InOrder<'a, O, E> {
    state: Mutex<State<'a, O, E>>,
    progress: Condvar,
}

struct State<'a, O, E> {
    write: Write<'a, O, E>,
    next: u64,
    early: BTreeMap<u64, (O, Result<(), E>)>,
    early_bytes: usize,
    /// The error that stopped the output, if any.
    outcome: Result<(), E>,
}

impl<'a, O: Output, E: From<Error>> InOrder<'a, O, E> {
    pub fn new(write: Write<'a, O, E>) -> Self {
        let state =
            State { write, next: 0, early: BTreeMap::new(), early_bytes: 0, outcome: Ok(()) };
        InOrder { state: Mutex::new(state), progress: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<'a, O, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether every turn before this one has been written.
    pub fn is_next(&self, turn: u64) -> bool {
        self.lock().next == turn
    }

    /// Waits until there is room for another result. False if none is wanted any more.
    pub fn wait_for_room(&self) -> bool {
        let is_full =
            |state: &mut State<O, E>| state.early_bytes > MOST_EARLY_BYTES && state.outcome.is_ok();
        self.progress.wait_while(self.lock(), is_full).is_ok_and(|state| state.outcome.is_ok())
    }

    /// Writes an output, now or when its turn comes, and leaves `out` empty.
    pub fn hand_in(&self, turn: u64, out: &mut O, worked: Result<(), E>) {
        let mut guard = self.lock();
        let state = &mut *guard;
        if turn != state.next {
            state.early_bytes += out.bytes();
            state.early.insert(turn, (std::mem::take(out), worked));
            return;
        }
        let was_full = state.early_bytes > MOST_EARLY_BYTES;
        state.write(out, worked);
        while let Some((mut out, worked)) = state.early.remove(&state.next) {
            state.early_bytes -= out.bytes();
            state.write(&mut out, worked);
        }
        if was_full {
            self.progress.notify_all();
        }
    }

    /// While the guard lives, a panic of this thread stops the others, which would wait for its turn.
    pub fn stop_on_panic(&self) -> impl Drop {
        struct Guard<'g, 'a, O: Output, E: From<Error>>(&'g InOrder<'a, O, E>);
        impl<O: Output, E: From<Error>> Drop for Guard<'_, '_, O, E> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.lock().outcome =
                        Err(Error::Refused("a thread panicked".to_owned()).into());
                    self.0.progress.notify_all();
                }
            }
        }
        Guard(self)
    }

    pub fn finish(self) -> Result<(), E> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }
}

impl<O: Output, E> State<'_, O, E> {
    fn write(&mut self, out: &mut O, worked: Result<(), E>) {
        self.next += 1;
        if self.outcome.is_ok() {
            self.outcome = (self.write)(out).and(worked);
        }
        out.clear();
    }
}
