//! `rate`, `generate`, `calibrate`, `explain` and `hint`, run as a user would.

mod calibrate;
#[path = "../common/mod.rs"]
mod common;
mod generate;
mod rate;
mod steps;

const EASY: &str =
    "73..2.8..........9..2..3.7....6..1.3.8.741.6.1.5..2....5.9..3..3..........8.6..45";
const CHAINS: &str =
    "...4..8.....69...5.3..7...49......4..5..1......6.......75...2.36....2...1..3.86..";
const TWO_SOLUTIONS: &str =
    "..6....2..1.3.8...7......8.8...9.17..6.....92..5......6...7..5...3..58......6.9..";
const CLASH: &str =
    ".54.6.1..5..1..4...89....7..9.7.......7895..2...2...6...3.....7....7.8.4...9.1...";

/// One column of a table without quoted commas.
fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let at = rows.next().unwrap().iter().position(|heading| *heading == name).unwrap();
    rows.map(|row| row[at]).collect()
}
