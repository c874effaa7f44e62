//! The time that bytes take on a serial line.

use std::thread;
use std::time::{Duration, Instant};

/// Bytes to a write. A larger write can block past its timeout when the far end stalls.
pub(super) const PIECE: usize = 64;

const BITS_A_BYTE: u64 = 10;

/// A baud rate, and when the bytes counted so far will have crossed a line at that rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// 0 for a line that takes no time.
    pub baud: u32,
    free_at: Option<Instant>,
}

impl Pace {
    pub fn new(baud: u32) -> Pace {
        Pace { baud, free_at: None }
    }

    pub fn time_for(self, bytes: usize) -> Duration {
        Duration::from_secs(bytes as u64 * BITS_A_BYTE).checked_div(self.baud).unwrap_or_default()
    }

    /// Counts bytes that are put on the line now.
    pub fn start(&mut self, bytes: usize) {
        self.free_at = self.free_at.max(Some(Instant::now()));
        self.follow(bytes);
    }

    /// Counts bytes that follow the last ones with no pause, however late this thread woke.
    pub fn follow(&mut self, bytes: usize) {
        self.free_at = Some(self.free_at.unwrap_or_else(Instant::now) + self.time_for(bytes));
    }

    /// Sleeps until no more than `backlog` is left to cross.
    pub fn wait(&self, backlog: Duration) {
        let left = self.free_at.map(|at| at.saturating_duration_since(Instant::now()));
        thread::sleep(left.unwrap_or_default().saturating_sub(backlog));
    }
}
