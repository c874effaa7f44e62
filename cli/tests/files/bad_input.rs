//! Bad input and bad usage: a cause, and exit code 2.

use super::*;

#[test]
fn damage_stops_every_command_after_the_results_before_it() {
    let scratch = Scratch::new();
    scratch.write("cut.txt", format!("{UNIQUE}\n{}\n{UNIQUE}\n", &UNIQUE[1..]));
    for command in [&["solve"][..], &["count"], &["convert", "--to", "line"]] {
        for (option, results) in [("--threads=1", 1), ("--threads=4", 1), ("--keep-going", 2)] {
            let outcome = scratch.run(&[command, &["cut.txt", option]].concat()).exits(2);
            assert_eq!(outcome.stderr, "error: cut.txt: line 2: expected 81 cells, found 80\n");
            assert_eq!(outcome.stdout.lines().count(), results);
        }
    }
}

#[test]
fn a_missing_file_is_named_before_any_work() {
    let outcome = run("solve - nowhere.txt", UNIQUE).exits(2).says("nowhere.txt: No such file");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn bad_options_say_what_is_expected() {
    for (line, words) in [
        ("solve -s nothing", "backtrack"),
        ("solve --timeout 5", "such as 500ms"),
        ("solve --threads 0", "--threads"),
        ("count --limit 0", "--limit"),
        ("count --order 16", "from 2 to 15"),
        ("count --order 4", "line 1: expected 256 cells, found 81"),
        ("count --alphabet 11", "such as 0-F"),
        ("count --from word", "choose from line"),
        ("count --from opensudoku", "expected OpenSudoku's XML"),
        ("convert", "--to"),
        ("convert --to line --amo product", "go with --to dimacs"),
    ] {
        assert_eq!(run(line, UNIQUE).exits(2).says(words).stdout, "", "{line}");
    }
}

#[test]
fn a_file_cannot_write_to_the_terminal_through_a_message() {
    let outcome = run("solve", format!("{UNIQUE}\n\x1b[2Jgone\n")).exits(2).says("line 2");
    assert!(!outcome.stderr.contains('\x1b'));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("one.txt", UNIQUE);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let outcome = scratch.command(&["solve", "one.txt"]).stdout(full).output().unwrap();
    assert_eq!(outcome.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("No space left"));
}
