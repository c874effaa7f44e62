//! `check`, `serve`, and links as input and output.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod links;
#[cfg(feature = "http")]
mod serve;

use dokulab_formats::sudokupad::{self, Action, Layer, PadPuzzle, Replay, TimedAction};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A link to the puzzle.
fn link(solution: Option<&str>) -> String {
    let solution = solution.map(|grid| grid.parse().unwrap());
    sudokupad::link(&PUZZLE.parse().unwrap(), solution.as_ref(), "Test")
}

/// An f-puzzles document with the same givens, an extra rule and no solution.
fn variant() -> String {
    let cell = |digit: &u8| match digit {
        b'.' => serde_json::json!({}),
        digit => serde_json::json!({"value": digit - b'0', "given": true}),
    };
    let rows = PUZZLE.as_bytes().chunks(9).map(|row| row.iter().map(cell).collect());
    let grid: Vec<Vec<_>> = rows.collect();
    serde_json::json!({"size": 9, "grid": grid, "antiknight": true}).to_string()
}

/// A `.replay` file in which each symbol goes into its cell, two seconds after the last.
fn replay(puzzle: &str, moves: &[(usize, Layer, &str)]) -> String {
    let mut replay = Replay::new(9, 9).unwrap();
    replay.puzzle = Some(PadPuzzle::id_of(puzzle).unwrap());
    for &(cell, layer, symbol) in moves {
        let edit = Action::Toggle(layer, symbol.to_owned());
        let steps = [(Action::Deselect(vec![]), 0), (Action::Select(vec![cell]), 0), (edit, 40)];
        replay.records.extend(steps.map(|(action, delay)| TimedAction { action, delay }));
    }
    replay.to_file()
}

/// A right digit, a wrong one in r1c4, and a right mark.
const BROKEN: &[(usize, Layer, &str)] =
    &[(2, Layer::Digit, "4"), (3, Layer::Digit, "2"), (5, Layer::Centre, "8")];
