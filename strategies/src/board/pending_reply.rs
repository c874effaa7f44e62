//! Whether a board owes a reply.
//!
//! A run that is killed or interrupted leaves the board solving, and the next run may well open
//! with the same puzzle. So for a named port the fact is also kept as an empty file.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

#[derive(Debug, Default)]
pub(super) struct PendingReply {
    owed: bool,
    marker: Option<PathBuf>,
}

impl PendingReply {
    /// What earlier runs left on a port. Plugging the device in again clears it.
    pub fn of_port(path: &str) -> PendingReply {
        let marker = fs::metadata(path).ok().map(|device| {
            let number = device.rdev();
            let made = device.ctime();
            let nanoseconds = device.ctime_nsec();
            std::env::temp_dir().join(format!("dokulab-owed-{number}-{made}-{nanoseconds}"))
        });
        PendingReply { owed: marker.as_ref().is_some_and(|marker| marker.exists()), marker }
    }

    pub fn is_owed(&self) -> bool {
        self.owed
    }

    /// The file is only a safeguard for later runs, so failing to write it stops nothing.
    pub fn set(&mut self, owed: bool) {
        self.owed = owed;
        if let Some(marker) = &self.marker {
            let _ = if owed { File::create_new(marker).map(drop) } else { fs::remove_file(marker) };
        }
    }
}
