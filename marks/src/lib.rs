//! Checks a player's digits, pencil marks, colours and lines against the solution, and finds how
//! far to undo to the last sound state.
//!
//! ```
//! use dokulab_marks::{Check, Request, check};
//!
//! let state = r#"{
//!     "format": "dokulab-state", "version": 1, "rows": 4, "cols": 4,
//!     "solution": "1234341221434321",
//!     "cells": {"r1c1": {"digit": 1}, "r1c2": {"centre": [3, 4]}}
//! }"#;
//! let report = check(&Request::new(state))?;
//! assert_eq!(report.cells_at_fault(Check::Centre), ["r1c2"]);
//! assert!(report.cells_at_fault(Check::Digits).is_empty());
//! # Ok::<(), dokulab_marks::Error>(())
//! ```

mod board;
mod checks;
mod drawing;
mod error;
mod game;
mod grouping;
mod hint;
mod history;
mod marks;
mod report;
mod request;
mod rewind;
#[cfg(feature = "http")]
mod server;
mod setter;
mod sheet;
mod solution;
mod state;

pub use checks::Check;
pub use error::Error;
pub use grouping::{Colours, Grouping};
pub use report::{CheckReport, check};
pub use request::{Request, read_document};
#[cfg(feature = "http")]
pub use server::Server;

#[cfg(test)]
mod tests;

/// The name under which [`CheckReport`] was first released.
pub use self::CheckReport as Report;
