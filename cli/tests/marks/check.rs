use crate::common::{Outcome, Scratch};
use crate::{BROKEN, SOLUTION, link, replay, variant};
use dokulab_formats::sudokupad::{Action, Layer, Replay, TimedAction};
use dokulab_testing::shared_data;
use serde_json::{Value, json};

fn check(document: &str, options: &[&str]) -> Outcome {
    Scratch::new().run_with_input(&[&["check"], options].concat(), document)
}

fn parsed(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn broken() -> String {
    replay(&link(Some(SOLUTION)), BROKEN)
}

#[test]
fn the_default_output_names_no_cell_and_no_digit() {
    let text = check(&broken(), &[]).exits(1).stdout;
    assert!(text.contains("digits   FAIL") && text.contains("centre   pass"), "{text}");
    assert!(!text.contains(|letter: char| letter.is_ascii_digit()), "{text}");
}

#[test]
fn show_brackets_the_cells_at_fault() {
    let text = check(&broken(), &["--show"]).exits(1).stdout;
    assert!(text.contains("| 5  3  4 |[2] 7  . | .  .  . |"), "{text}");
}

#[test]
fn json_has_the_faults_from_before_the_rewind() {
    let report = parsed(check(&broken(), &["--rewind", "--to", "json"]).exits(1));
    assert_eq!(report["faults"], json!([{"check": "digits", "cells": ["r1c4"]}]));
    assert_eq!(report["undos"], 2);
    assert_eq!(report["move"], "entering 2 in r1c4, at 0:04");
}

#[test]
fn a_rewound_replay_is_sound_until_a_redo() {
    let scratch = Scratch::new();
    scratch.write("game.replay", broken());
    let outcome = scratch.run(&["check", "game.replay", "--rewind", "--out", "back.replay"]);
    assert!(outcome.exits(1).stdout.contains("2 undos"));
    scratch.run(&["check", "back.replay"]).exits(0);
    let mut redone = Replay::read(&scratch.read("back.replay")).unwrap();
    redone.records.push(TimedAction { action: Action::Redo, delay: 0 });
    check(&redone.to_file(), &[]).exits(1);
}

#[test]
fn colours_count_only_when_asked_for() {
    let game = replay(&link(Some(SOLUTION)), &[(2, Layer::Colour, "1"), (3, Layer::Colour, "1")]);
    check(&game, &[]).exits(0);
    check(&game, &["--colours", "clones"]).exits(1);
    check(&game, &["--colours", "custom"]).exits(2).says("no custom colour groups");
    assert!(
        check(&game, &["--colours", "auto"]).exits(0).stdout.contains("fits parity, entropy\n")
    );
}

#[test]
fn a_hint_needs_a_sound_state() {
    let refused = check(&broken(), &["--hint"]).exits(1).says("--rewind");
    assert!(!refused.stdout.contains("Hint"));
    assert!(check(&broken(), &["--hint", "--rewind"]).exits(1).stdout.contains("Hint: Look at"));
}

#[test]
fn the_output_says_where_the_solution_came_from() {
    let says =
        |outcome: Outcome, words| assert!(outcome.exits(1).stdout.contains(words), "{words}");
    says(check(&broken(), &[]), "embedded solution");
    says(check(&replay(&link(None), BROKEN), &[]), "dokulab solved");
    let game = replay(&variant(), BROKEN);
    check(&game, &[]).exits(2).says("antiknight").says("--solution");
    says(check(&game, &["--solution", SOLUTION]), "supplied solution");
    says(check(&game, &["--assume-classic"]), "assuming classic");
    check(&game, &["--solution", "missing.txt"]).exits(2).says("cannot read missing.txt");
}

#[test]
fn saved_progress_needs_its_puzzle() {
    let file: Value = serde_json::from_str(&broken()).unwrap();
    let progress = json!({"puzzleId": "abc", "time": 0, "replay": file["replay"].to_string()});
    check(&progress.to_string(), &[]).exits(2).says("--puzzle");
    check(&progress.to_string(), &["--puzzle", &link(None)]).exits(1);
}

#[test]
fn windows_encodings_are_read() {
    let text = format!("\u{feff}{}\r\n", broken());
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        Scratch::new().run_with_input(&["check"], bytes).exits(1);
    }
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("cut.replay", &broken()[..200]);
    scratch.write("kept", "precious");
    let outcome = scratch.run(&["check", "cut.replay", "--rewind", "--out", "kept"]);
    outcome.exits(2).says("cut.replay").says("line 1");
    assert_eq!(scratch.read("kept"), "precious");
    check("", &[]).exits(2).says("standard input").says("no .replay file");
}

#[test]
fn real_replays_get_their_verdicts() {
    let Some(folder) = shared_data("sudokupad/replays") else { return };
    for (name, fault) in
        [("app-9x9-centremark-error", "digits"), ("app-6x6-cornermark-error", "corner")]
    {
        let game = std::fs::read_to_string(folder.join(format!("{name}.replay"))).unwrap();
        let report = parsed(check(&game, &["--to", "json"]).exits(1));
        let checks: Vec<&Value> =
            report["faults"].as_array().unwrap().iter().map(|f| &f["check"]).collect();
        assert_eq!(checks, [fault], "{name}");
    }
}
