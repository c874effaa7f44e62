//! `compare` and `report`, run as a user would.

#[path = "../common/mod.rs"]
mod common;
mod comparing;
mod covers;
mod fairness;
mod library;
mod manuals;
mod merging;
mod reporting;
mod resuming;

use common::{Outcome, Scratch, column};

/// Runs a command whose words hold no spaces.
fn run(scratch: &Scratch, line: &str) -> Outcome {
    scratch.run(&line.split_whitespace().collect::<Vec<_>>())
}

/// Some columns of each row of a run, joined by spaces, in sorted order.
fn rows(scratch: &Scratch, folder: &str, names: &[&str]) -> Vec<String> {
    let text = scratch.read(&format!("{folder}/runs.csv"));
    let columns: Vec<Vec<String>> = names.iter().map(|name| column(&text, name)).collect();
    let row = |at: usize| columns.iter().map(|it| &*it[at]).collect::<Vec<_>>().join(" ");
    let mut rows: Vec<String> = (0..columns[0].len()).map(row).collect();
    rows.sort();
    rows
}

/// All that a run must reproduce.
fn results(scratch: &Scratch, folder: &str) -> Vec<String> {
    rows(scratch, folder, &["corpus", "id", "strategy", "seed", "status", "solutions", "counters"])
}
