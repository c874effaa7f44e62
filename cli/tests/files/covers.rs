//! Exact covers through the commands.

use crate::common::{Scratch, column};
use crate::{output, run};
use dokulab_testing::{program, shared_data};

/// Its solutions are 1 3, 2 3, 2 4 and 5. Option 6 is in none.
const COVER: &str = "a b | x y\na x:r y\na x:r\nb x:r\nb y\na b\nx\n";

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn a_cover_is_solved_listed_and_counted() {
    let all = ["1 3", "2 3", "2 4", "5"];
    assert!(all.contains(&output("solve", COVER).trim()));
    assert_eq!(sorted(&output("solve --limit all", COVER)), all);
    assert_eq!(
        sorted(&column(&output("solve --limit 9 --to csv", COVER), "solution").join("\n")),
        all
    );
    assert_eq!(output("solve --limit 3", COVER).lines().count(), 3);
    assert_eq!([output("count", COVER), output("count --limit all", COVER)], ["2\n", "4\n"]);
    assert_eq!(output("solve --to xc", "a b\na\nb a\n"), "a b\nb a\n");
    run("count", COVER).says("line 7: the option has no primary item");
}

#[test]
fn what_cannot_be_done_with_a_cover_is_said() {
    assert_eq!(
        run("solve", "a b\na\n").exits(1).says("item \"b\" is in 0 options").stdout,
        "unsolvable\n"
    );
    assert_eq!(
        run("solve -s simd", COVER).exits(1).says("no exact covers").stdout,
        "unsupported\n"
    );
    run("rate", COVER).exits(2).says("this is an exact cover");
    run("convert --to grid", COVER).exits(2).says("--to xc");
    run("count --limit 0", COVER).exits(2).says("or all");
}

#[test]
fn a_puzzle_and_its_cover_have_one_count() {
    let puzzle = "12..............";
    let cover = output("convert --to xc", puzzle);
    assert_eq!(
        [output("count --limit all", puzzle), output("count --limit all", &cover)],
        ["24\n"; 2]
    );
    assert_eq!(
        output("convert --to dlx", &cover).lines().collect::<Vec<_>>(),
        cover.lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
fn an_outside_sat_solver_agrees_with_the_formula() {
    let Some(cadical) = program("cadical") else { return };
    for (name, code) in [("langford-4", 10), ("langford-5", 20)] {
        let formula = output(&format!("generate --cover {name} --to dimacs"), "");
        Scratch::for_program(&cadical).run_with_input(&["-q"], formula).exits(code);
    }
}

#[test]
fn the_public_covers_have_their_known_counts() {
    let Some(folder) = shared_data("cover") else { return };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap().replace('\t', ",");
    for (file, count) in column(&table, "file").iter().zip(column(&table, "solutions")) {
        // On standard input, so that the content alone tells what it is.
        let counted = output("count --limit all", std::fs::read(folder.join(file)).unwrap());
        assert_eq!(counted.trim(), count, "{file}");
    }
}
