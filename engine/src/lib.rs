//! Puzzles, the verifier and the [`Strategy`] trait. This crate knows no strategy.
//!
//! ```
//! use dokulab_engine::{Grid, Puzzle, verify};
//!
//! let puzzle: Puzzle = "12..34..........".parse()?;
//! let solution: Grid = "1234341221434321".parse()?;
//! assert!(verify(&puzzle, &solution).is_ok());
//! # Ok::<(), dokulab_engine::PuzzleError>(())
//! ```

mod answer;
mod atomic_file;
mod budget;
mod digits;
mod grid;
mod puzzle;
mod puzzle_text;
mod random_grid;
mod rng;
mod shape;
mod strategy;
mod symmetry;
mod verifier;

pub use answer::{Answer, Clock, Counters, ReportedTime, Status};
pub use atomic_file::write_atomically;
pub use budget::{Budget, Cancel, Meter};
pub use digits::Digits;
pub use grid::Grid;
pub use puzzle::{Clash, Puzzle, PuzzleError};
pub use puzzle_text::PuzzleText;
pub use random_grid::{random_grid, random_puzzle};
pub use rng::Rng;
pub use shape::Shape;
pub use strategy::{Abilities, Request, Strategy};
pub use symmetry::Symmetry;
pub use verifier::{Violation, verify};
