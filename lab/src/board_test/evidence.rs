//! The files that let someone reproduce a failure.

use super::truth::Truth;
use crate::Error;
use dokulab_encoders::frame;
use dokulab_engine::{Puzzle, write_atomically};
use dokulab_strategies::board::Exchange;
use std::fs;
use std::path::{Path, PathBuf};

/// Named by the row of `runs.csv`, since an id may hold anything.
pub(super) fn folder_name(row: usize, fault: &str) -> PathBuf {
    Path::new("failures").join(format!("{row:04}-{}", fault.replace(' ', "-")))
}

pub(super) fn write(
    folder: &Path,
    puzzle: &Puzzle,
    exchange: &Exchange,
    truth: &Truth,
) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let file = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        write_atomically(&path, |out| out.write_all(bytes)).map_err(Error::at(&path))
    };
    file("puzzle.txt", puzzle_text(puzzle).as_bytes())?;
    file("sent.bin", &exchange.sent)?;
    file("received.bin", &exchange.received)?;
    match truth {
        Truth::Unique(solution) => file("expected.bin", &frame::reply(solution)),
        _ => Ok(()),
    }
}

/// The competition's own file format: the order, then a line for each row.
fn puzzle_text(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let line = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let rows: String = puzzle.givens().cells().chunks(shape.side()).map(line).collect();
    format!("{}\n{rows}", shape.box_height())
}
