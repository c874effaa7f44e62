//! What `solve` and `count` print, and how they exit.

use super::*;

#[test]
fn a_solution_is_laid_out_like_its_puzzle() {
    for side in [6, 9, 16] {
        let puzzle = of_side(side, 1).to_string();
        let solution = output("solve --threads 1", &puzzle);
        for form in ["line", "grid", "sdk", "ss", "numbers"] {
            let convert = format!("convert --to {form}");
            let solved = output("solve --threads 1", output(&convert, &puzzle));
            assert_eq!(solved, output(&convert, &solution), "{form}");
        }
    }
}

#[test]
fn csv_has_a_row_for_every_puzzle() {
    let large = of_side(16, 2).to_string();
    let input = format!("name,puzzle\nfirst,{UNIQUE}\n\"a, b\",{CLASHING}\n,{large}\n");
    let table = run("solve --to csv", input).exits(1).stdout;
    let [header, first, second, third] = table.lines().collect::<Vec<_>>()[..] else {
        panic!("{table}")
    };
    assert_eq!((header, second), ("id,status,solution", "\"a, b\",unsolvable,"));
    assert_solves(UNIQUE, first.strip_prefix("first,solved,").unwrap());
    assert_solves(&large, third.strip_prefix("3,solved,").unwrap());
}

#[test]
fn files_folders_and_standard_input_come_in_order() {
    let scratch = Scratch::new();
    scratch.write("one.txt", UNIQUE);
    scratch.write("more/b.txt", UNIQUE);
    scratch.write("more/a.txt", CLASHING);
    let counted = scratch.run_with_input(&["count", "one.txt", "-", "more"], TWO_SOLUTIONS);
    assert_eq!(counted.exits(0).stdout, "1\n2\n0\n1\n");
    let table = scratch.run(&["convert", "--to", "csv", "more", "one.txt"]).exits(0).stdout;
    let ids: Vec<&str> = table.lines().filter_map(|row| row.split(',').next()).collect();
    assert_eq!(ids, ["id", "more/a.txt:1", "more/b.txt:1", "one.txt:1"]);
}

#[test]
fn a_link_may_stand_in_for_a_file() {
    let link = output("convert --to sudokupad", UNIQUE);
    assert_solves(UNIQUE, &output(&format!("solve {}", link.trim()), ""));
}

#[test]
fn a_puzzle_that_the_strategy_does_not_take_says_so() {
    let counted = run("count -s simd", format!("{}\n{UNIQUE}\n", of_side(4, 1)));
    assert_eq!(counted.exits(0).says("line 1: unsupported").stdout, "unsupported\n1\n");
}

#[test]
fn no_input_is_no_error() {
    assert_eq!(run("solve", "").exits(0).says("holds no puzzle").stdout, "");
    assert_eq!(output("solve --to csv", "# none\n"), "id,status,solution\n");
}
