//! Searches of general exact covers.
//!
//! [`bits`], [`cells`] and [`naive`] keep the state of a depth-first search in three ways. Each is a
//! [`tree::Tree`], so they share one way of being walked, split among threads and sampled. [`memo`]
//! counts without visiting each solution, and [`portfolio`] chooses among them all.

mod bits;
mod both_rules;
mod cells;
mod collectors;
mod index;
mod lookahead;
mod memo;
pub(crate) mod naive;
pub(crate) mod portfolio;
mod sampling;
mod search;
mod strategy;
mod tree;
mod walker;
mod weights;

pub use sampling::CountEstimate;
pub(crate) use strategy::{BITS, CELLS, MEMO, as_cover};
