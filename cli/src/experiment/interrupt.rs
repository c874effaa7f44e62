//! Ctrl-C, and a scheduler's SIGTERM, as a request to stop in good order.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The signal that came, or 0.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on, those signals no longer end the process.
    pub fn catch() -> io::Result<Interrupt> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
        }
        Ok(Interrupt(caught))
    }

    pub fn came(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the process with the code by which shells tell of that signal.
    pub fn exit(&self) -> ! {
        std::process::exit(128 + self.0.load(Ordering::Relaxed) as i32)
    }
}
