//! Whatever is written reads back unchanged.

use super::*;
use dokulab_engine::Digits;
use dokulab_formats::text::{Layout, csv_puzzle, parse_puzzle};

const LAYOUTS: [Layout; 7] = [
    Layout::LINE,
    Layout::SUKAKU,
    Layout::ROWS,
    Layout::BARS,
    Layout::GRID,
    Layout::CANDIDATES,
    Layout::NUMBERS,
];

const BOXES: [(usize, usize); 16] = [
    (3, 3),
    (2, 2),
    (2, 3),
    (3, 2),
    (2, 4),
    (2, 5),
    (3, 4),
    (4, 3),
    (4, 4),
    (2, 8),
    (5, 5),
    (6, 6),
    (1, 2),
    (3, 1),
    (1, 5),
    (1, 9),
];

/// Empty, sparse, full, clashing, and with candidates of which a cell may have none.
fn some_puzzle(shape: Shape, rng: &mut Rng) -> Puzzle {
    let fill = [0.0, 0.02, 0.1, 0.4, 0.9, 1.0][rng.below(6)];
    let plain = random_puzzle(shape, fill, rng);
    let cell = rng.below(shape.cell_count());
    let digit = 1 + rng.below(shape.side()) as u8;
    let mut allowed: Vec<Digits> = (0..shape.cell_count()).map(|at| plain.allowed(at)).collect();
    match rng.below(8) {
        0 => allowed = plain.pencil_marks(),
        1 => allowed[cell].remove(digit),
        2 => allowed[cell] = Digits::NONE,
        3 => allowed[cell] = Digits::only(digit),
        _ => {}
    }
    Puzzle::from_candidates(shape, allowed).unwrap()
}

#[track_caller]
fn assert_round_trip(layout: Layout, written: &[Puzzle]) {
    let mut text = Vec::new();
    for puzzle in written {
        layout.write(puzzle, &mut text);
        text.extend(layout.spans_lines().then_some(b'\n'));
    }
    assert!(puzzles(&text) == written, "{layout:?}:\n{:.3000}", String::from_utf8_lossy(&text));
}

#[test]
fn files_of_one_shape() {
    for (seed, (height, width)) in (0..).zip(BOXES) {
        let shape = Shape::new(height, width).unwrap();
        let mut rng = Rng::new(seed);
        for _ in 0..(400 / shape.side()).min(40) {
            let count = 1 + rng.below(3);
            let written: Vec<Puzzle> = (0..count).map(|_| some_puzzle(shape, &mut rng)).collect();
            LAYOUTS.into_iter().for_each(|layout| assert_round_trip(layout, &written));
            assert_eq!(parse_puzzle(&csv_puzzle(&written[0])).as_ref(), Ok(&written[0]));
        }
    }
}

#[test]
fn files_of_mixed_shapes() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let mut next = |_| {
            let (height, width) = BOXES[rng.below(BOXES.len())];
            some_puzzle(Shape::new(height, width).unwrap(), &mut rng)
        };
        let written = [(); 4].map(&mut next);
        LAYOUTS.into_iter().for_each(|layout| assert_round_trip(layout, &written));
    }
}

#[test]
fn every_large_order() {
    for order in 7..=15 {
        let shape = Shape::of_order(order).unwrap();
        let mut rng = Rng::new(order as u64);
        let mut givens = dokulab_engine::Grid::empty(shape);
        for _ in 0..shape.cell_count() / 2 {
            givens.set(rng.below(shape.cell_count()), 1 + rng.below(shape.side()) as u8);
        }
        let written = [Puzzle::new(givens)];
        assert_round_trip(Layout::LINE, &written);
        assert_round_trip(Layout::NUMBERS, &written);
    }
}

#[test]
fn the_layout_of_any_input() {
    let lettered = |symbols| spell(&of_side(16, 1), " ", from(symbols));
    let numbers = spell(&of_side(16, 1), ",", |digit| digit.to_string());
    let others = [lettered(".0123456789abcdef"), lettered(".ABCDEFGHIJKLMNOP"), numbers];
    let mut rng = Rng::new(2);
    for file in layouts::classic_files().into_iter().chain(others) {
        let PuzzleRecord { layout, puzzle, .. } = records(file).remove(0);
        for _ in 0..20 {
            assert_round_trip(layout, &[(); 2].map(|()| some_puzzle(puzzle.shape(), &mut rng)));
        }
    }
}
