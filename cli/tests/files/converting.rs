//! What `convert` writes.

use super::*;

/// The forms that are also read.
pub const READABLE: [&str; 10] = [
    "line",
    "grid",
    "sdk",
    "ss",
    "numbers",
    "candidates",
    "sukaku",
    "csv",
    "opensudoku",
    "sudokupad",
];

#[test]
fn every_form_reads_back_unchanged() {
    let lines: String = [9, 9, 4, 6, 16, 25].map(|side| format!("{}\n", of_side(side, 5))).concat();
    let table = output("convert --to csv", lines);
    assert!(table.starts_with(&format!("id,puzzle\n1,{}\n", of_side(9, 5))));
    for form in READABLE {
        let written = output(&format!("convert --to {form}"), &table);
        assert_eq!(output("convert --to csv", written), table, "{form}");
    }
}

#[test]
fn ids_stay_text_in_csv_and_come_back() {
    let ids = ["=1+1", "@SUM(A1)", "-2", "+cmd", "\"a;b,\"\"c\"\"\"", "\"two\nlines\""];
    let input = "id,puzzle\n".to_owned() + &ids.map(|id| format!("{id},{UNIQUE}\n")).concat();
    for command in ["convert --to csv", "solve --to csv"] {
        let table = output(command, &input);
        let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
        let written: Vec<String> = rows.map(|row| row.unwrap()[0].to_owned()).collect();
        assert_eq!(written, ["'=1+1", "'@SUM(A1)", "'-2", "'+cmd", "a;b,\"c\"", "two\nlines"]);
        assert_eq!(output(command, &table), table);
    }
}

#[test]
fn dimacs_follows_its_options_and_its_own_header() {
    let sizes = |options: &str| {
        let formula = output(&format!("convert --to dimacs{options}"), UNIQUE);
        let mut lines = formula.lines().filter(|line| !line.starts_with('c'));
        let header = lines.next().unwrap().strip_prefix("p cnf ").unwrap();
        let sizes: Vec<usize> = header.split(' ').map(|size| size.parse().unwrap()).collect();
        assert_eq!(lines.count(), sizes[1]);
        (sizes[0], sizes[1])
    };
    let givens = UNIQUE.bytes().filter(u8::is_ascii_digit).count();
    let whole = sizes(" --reduce off --encoding extended --amo pairwise");
    assert_eq!(whole, (729, 4 * 81 * (1 + 36) + givens));
    assert!(sizes("").0 < 729);
    assert!(sizes(" --reduce off --amo sequential").0 > 729);
}

#[test]
fn a_form_for_one_puzzle_takes_several_only_with_a_folder() {
    let scratch = Scratch::new();
    let two = format!("{UNIQUE}\n{TWO_SOLUTIONS}\n");
    assert_eq!(run("convert --to xc", &two).exits(2).says("--split").stdout, "");
    let split = || scratch.run_with_input(&["convert", "--to", "xc", "--split", "out"], &two);
    split().exits(0);
    assert_eq!(scratch.read("out/2.xc"), output("convert --to xc", TWO_SOLUTIONS));
    split().exits(2).says("not empty");
}
