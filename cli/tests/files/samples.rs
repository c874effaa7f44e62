//! Real files, where they are at hand.

use super::*;
use dokulab_testing::{program, shared_data};
use std::fs;
use std::path::Path;
use std::process::Command;

fn puzzles_in(path: &Path) -> Vec<Puzzle> {
    let outcome = Scratch::new().run(&["convert", "--to", "csv", path.to_str().unwrap()]).exits(0);
    assert_eq!(outcome.stderr, "");
    let cell = |row: &str| dokulab_formats::text::parse_puzzle(row.split_once(',').unwrap().1);
    outcome.stdout.lines().skip(1).map(|row| cell(row).unwrap()).collect()
}

#[test]
fn each_sample_gives_its_expected_values() {
    let Some(folder) = shared_data("formats") else { return };
    let mut all_counts = String::new();
    for row in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [file, count, order, cells] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let puzzles = puzzles_in(&folder.join(file));
        assert_eq!(puzzles.len().to_string(), count, "{file}");
        assert_eq!(puzzles[0].shape().order(), order.parse().ok(), "{file}");
        assert_eq!(puzzles[0].givens(), &cells.replace(',', " ").parse().unwrap(), "{file}");
        let counts = Scratch::new().run(&["count", folder.join(file).to_str().unwrap()]).exits(0);
        assert_eq!(counts.stdout, "1\n".repeat(puzzles.len()), "{file}");
        all_counts += &counts.stdout;
    }
    let whole = Scratch::new().run(&["count", folder.to_str().unwrap()]).exits(0);
    assert_eq!(whole.says("expected.tsv: line 2: skipped the file").stdout, all_counts);
}

#[test]
fn every_corpus_loads() {
    let (Some(classic), Some(fpt)) = (shared_data("9x9"), shared_data("fpt09")) else { return };
    for file in fs::read_dir(classic).unwrap().map(|entry| entry.unwrap().path()) {
        if !file.ends_with("SOURCES.md") {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#'));
            assert_eq!(puzzles_in(&file).len(), lines.count(), "{}", file.display());
        }
    }
    let folder =
        Scratch::new().run(&["convert", "--to", "numbers", fpt.to_str().unwrap()]).exits(0);
    let orders = folder.stdout.lines().filter_map(|line| line.parse::<usize>().ok());
    assert!(orders.eq((3..=15).flat_map(|order| [order; 2])));
}

#[test]
fn counts_agree_with_tdoku() {
    let Some(file) = shared_data("9x9/tdoku_test_puzzles") else { return };
    let text = fs::read_to_string(file).unwrap();
    let counts = output("count --limit 100000", &text);
    assert!(counts.lines().eq(text.lines().map(|line| line.split(':').nth(1).unwrap())));
}

#[test]
fn qqwing_is_read_in_each_of_its_styles() {
    let Some(qqwing) = program("qqwing") else { return };
    let scratch = Scratch::new();
    let input = scratch.write("one.txt", format!("{UNIQUE}\n{UNIQUE}\n"));
    for style in ["--one-line", "--compact", "--readable", "--csv"] {
        for extras in [&[][..], &["--stats", "--count-solutions", "--timer"], &["--history"]] {
            let mut command = Command::new(&qqwing);
            command.args(["--solve", "--puzzle", "--nosolution", style]).args(extras);
            let written = command.stdin(fs::File::open(&input).unwrap()).output().unwrap().stdout;
            let lines = output("convert --to line", written);
            assert_eq!(lines, scratch.read("one.txt"), "{style} {extras:?}");
        }
    }
}
