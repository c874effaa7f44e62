//! Why an experiment could not be run, stored or read.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of the lab itself. A strategy's failure is a row, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: line {line}: {cause}", path.display())]
    Damaged { path: PathBuf, line: u64, cause: String },
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Error + Copy + '_ {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}
