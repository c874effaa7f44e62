//! `--to pdf` and `--to svg`. PDFs are read back by Poppler, where it is installed.

use crate::common::Scratch;
use dokulab::engine::{Puzzle, Rng, Shape, random_puzzle};
use dokulab_testing::program;

/// Its last cell is a given, without which it has two solutions.
const PROPER: &str =
    ".1..8....7..4.....3.2.........6.4..1...8....9.5...1.2...3...7..14..5...3.7..1..62";
const AMBIGUOUS: &str =
    "..6....2..1.3.8...7......8.8...9.17..6.....92..5......6...7..5...3..58......6.9..";
const CLASHING: &str =
    ".54.6.1..5..1..4...89....7..9.7.......7895..2...2...6...3.....7....7.8.4...9.1...";

fn run(words: &str, input: &str) -> crate::common::Outcome {
    Scratch::new().run_with_input(&words.split(' ').collect::<Vec<_>>(), input)
}

/// What a Poppler tool prints about a PDF, which it must read without complaint.
fn poppler(tool: &str, pdf: &[u8]) -> Option<String> {
    assert!(pdf.starts_with(b"%PDF-"));
    let scratch = Scratch::for_program(program(tool)?);
    scratch.write("sheets.pdf", pdf);
    let words =
        if tool == "pdftotext" { &["-raw", "sheets.pdf", "-"][..] } else { &["sheets.pdf"] };
    let outcome = scratch.run(words).exits(0);
    assert_eq!(outcome.stderr, "");
    Some(outcome.stdout)
}

