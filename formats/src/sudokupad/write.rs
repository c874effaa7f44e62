//! A link that opens a puzzle in SudokuPad.

use super::classic::{CANDIDATES_KEY, CANDIDATES_RULE, LETTERS};
use super::lz;
use dokulab_engine::{Grid, Puzzle};
use serde_json::{Value, json};

/// A link that holds the puzzle, and its solution for the app to check against.
///
/// The app takes one character a cell, so from 10x10 to 35x35 the digits past 9 are letters. A
/// larger grid has numbers, and a solution that only dokulab reads.
pub fn link(puzzle: &Puzzle, solution: Option<&Grid>, title: &str) -> String {
    let shape = puzzle.shape();
    let side = puzzle.shape().side();
    let fits_letters = side <= LETTERS.len();
    let symbol = |digit: u8| match usize::from(digit) {
        digit @ 10.. if fits_letters => LETTERS[digit - 1..digit].to_owned(),
        digit => digit.to_string(),
    };
    let cell = |cell: usize| {
        let allowed: Vec<String> = puzzle.allowed(cell).iter().map(symbol).collect();
        match allowed.len() {
            1 => json!({"value": allowed[0].parse::<u8>().map_or(json!(allowed[0]), Value::from)}),
            // No candidate is written as a mark that is no digit.
            0 => json!({"centremarks": ["-"]}),
            count if count < side => json!({"centremarks": allowed}),
            _ => json!({}),
        }
    };
    let cells: Vec<Vec<Value>> =
        (0..side).map(|row| (row * side..(row + 1) * side).map(cell).collect()).collect();
    let regions: Vec<Vec<[usize; 2]>> = (2 * side..shape.house_count())
        .map(|house| shape.house_cells(house).map(|cell| [cell / side, cell % side]).collect())
        .collect();

    let mut metadata = json!({"title": title, "rules": "Normal sudoku rules apply."});
    if puzzle.has_candidates() {
        metadata["rules"] = format!("Normal sudoku rules apply. {CANDIDATES_RULE}").into();
        metadata[CANDIDATES_KEY] = "centre".into();
    }
    if let Some(solution) = solution {
        let symbols: Vec<String> = solution.cells().iter().map(|&digit| symbol(digit)).collect();
        match fits_letters {
            true => metadata["solution"] = symbols.concat().into(),
            false => metadata["dokulabsolution"] = symbols.join(" ").into(),
        }
    }
    let mut document = json!({"cells": cells, "regions": regions, "metadata": metadata});
    // The app files a player's progress under the id, so each puzzle needs its own.
    let mut checksum = flate2::Crc::new();
    checksum.update(document.to_string().as_bytes());
    document["id"] = format!("dokulab{:08x}", checksum.sum()).into();
    // Web servers merge double slashes.
    let packed = lz::compress(&document.to_string()).replace("//", "/%2F");
    format!("https://sudokupad.app/scl{}", packed.trim_end_matches('='))
}
