//! Lists, full counts, `candidates` and `minimise`.

use crate::common::column;
use crate::{CLASHING, TWO_SOLUTIONS, UNIQUE, output, run};
use dokulab::api::Solve;
use dokulab::api::formats::text::{parse_cover, parse_puzzle};
use dokulab::engine::{Cover, Digits, Grid, Puzzle, Request, Rng, Selection, Shape, random_puzzle};

fn count(puzzle: &Puzzle) -> u64 {
    let mut job = Solve::up_to(Request::ALL);
    job.strategy = "dlx".to_owned();
    job.solver().unwrap().solve(puzzle).solutions
}

fn selections(cover: &Cover) -> Vec<Selection> {
    let mut job = Solve::up_to(Request::ALL);
    job.strategy = "backtrack".to_owned();
    let mut all = Vec::new();
    job.solver().unwrap().list(cover, |found| {
        all.push(found.clone());
        true
    });
    all.sort();
    all
}

#[test]
fn lists_of_several_puzzles_stay_apart() {
    let input = [TWO_SOLUTIONS, CLASHING, UNIQUE].join("\n");
    let text = run("solve --limit all", &input).exits(1).stdout;
    assert_eq!(Vec::from_iter(text.split("\n\n").map(|part| part.lines().count())), [2, 1, 1]);
    let table = run("solve --limit 5 --to csv", &input).exits(1).stdout;
    assert_eq!(column(&table, "id"), ["1", "1", "2", "3"]);
    assert_eq!(column(&table, "status"), ["solved", "solved", "unsolvable", "solved"]);
}

#[test]
fn a_list_that_is_cut_short_ends_in_its_status() {
    let text =
        run("solve --limit all --work 200000", ".".repeat(81)).exits(1).says("lower bound").stdout;
    assert!(text.lines().count() > 10 && text.ends_with("\ntimeout\n"));
}

#[test]
fn a_full_count_that_times_out_is_estimated() {
    let text = run("count --limit all --work 3000000 --threads 1", ".".repeat(81))
        .exits(0)
        .says("standard error")
        .stdout;
    let field = |key: &str| -> f64 {
        text.split_whitespace()
            .find_map(|word| word.strip_prefix(key))
            .unwrap()
            .trim_end_matches('%')
            .parse()
            .unwrap()
    };
    assert!(text.starts_with("timeout ") && field("at_least=") > 1000.0, "{text}");
    // Felgenhauer and Jarvis counted 6.671e21 grids.
    assert!((6.671e21 / field("estimate=") - 1.0).abs() < 0.04 * field("error="), "{text}");
    assert_eq!(output("count --limit all --order 2x3", ".".repeat(36)), "28200960\n");
}

#[test]
fn candidates_are_just_the_digits_of_the_solutions() {
    for (seed, side, fill) in [(0, 4, 0.2), (1, 6, 0.3), (2, 9, 0.4), (3, 9, 0.45), (4, 12, 0.5)] {
        let puzzle = random_puzzle(Shape::of_side(side).unwrap(), fill, &mut Rng::new(seed));
        let line = output("convert --to line", puzzle.to_string());
        let mut used = vec![Digits::NONE; side * side];
        for solution in column(&output("solve --limit all --to csv -s dlx", &line), "solution") {
            let grid: Grid = solution.parse().unwrap();
            used.iter_mut().zip(grid.cells()).for_each(|(used, &digit)| used.insert(digit));
        }
        let printed = column(&output("candidates --to csv", &line), "puzzle");
        assert_eq!(
            parse_puzzle(&printed[0]).unwrap(),
            Puzzle::from_candidates(puzzle.shape(), used).unwrap()
        );
    }
    assert_eq!(output("candidates", UNIQUE), output("solve", UNIQUE));
    assert_eq!(run("candidates", CLASHING).exits(1).says("clash").stdout, "unsolvable\n");
    assert_eq!(run("candidates --work 5", TWO_SOLUTIONS).exits(1).stdout, "timeout\n");
}

