//! Noticing that this process was kept from running: by Ctrl-Z, or by a cluster's pre-emption.
//!
//! The clocks go on meanwhile, so whatever was being timed must be timed again. A frozen control
//! group sends no signal, so the sign is a gap between two looks at the clock.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Counts suspensions. Some thread must call [`Suspensions::count`] at every [`Suspensions::TICK`].
pub(crate) struct Suspensions(Mutex<(Instant, u64)>);

impl Suspensions {
    pub const TICK: Duration = Duration::from_millis(40);

    pub fn new() -> Suspensions {
        Suspensions(Mutex::new((Instant::now(), 0)))
    }

    /// How many there have been up to now.
    pub fn count(&self) -> u64 {
        let (last_look, count) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *count += u64::from(last_look.elapsed() > LONGEST_GAP);
        *last_look = Instant::now();
        *count
    }
}
