//! The files that let someone reproduce a failure.

use super::truth::Truth;
use crate::Error;
use dokulab_encoders::frame;
use dokulab_engine::{Puzzle, write_atomically};
use dokulab_formats::text::Layout;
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
    // The competition's own file format: the order, then a line for each row.
    let mut text = Vec::new();
    Layout::NUMBERS.write(&Puzzle::new(puzzle.givens().clone()), &mut text);
    file("puzzle.txt", &text)?;
    file("sent.bin", &exchange.sent)?;
    file("received.bin", &exchange.received)?;
    match truth {
        Truth::Unique(solution) => file("expected.bin", &frame::reply(solution)),
        _ => Ok(()),
    }
}
