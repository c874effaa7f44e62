mod cases;
mod reference;
mod soundness;

use dokulab_engine::Puzzle;
use std::io::Write;

use super::Position;

/// A file of public data, or `None`, with a word on standard error, if it is not there.
fn shared_data(name: &str) -> Option<String> {
    let path = format!("{}/../../shared/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).ok();
    if text.is_none() {
        writeln!(std::io::stderr(), "skipped: {path} is not there").unwrap();
    }
    text
}

fn unique_position(puzzle: &Puzzle) -> Position {
    let mut position = Position::new(puzzle);
    position.assume_unique();
    position
}
