//! Any bytes as a puzzle file. The last byte picks the overrides, so real files make good seeds.
//!
//! Batches must hold what single records do, and whatever is read must survive being written.

#![no_main]

use dokulab_engine::Shape;
use dokulab_formats::text::{Batch, Layout, PuzzleRecord, ReadOptions, Reader};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut options = ReadOptions::default();
    let formats = ["line", "sukaku", "grid", "numbers", "csv", "opensudoku", "sudokupad"];
    let text = match text {
        [text @ .., choice @ 128..=255] => {
            let choice = usize::from(choice - 128);
            options.format = formats.get(choice % 8).and_then(|name| name.parse().ok());
            options.shape = Shape::of_side([0, 6, 9, 16][choice / 8 % 4]).ok();
            options.alphabet = ["", "0-F", "A-I", "0-3"][choice / 32].parse().ok();
            text
        }
        _ => text,
    };
    let records: Vec<_> = Reader::from_text("file", text, &options).collect();

    let mut reader = Reader::from_text("file", text, &options);
    let mut batch = Batch::default();
    let essence = |record: PuzzleRecord| (record.puzzle, record.id, record.line);
    let mut batched = Vec::new();
    loop {
        match reader.read_batch(&mut batch, |_| 5).map(|()| batch.puzzles().len()) {
            Ok(0) => break,
            Ok(count) => batched.extend((0..count).map(|at| Ok(essence(batch.record(at))))),
            Err(error) => batched.push(Err(error)),
        }
    }
    let single: Vec<_> = records.iter().cloned().map(|read| read.map(essence)).collect();
    assert_eq!(batched, single);

    for record in records.iter().flatten().take(3).filter(|_| options.alphabet.is_none()) {
        for layout in [record.layout, Layout::LINE, Layout::GRID, Layout::NUMBERS] {
            let mut written = Vec::new();
            layout.write(&record.puzzle, &mut written);
            let again = Reader::from_text("written", &written, &ReadOptions::default());
            let again: Vec<_> = again.map(|read| read.map(|record| record.puzzle)).collect();
            let shown = String::from_utf8_lossy(&written);
            assert!(again == [Ok(record.puzzle.clone())], "{layout:?}\n{shown}\n{again:?}");
        }
    }
});
