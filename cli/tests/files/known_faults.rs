//! Faults that users have reported of other solvers.

use super::*;

/// The default, and one that shares no search with it.
const STRATEGIES: [&str; 2] = ["auto", "dlx"];

#[track_caller]
fn assert_count(input: &str, limit: u64, count: u64) {
    for strategy in STRATEGIES {
        let counted = output(&format!("count -s {strategy} --limit {limit}"), input);
        assert_eq!(counted, format!("{count}\n"), "{strategy} on {input}");
    }
}

#[test]
fn clashing_givens_are_an_answer_that_names_the_cells() {
    let cells = "standard input: line 1: unsolvable: the givens clash: r1c2 and r2c1";
    for strategy in ["auto", "backtrack", "propagate", "dlx", "sat", "human"] {
        let solved = run(&format!("solve -s {strategy}"), CLASHING).exits(1).says(cells);
        assert_eq!(solved.stdout, "unsolvable\n");
        let counted = run(&format!("count -s {strategy}"), CLASHING).exits(0).says(cells);
        assert_eq!(counted.stdout, "0\n");
    }
}

#[test]
fn a_clash_is_found_in_each_kind_of_house_and_at_each_size() {
    for side in [4, 9, 16] {
        let shape = Shape::of_side(side).unwrap();
        for (other, house) in [(side - 1, "row"), (side * (side - 1), "column"), (side + 1, "box")]
        {
            let mut givens = Grid::empty(shape);
            [0, other].into_iter().for_each(|cell| givens.set(cell, 2));
            let cells = format!("r1c1 and {} both hold 2 in {house} 1", shape.cell_name(other));
            assert_eq!(run("count", givens.to_string()).exits(0).says(&cells).stdout, "0\n");
        }
    }
}

#[test]
fn a_cell_without_candidates_means_no_solution() {
    let puzzle =
        ".9753.....1................2........4........6........8..........................";
    assert_count(puzzle, 2, 0);
    assert_eq!(run("solve", puzzle).exits(1).stdout, "unsolvable\n");
    assert_count(&format!("{}.........", "123456789".repeat(80)), 2, 0);
}

#[test]
fn a_limit_gives_timeout_and_never_unsolvable() {
    let puzzle =
        "...6......6.3.......5.....91.......58...2..3....7..4.2..9..86...13....9...846.2..";
    assert!(output("solve", puzzle).starts_with("987654321"));
    for limit in ["--work 100000", "--timeout 1ns"] {
        assert_eq!(
            run(&format!("solve -s backtrack {limit}"), puzzle).exits(1).stdout,
            "timeout\n"
        );
        assert_eq!(output(&format!("count -s backtrack {limit}"), puzzle), "timeout\n");
    }
}

#[test]
fn an_empty_grid_gets_a_full_one() {
    for empty in [16, 36, 81].map(|cells| ".".repeat(cells)) {
        assert_solves(&empty, &output("solve", &empty));
        assert_count(&empty, 2, 2);
    }
    assert_count(&".".repeat(16), 1000, 288);
}

#[test]
fn the_last_cell_is_read_whatever_follows_it() {
    for ending in ["", "\n", "\r\n", "\r", " ", "\n\n"] {
        assert_count(&format!("{UNIQUE}{ending}"), 9, 1);
    }
    assert_count(&format!("{}.", &UNIQUE[..80]), 2, 2);
}

#[test]
fn a_count_is_exact_below_its_limit() {
    for (limit, count) in [(1, 1), (2, 2), (1000, 2)] {
        assert_count(TWO_SOLUTIONS, limit, count);
    }
}

#[test]
fn a_struck_candidate_stays_struck_in_every_form() {
    let puzzle =
        "..1..74.6486....9...........4..5.....326.8...8..4...2..5...43.81...........9...5.";
    assert_count(puzzle, 9, 2);
    let mut sukaku = output("convert --to sukaku", puzzle);
    sukaku.replace_range(3 * 9 + 7..3 * 9 + 8, ".");
    for form in converting::READABLE {
        assert_count(&output(&format!("convert --to {form}"), &sukaku), 9, 1);
    }
}
