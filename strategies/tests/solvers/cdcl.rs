//! `cdcl` against solvers that share none of its search, on puzzles that need learning.

use crate::programs::{build, patient};
use dokulab_engine::{Answer, Budget, Grid, Puzzle, Request, Rng, Shape, Status, random_grid};
use dokulab_strategies::{Registry, conformance};

fn solve(spec: &str, puzzle: &Puzzle, request: &Request) -> Answer {
    let mut answer = build(spec).solve(puzzle, request);
    answer.verify(puzzle);
    assert!(answer.status.is_decided(), "{spec} on {puzzle}: {answer:?}");
    answer
}

/// A puzzle thinned while `cdcl` calls it unique, then with one given fewer, and with false ones.
fn borderline_puzzles(shape: Shape, rng: &mut Rng) -> Vec<Puzzle> {
    let full = random_grid(shape, rng);
    let mut grid = full.clone();
    let mut puzzles = Vec::new();
    for cell in rng.permutation(shape.cell_count()) {
        grid.set(cell, 0);
        let thinner = Puzzle::new(grid.clone());
        if solve("cdcl", &thinner, &patient(2)).solutions > 1 {
            grid.set(cell, full.cells()[cell]);
            puzzles = vec![thinner];
        }
    }
    let unique = Puzzle::new(grid.clone());
    let marks = unique.pencil_marks();
    let open = rng.permutation(marks.len()).into_iter().filter(|&cell| marks[cell].len() > 2);
    for cell in open.take(2) {
        let mut spoilt = grid.clone();
        spoilt.set(cell, marks[cell].iter().find(|&digit| digit != full.cells()[cell]).unwrap());
        puzzles.push(Puzzle::new(spoilt));
    }
    puzzles.push(unique);
    puzzles
}

fn agrees_with(peer: &str, seed: u64) {
    let mut rng = Rng::new(seed);
    // For no solution, one and several: the conflicts that it took to tell.
    let mut conflicts = [0; 3];
    for side in [9, 9, 9, 10, 10, 12, 12, 12, 14, 15, 16] {
        for puzzle in borderline_puzzles(Shape::of_side(side).unwrap(), &mut rng) {
            let expected = solve(peer, &puzzle, &patient(3)).solutions;
            for spec in ["cdcl", "cdcl:phases=off"] {
                let answer = solve(spec, &puzzle, &patient(3).with_seed(rng.next_u64()));
                assert_eq!(answer.solutions, expected, "{spec} on {puzzle}");
                conflicts[expected.min(2) as usize] +=
                    answer.counters.get("conflicts").unwrap_or(0);
            }
        }
    }
    assert!(conflicts.iter().all(|&count| count > 50), "too easy to show much: {conflicts:?}");
}

#[test]
fn it_agrees_with_sat() {
    agrees_with("sat", 1);
}

#[test]
fn it_agrees_with_cadical() {
    if dokulab_testing::program("cadical").is_some() {
        agrees_with("dimacs:cmd=cadical -q,propagate=off", 2);
    }
}

#[test]
fn long_counts_agree_with_propagate() {
    let mut rng = Rng::new(3);
    // Past its first solutions the search counts by backtracking, and has to learn meanwhile.
    let mut conflicts_in_long_counts = 0;
    for side in [6, 9, 9, 9, 10, 10, 12, 12, 12, 12, 12, 12] {
        let shape = Shape::of_side(side).unwrap();
        let mut grid = borderline_puzzles(shape, &mut rng).pop().unwrap().givens().clone();
        (0..side / 2).for_each(|cell| grid.set(cell, 0));
        let puzzle = Puzzle::new(grid);
        let request = patient(10_000).with_seed(rng.next_u64());
        let answer = solve("cdcl", &puzzle, &request);
        assert_eq!(answer.solutions, solve("propagate", &puzzle, &request).solutions, "{puzzle}");
        if (100..request.limit).contains(&answer.solutions) {
            conflicts_in_long_counts += answer.counters.get("conflicts").unwrap();
        }
    }
    assert!(conflicts_in_long_counts > 200, "too easy to show much: {conflicts_in_long_counts}");
}

#[test]
fn it_conforms_without_saved_phases() {
    conformance::check(&Registry::standard(), "cdcl:phases=off").unwrap();
}

#[test]
fn the_largest_grid_works() {
    let shape = Shape::of_order(15).unwrap();
    let mut grid = random_grid(shape, &mut Rng::new(1));
    (0..2 * shape.side()).for_each(|cell| grid.set(cell, 0));
    assert_eq!(solve("cdcl", &Puzzle::new(grid), &patient(2)).solutions, 2);
}

#[test]
fn it_keeps_to_work_and_memory_limits() {
    let empty = Puzzle::new(Grid::empty(Shape::of_order(8).unwrap()));
    let request = Request::new(u64::MAX).with_budget(Budget::of_work(200_000));
    let [first, second] = [(); 2].map(|()| build("cdcl").solve(&empty, &request));
    assert_eq!(first.status, Status::Timeout);
    assert_eq!(first, second);
    let mut request = patient(1);
    request.budget.memory = Some(10 << 20);
    assert_eq!(build("cdcl").solve(&empty, &request).status, Status::Memory);
}