fn pages(pdf: &[u8]) -> Option<Vec<String>> {
    Some(poppler("pdftotext", pdf)?.split_terminator('\x0c').map(String::from).collect())
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The texts in each cell of an untitled picture of one grid, found by where they stand.
fn cells_of(svg: &str, side: usize) -> Vec<String> {
    let mut cells = vec![String::new(); side * side];
    for line in svg.lines().filter(|line| line.starts_with("<text")) {
        let quoted: Vec<&str> = line.split('"').collect();
        let [column, row] =
            [1, 3].map(|at| (quoted[at].parse::<f32>().unwrap() - 12.0) as usize / 48);
        cells[row * side + column] += line.split(['>', '<']).nth(2).unwrap();
    }
    cells
}

#[test]
fn a_picture_has_every_given_in_its_cell_at_any_size() {
    for side in [4, 6, 9, 12, 16, 225] {
        let puzzle = random_puzzle(Shape::of_side(side).unwrap(), 0.3, &mut Rng::new(1));
        let svg = run("convert --to svg", &puzzle.to_string()).exits(0).stdout;
        let drawn = cells_of(&svg, side).into_iter().map(|text| text.parse().unwrap_or(0));
        assert!(drawn.eq(puzzle.givens().cells().iter().copied()), "side {side}");
    }
}

#[test]
fn heavy_lines_follow_rectangular_boxes() {
    let svg = run("convert --to svg --order 2x3", &".".repeat(36)).exits(0).stdout;
    let heavy = |start: &str| svg.lines().any(|line| line.contains(start) && line.contains("#000"));
    assert!(heavy("M12.0 108.0") && !heavy("M12.0 156.0"));
    assert!(heavy("M156.0 12.0") && !heavy("M108.0 12.0"));
}

#[test]
fn a_solved_picture_keeps_the_givens_bold() {
    let svg = run("solve --to svg", PROPER).exits(0).stdout;
    assert_eq!(cells_of(&svg, 9).concat(), run("solve", PROPER).stdout.trim());
    assert_eq!(svg.matches("bold").count(), PROPER.replace('.', "").len());
}

#[test]
fn a_struck_candidate_stays_struck() {
    let puzzle: Puzzle =
        "..1..74.6486....9...........4..5.....326.8...8..4...2..5...43.81...........9...5."
            .parse()
            .unwrap();
    let mut marks = puzzle.pencil_marks();
    marks[3].remove(8);
    let slots = |cell: usize| (1..=9).map(move |digit| (cell, digit));
    let symbol = |(cell, digit): (usize, u8)| {
        if marks[cell].contains(digit) { char::from(b'0' + digit) } else { '.' }
    };
    let sukaku: String = (0..81).flat_map(slots).map(symbol).collect();
    let drawn = cells_of(&run("convert --to svg", &sukaku).exits(0).stdout, 9);
    assert_eq!(
        drawn,
        sukaku
            .as_bytes()
            .chunks(9)
            .map(|it| str::from_utf8(it).unwrap().replace('.', ""))
            .collect::<Vec<_>>()
    );
    // With that candidate there would be two solutions, and a warning.
    assert_eq!(run("convert --to pdf --solutions", &sukaku).exits(0).stderr, "");
}

#[test]
fn other_symbols_stand_for_digits() {
    let drawn = |flag: &str| {
        cells_of(&run(&format!("convert --to svg {flag}"), "12..34....4....1").exits(0).stdout, 4)
    };
    assert_eq!(drawn("--letters").concat(), "ABCDDA");
    assert_eq!(drawn("--symbols WORD").concat(), "WORDDW");
    run("convert --to svg --symbols WORD", PROPER).exits(2).says("needs 9 symbols");
}

#[test]
fn titles_and_ids_stay_text() {
    let input = format!("id,puzzle\n<script>,{PROPER}\n数,{PROPER}\n");
    let svg = run("convert --to svg --title a&b<i>", &input).exits(0).stdout;
    assert!(svg.contains(">a&amp;b&lt;i&gt;<") && svg.contains(">&lt;script&gt;<"));
    assert!(!svg.contains("<i>") && !svg.contains("<script>"));
    let pdf = run("convert --to pdf --title Задачи(é)\\", &input).exits(0).bytes;
    if let Some(pages) = pages(&pdf) {
        assert!(pages[0].starts_with("Задачи(é)\\") && pages[0].contains("<script>"), "{pages:?}");
    }
    run("convert --to pdf --title 数独", PROPER).exits(2).says("has no '数'");
}

#[test]
fn sheets_have_puzzles_in_front_and_solutions_at_the_back() {
    let words = "convert --to pdf --title Monday --per-page 2 --page-size letter --solutions";
    let input = [PROPER, AMBIGUOUS, CLASHING].join("\n");
    let outcome = run(words, &input).exits(0).says("\"Puzzle 2\" has several solutions");
    assert_eq!(outcome.bytes, run(words, &input).bytes);
    let (Some(info), Some(pages)) = (poppler("pdfinfo", &outcome.bytes), pages(&outcome.bytes))
    else {
        return;
    };
    assert!(info.contains("612 x 792 pts") && info.contains("Monday"), "{info}");
    let [givens, ambiguous, clashing] = [PROPER, AMBIGUOUS, CLASHING].map(|it| it.replace('.', ""));
    let pages: Vec<String> = pages.iter().map(|page| without_spaces(page)).collect();
    assert_eq!(pages.len(), 3);
    assert_eq!(pages[0], format!("MondayPuzzle1{givens}Puzzle2{ambiguous}Page1of3"));
    assert_eq!(pages[1], format!("MondayPuzzle3{clashing}Page2of3"));
    let solution = without_spaces(&run("solve", PROPER).stdout);
    assert!(pages[2].starts_with(&format!("Solutions:MondayPuzzle1{solution}Puzzle2hasseveral")));
    assert!(pages[2].contains(&format!("Puzzle3hasnosolution{clashing}Page")), "{}", pages[2]);
}

#[test]
fn an_unsolved_puzzle_keeps_its_place_on_the_sheet() {
    let outcome = run("solve --to pdf", &[CLASHING, PROPER].join("\n")).exits(1);
    if let Some(pages) = pages(&outcome.bytes) {
        assert!(pages[0].contains("Puzzle 1 (unsolvable)") && pages[0].contains("Puzzle 2"));
    }
}

#[test]
fn pictures_can_be_split_into_files() {
    let scratch = Scratch::new();
    let words = ["convert", "--to", "svg", "--split", "pictures"];
    scratch.run_with_input(&words, [PROPER, AMBIGUOUS].join("\n")).exits(0);
    assert_eq!(scratch.read("pictures/2.svg"), run("convert --to svg", AMBIGUOUS).stdout);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (words, reason) in [
        ("convert --to pdf --per-page 500", "do not fit"),
        ("convert --to pdf --per-page 18446744073709551615", "do not fit"),
        ("convert --to pdf --page-size huge", "a0 to a6"),
        ("convert --to svg --solutions", "--to pdf"),
        ("convert --to line --title Monday", "--to pdf or --to svg"),
    ] {
        assert_eq!(run(words, PROPER).exits(2).says(reason).stdout, "");
    }
}
