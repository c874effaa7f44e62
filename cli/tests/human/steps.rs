use crate::common::Scratch;
use crate::{CHAINS, CLASH, EASY, TWO_SOLUTIONS};

#[test]
fn an_explanation_places_every_digit_of_the_solution() {
    let scratch = Scratch::new();
    let text = scratch.run_with_input(&["explain"], CHAINS).exits(0).stdout;
    let solution = scratch.run_with_input(&["solve"], CHAINS).exits(0).stdout;
    for (cell, (given, digit)) in CHAINS.chars().zip(solution.chars()).enumerate() {
        let placement = format!("So r{}c{} is {digit}.", cell / 9 + 1, cell % 9 + 1);
        assert_eq!(text.contains(&placement), given == '.', "{placement}");
    }
    assert!(text.contains(" → ") && text.contains("Solved in"));
}

#[test]
fn chains_export_as_graphs() {
    let text = Scratch::new().run_with_input(&["explain", "--to", "dot"], CHAINS).exits(0).stdout;
    assert!(text.contains("digraph {") && text.contains(" -> "));
}

#[test]
fn an_unfinished_explanation_says_why() {
    let scratch = Scratch::new();
    scratch.run_with_input(&["explain", "--techniques", "singles"], CHAINS).exits(1).says("stuck");
    scratch.run_with_input(&["explain"], TWO_SOLUTIONS).exits(1).says("several solutions");
    scratch.run_with_input(&["explain"], CLASH).exits(1).says("r1c2 and r2c1");
    scratch.run_with_input(&["hint"], CLASH).exits(1).says("r1c2 and r2c1");
}

#[test]
fn each_grade_of_a_hint_adds_one_line() {
    let hint = |args: &[&str]| Scratch::new().run_with_input(args, EASY).exits(0).stdout;
    let hints = [&["hint"][..], &["hint", "--grade", "2"], &["hint", "--grade", "move"]].map(hint);
    assert_eq!(hints.each_ref().map(|hint| hint.lines().count()), [1, 2, 3]);
    assert!(hints[2].starts_with(&hints[1]) && hints[1].starts_with(&hints[0]));
    assert!(hints[2].contains("So r"));
}

#[test]
fn a_hint_for_a_plain_grid_goes_on_until_a_digit_is_placed() {
    let stalled =
        "56.42.8.....69..2523.875.649......4..5..1......6......4751692836837524..192348657";
    let args = ["hint", "--grade", "move", "--techniques", "se"];
    let text = Scratch::new().run_with_input(&args, stalled).exits(0).stdout;
    let moves: Vec<&str> = text.lines().filter(|line| line.contains(" So ")).collect();
    assert!(moves[0].contains("So strike") && moves[moves.len() - 1].contains("So r"), "{text}");
}
