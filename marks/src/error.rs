//! Why a check could not be made.

use dokulab_formats::sudokupad;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A link, a payload or a replay cannot be read.
    #[error(transparent)]
    Format(#[from] sudokupad::Error),
    /// Saved progress came without its puzzle.
    #[error("saved progress holds the player's moves but not the puzzle")]
    NoPuzzle,
    /// The puzzle has no embedded solution, and may be a variant for the reason given.
    #[error("the puzzle embeds no solution, and solving its givens is unsafe for a variant: {0}")]
    Variant(String),
    /// There is no one solution to check against, for the reason given.
    #[error("there is no solution to check against: {0}")]
    NoSolution(String),
    /// Anything else that is wrong with the request.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(cause: impl Into<String>) -> Error {
        Error::Invalid(cause.into())
    }
}
