//! The strategies, tested from outside the crate.

mod cdcl;
mod conformance;
#[cfg(unix)]
mod dimacs;
#[cfg(unix)]
mod exec;
mod large;
mod programs;
mod proofs;
