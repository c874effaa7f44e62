use crate::common::Scratch;
use crate::{EASY, TWO_SOLUTIONS, column};

const CALIBRATE: [&str; 4] = ["calibrate", "times.csv", "-s", "propagate"];

/// Invented times, of about a minute for each empty cell, with two plays of each puzzle.
fn slow_players(scratch: &Scratch) -> String {
    let puzzles = scratch.run(&["generate", "--count", "30", "--er", "..2.3"]).exits(0).stdout;
    let rows = puzzles.lines().map(|puzzle| {
        let minutes = puzzle.matches('.').count();
        format!("{puzzle};{}:00\n{puzzle};{}\n", minutes - 1, 60 * (minutes + 1))
    });
    "Puzzle;Time\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn a_fitted_model_serves_rate_and_generate() {
    let scratch = Scratch::new();
    scratch.write("times.csv", slow_players(&scratch) + TWO_SOLUTIONS + ";100\n");
    let outcome = scratch.run(&[&CALIBRATE[..], &["--credit", "<b>our club"]].concat());
    let summary = outcome.exits(0).says("line 62: left out: it has several solutions").stdout;
    assert!(summary.starts_with("30 puzzles") && summary.contains("Number of givens"), "{summary}");
    let page = scratch.read("calibration/report.html");
    assert!(page.contains("&lt;b&gt;our club") && page.matches("<svg").count() == 3);
    let predictions = scratch.read("calibration/predictions.csv");
    assert_eq!(column(&predictions, "players"), ["2"; 30]);

    let model = ["--model", "calibration/model.json"];
    let made = scratch.run(&[&["generate", "--rank", "2"], &model[..]].concat()).exits(0).stdout;
    let table =
        scratch.run_with_input(&[&["rate", "--to", "csv"], &model[..]].concat(), made).stdout;
    assert_eq!(column(&table, "rank"), ["2"]);
    assert!((2500.0..4000.0).contains(&column(&table, "seconds")[0].parse::<f64>().unwrap()));

    scratch.run(&CALIBRATE).exits(2).says("--force");
    assert_eq!(scratch.read("calibration/report.html"), page);
}

#[test]
fn bad_tables_are_refused_and_nothing_is_written() {
    for (table, words) in [
        (format!("puzzle,seconds\n{EASY},300\n"), "at least 20"),
        (format!("puzzle,seconds\n{EASY},300\n{EASY},-4\n"), "line 3"),
        (format!("puzzle,seconds\n{EASY},3:75\n"), "m:ss"),
        (format!("puzzle,score\n{EASY},300\n"), "no column of times"),
        (String::new(), "a column named puzzle"),
    ] {
        let scratch = Scratch::new();
        scratch.write("times.csv", table);
        scratch.run(&CALIBRATE).exits(2).says("times.csv").says(words);
        assert!(!scratch.path("calibration").exists());
    }
}
