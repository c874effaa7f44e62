//! The limit on CPU time, which a thread of the worker watches during each call.

use super::usage::tree_cpu_time;
use super::wire::{self, Reply};
use dokulab_engine::Cancel;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(10);

/// Runs `call`. At the limit it raises `cancel`, and tells the parent, which kills a strategy that
/// does not stop.
pub(super) fn within<R>(
    limit: Option<Duration>,
    cancel: &Cancel,
    link: &UnixStream,
    call: impl FnOnce() -> R,
) -> R {
    let Some(limit) = limit else { return call() };
    let start = tree_cpu_time();
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if tree_cpu_time().saturating_sub(start) > limit {
                    cancel.cancel();
                    let _ = wire::send(link, &Reply::OutOfCpuTime);
                    return;
                }
            }
        });
        // Dropped at the end of the call, and on a panic too.
        let _running = running;
        call()
    })
}