#[test]
fn candidates_of_a_sparse_grid_are_those_that_solve_one_by_one() {
    let mut solver = Solve::default().solver().unwrap();
    // The givens confine 1, 2 and 3 to the rest of the first row, which pencil marks do not show.
    let puzzle: Puzzle = format!("456789{}", ".".repeat(75)).parse().unwrap();
    let found = solver.candidates(&puzzle).unwrap();
    assert_ne!(found.pencil_marks(), puzzle.pencil_marks());
    for (cell, digit) in (6..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))) {
        let mut givens = puzzle.givens().clone();
        givens.set(cell, digit);
        let is_solvable = solver.solve(&Puzzle::new(givens)).solutions > 0;
        assert_eq!(found.allowed(cell).contains(digit), is_solvable, "{digit} in cell {cell}");
    }
}

#[test]
fn minimising_keeps_the_solutions_and_leaves_no_given_to_spare() {
    let solution: Grid = output("solve", UNIQUE).parse().unwrap();
    let unique: Puzzle = UNIQUE.parse().unwrap();
    let mut spoilt = unique.givens().clone();
    spoilt.set(
        0,
        (unique.pencil_marks()[0] - Digits::only(solution.cells()[0])).iter().next().unwrap(),
    );
    for text in [solution.to_string(), TWO_SOLUTIONS.to_owned(), spoilt.to_string()] {
        let given: Puzzle = text.parse().unwrap();
        let least: Puzzle = output("minimise", &text).parse().unwrap();
        assert_eq!(count(&least), count(&given));
        for cell in (0..81).filter(|&cell| least.givens().cells()[cell] != 0) {
            assert_eq!(least.allowed(cell), given.allowed(cell));
            let mut fewer = least.givens().clone();
            fewer.set(cell, 0);
            let more = Solve::up_to(count(&given) + 1).solver().unwrap().solve(&Puzzle::new(fewer));
            assert!(more.solutions > count(&given), "{text}, cell {cell}");
        }
    }
    let conflict = run("minimise", CLASHING).exits(0).says("conflict").stdout;
    assert_eq!(conflict.parse::<Puzzle>().unwrap().givens().filled(), 2);
}

#[test]
fn the_same_is_asked_of_covers() {
    let mut solver = Solve::default().solver().unwrap();
    let mut dropped = 0;
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let words = [&["a"][..], &["b"], &["c"], &["d"], &["x", "x:1", "x:2"], &["y:1", "y:2"]];
        let mut option = || {
            let items = rng.permutation(6).into_iter().take(3);
            Vec::from_iter(items.map(|item| words[item][rng.below(words[item].len())])).join(" ")
                + "\n"
        };
        let options: String = (0..9).map(|_| option()).collect();
        let cover = parse_cover(
            "random",
            format!("a b 1:2|c {}|d | x y\n{options}", ["2", "0:1"][seed as usize % 2]),
        )
        .unwrap();
        let solutions = selections(&cover);

        let used = (0..9).filter(|option| solutions.iter().any(|it| it.options().contains(option)));
        assert_eq!(
            solver.candidates(&cover).ok(),
            (!solutions.is_empty()).then(|| cover.with_options(used))
        );

        let least = solver.minimise(&cover).unwrap().problem;
        assert_eq!(selections(&least), solutions, "seed {seed}");
        dropped += cover.item_count() - least.item_count();
        for fewer in (0..least.item_count() as u32).map(|item| least.without_item(item)) {
            assert!(fewer == least || selections(&fewer) != solutions, "seed {seed}");
        }
    }
    assert!(dropped > 100, "{dropped}");
    assert_eq!(output("candidates", "a b\na\na b\n"), "a b\na b\n");
    let odd = "a b c d\na b d\nb c\na c\nd\n";
    assert_eq!(
        run("minimise", odd).exits(0).says("items conflict").stdout.lines().next(),
        Some("a b c 0:2|d")
    );
}
