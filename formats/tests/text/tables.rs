//! Tables of figures, such as solving times.

use super::*;
use dokulab_formats::text::Table;

fn times(text: &str) -> Result<Vec<(Puzzle, Option<f64>)>, ReadError> {
    let table = Table::from_text("file", text, &["puzzle"])?;
    let [puzzle, seconds] = ["puzzle", "mean_seconds"].map(|name| table.column(&[name]).unwrap());
    table.rows().iter().map(|row| Ok((row.puzzle(puzzle)?, row.number(seconds)?))).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let expected: Vec<_> = both().into_iter().zip([Some(303.5), None]).collect();
    for text in [
        format!("puzzle,mean_seconds\n{FIRST},303.5\n{SECOND},\n"),
        format!("\u{feff}Times;\r\n;\r\nMean Seconds;PUZZLE\r\n303,5;{FIRST}\r\n;\r\n;{SECOND}"),
        format!("Puzzle\n\npuzzle\tmean-seconds\t\n\"{FIRST}\"\t 303.5\t\n{SECOND}\n"),
    ] {
        assert_eq!(times(&text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_bad_cell_is_named_with_its_line() {
    for (row, message) in [
        ("1.23E+80,3".to_owned(), "line 2: a spreadsheet has turned"),
        (format!("{FIRST},soon"), "line 2: expected a number, found \"soon\""),
        (format!("{FIRST},303,5"), "line 2: expected 2 columns as in the header, found 3"),
        (format!("{FIRST},\"3"), "line 2: a quotation mark"),
    ] {
        let error = times(&format!("puzzle,mean_seconds\n{row}\n")).unwrap_err();
        assert_holds(&error.to_string(), message);
    }
    assert_holds(&times("a,b\n1,2\n").unwrap_err().cause, "a column named puzzle");
}
