//! `dokulab board`, and the `board` strategy in other commands.

#![cfg(feature = "serial")]

#[path = "../common/mod.rs"]
mod common;
mod emulated;
mod simulated;

use common::{Outcome, Scratch};
use dokulab::engine::{Rng, Shape, random_puzzle};
use std::collections::HashMap;

/// It has one solution, and singles do not reach it.
const HARD: &str =
    "..6.79...1......3.....1.8...5.....1...9...5.6.2..6..9..6...5..33.2..4.....82..6..";
const UNSOLVABLE: &str =
    ".9753.....1................2........4........6........8..........................";

/// Runs a command line that has no space within an argument.
fn run(scratch: &Scratch, line: &str) -> Outcome {
    scratch.run(&line.split(' ').collect::<Vec<_>>())
}

/// Writes `count` puzzles in the competition's format.
fn write_puzzles(scratch: &Scratch, name: &str, order: usize, fill: f64, count: u64) {
    let shape = Shape::of_order(order).unwrap();
    let text = |seed| {
        let puzzle = random_puzzle(shape, fill, &mut Rng::new(seed));
        let line =
            |row: &[u8]| row.iter().map(|digit| format!("{digit} ")).collect::<String>() + "\n";
        let rows: String = puzzle.givens().cells().chunks(shape.side()).map(line).collect();
        format!("{order}\n{rows}\n")
    };
    scratch.write(name, (0..count).map(text).collect::<String>());
}

fn rows(scratch: &Scratch, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(scratch.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}
