//! Why a job could not be done.

use dokulab_formats::text::ReadError;
use dokulab_strategies::SpecError;

/// Bad input or settings. A puzzle that a strategy fails on is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read, or a puzzle in it is damaged.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A strategy or one of its settings is unknown.
    #[error(transparent)]
    Strategy(#[from] SpecError),
    /// An experiment could not be run or stored.
    #[error(transparent)]
    Lab(#[from] dokulab_lab::Error),
    /// Any other cause, in words.
    #[error("{0}")]
    Refused(String),
}
