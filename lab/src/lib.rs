//! Experiments.

#[cfg(feature = "serial")]
pub mod board_test;
