//! What earlier releases promised: their files still open, and their paths still compile.

#[path = "../common/mod.rs"]
mod common;
mod paths;
mod stored_files;
