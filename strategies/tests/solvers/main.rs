//! The strategies, tested from outside the crate.

mod conformance;
mod proofs;
