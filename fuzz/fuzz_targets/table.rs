//! Any bytes as a table of solving times.

#![no_main]

use dokulab_formats::text::{Table, csv_puzzle, csv_text, from_csv_text, parse_puzzle};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(table) = Table::from_text("file", text, &["puzzle"]) else { return };
    for row in table.rows() {
        for column in 0..table.headers().len().min(8) {
            assert_eq!(from_csv_text(&csv_text(row.text(column))), row.text(column));
            if let Ok(Some(number)) = row.number(column) {
                assert!(number.is_finite());
            }
            if let Ok(puzzle) = row.puzzle(column) {
                assert_eq!(parse_puzzle(&csv_puzzle(&puzzle)), Ok(puzzle));
            }
        }
    }
});
