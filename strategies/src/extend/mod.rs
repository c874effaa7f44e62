//! Trying one idea without writing a whole solver: a branching rule for `propagate`, or an
//! encoding for `sat`. Each gives a strategy, which an [`Entry`](crate::Entry) can name.

mod branching;
mod encoding;

pub use branching::{Guess, SearchState, propagate_with};
pub use encoding::{Clauses, sat_with};
