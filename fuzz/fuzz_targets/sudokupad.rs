//! Any text as a link or a payload. A puzzle must survive becoming an id, and a classic one a link.

#![no_main]

use dokulab_formats::sudokupad::{self, PadPuzzle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (sudokupad::is_puzzle(text), sudokupad::short_id(text));
    let Ok(puzzle) = PadPuzzle::read(text) else { return };
    let id = PadPuzzle::id_of(text).unwrap();
    assert_eq!(PadPuzzle::read(&id).unwrap().cells, puzzle.cells);
    if let Ok(classic) = puzzle.classic() {
        let link = sudokupad::link(&classic.puzzle, None, puzzle.title().unwrap_or_default());
        assert_eq!(PadPuzzle::read(&link).unwrap().classic().unwrap().puzzle, classic.puzzle);
    }
});
