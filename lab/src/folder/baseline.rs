//! `report.json`: the baseline that was chosen for a folder's reports.

use crate::Error;
use dokulab_engine::write_atomically;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::Path;

const FILE: &str = "report.json";

#[derive(Serialize, Deserialize)]
struct Stored {
    format_version: u64,
    baseline: String,
}

impl super::RunFolder {
    /// The strategy that [`Self::keep_baseline`] stored, if any.
    pub fn kept_baseline(folder: &Path) -> Result<Option<String>, Error> {
        let path = folder.join(FILE);
        let text = match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(Error::at(&path))?,
        };
        let stored: Stored = serde_json::from_str(&text).map_err(|error| Error::Damaged {
            path,
            line: error.line() as u64,
            cause: format!(
                "{error}; delete the file to go back to the first strategy as the baseline"
            ),
        })?;
        Ok(Some(stored.baseline))
    }

    /// Stores the baseline for later reports on a folder.
    pub fn keep_baseline(folder: &Path, strategy: &str) -> Result<(), Error> {
        let path = folder.join(FILE);
        let stored = Stored { format_version: 1, baseline: strategy.to_owned() };
        write_atomically(&path, |out| {
            serde_json::to_writer_pretty(&mut *out, &stored)?;
            writeln!(out)
        })
        .map_err(Error::at(&path))
    }
}
