use dokulab_engine::{
    Answer, Budget, Digits, Grid, Puzzle, Request, Rng, Shape, Status, random_puzzle,
};
use dokulab_strategies::Registry;

/// Limits are work, not time, so that these tests hold on any machine.
fn solve(spec: &str, puzzle: &Puzzle, request: Request, work: u64) -> Answer {
    let mut answer = Registry::standard()
        .build(spec)
        .unwrap()
        .solve(puzzle, &request.with_budget(Budget::of_work(work)));
    answer.verify(puzzle);
    answer
}

fn grid(height: usize, width: usize, fill: f64) -> Puzzle {
    random_puzzle(Shape::new(height, width).unwrap(), fill, &mut Rng::new(1))
}

#[test]
fn local_and_auto_solve_open_grids_of_any_shape() {
    for (height, width, fill) in
        [(5, 5, 0.42), (7, 7, 0.4), (4, 9, 0.35), (9, 2, 0.3), (1, 20, 0.3), (12, 12, 0.1)]
    {
        for (spec, threads) in [("local", 1), ("local", 3), ("auto", 1), ("auto", 3)] {
            let answer = solve(
                spec,
                &grid(height, width, fill),
                Request::new(1).with_threads(threads),
                50_000_000,
            );
            assert_eq!(answer.status, Status::Solved, "{spec} on {height}x{width}");
        }
    }
}

#[test]
fn local_keeps_to_the_candidates() {
    let full = grid(4, 4, 1.0);
    let mut rng = Rng::new(2);
    let some_of = |&digit: &u8| {
        (1..=16).filter(|&other| other == digit || rng.below(4) > 0).collect::<Digits>()
    };
    let puzzle =
        Puzzle::from_candidates(full.shape(), full.givens().cells().iter().map(some_of).collect())
            .unwrap();
    assert_eq!(solve("local", &puzzle, Request::new(1), 50_000_000).status, Status::Solved);
}

/// Three cells of a row that share two digits: no single or locked candidate shows the fault.
fn three_cells_for_two_digits(order: usize) -> Puzzle {
    let shape = Shape::of_order(order).unwrap();
    let mut candidates = vec![Digits::all(shape.side()); shape.cell_count()];
    (0..3).for_each(|stack| candidates[stack * order] = Digits::all(2));
    Puzzle::from_candidates(shape, candidates).unwrap()
}

#[test]
fn local_gives_up_where_auto_proves_there_is_no_solution() {
    assert_eq!(
        solve("local", &three_cells_for_two_digits(3), Request::new(1), u64::MAX).status,
        Status::Stuck
    );
    for threads in [1, 2] {
        let answer = solve(
            "auto",
            &three_cells_for_two_digits(5),
            Request::new(1).with_threads(threads),
            50_000_000,
        );
        assert_eq!(answer.status, Status::Unsolvable);
    }
    let mut clashing = Grid::empty(Shape::of_order(6).unwrap());
    (0..2).for_each(|cell| clashing.set(cell, 1));
    let statuses = ["local", "auto"]
        .map(|spec| solve(spec, &Puzzle::new(clashing.clone()), Request::new(1), 1_000_000).status);
    assert_eq!(statuses, [Status::Stuck, Status::Unsolvable]);
}

#[test]
fn auto_counts_to_a_small_limit_where_only_the_walk_finds_a_solution() {
    let answer = solve("auto", &grid(8, 8, 0.4), Request::new(5), 50_000_000);
    assert_eq!(answer.count(5), Some(5));
    assert!(answer.counters.get("visits") > Some(0));
}

#[test]
fn auto_counts_exactly_though_the_walk_finds_a_solution_first() {
    let mut rng = Rng::new(3);
    let limit = 20_000;
    let mut puzzles = (0..200).map(|_| random_puzzle(Shape::of_order(4).unwrap(), 0.43, &mut rng));
    let is_telling = |puzzle: Puzzle| {
        let [auto, expected] =
            ["auto", "propagate"].map(|spec| solve(spec, &puzzle, Request::new(limit), u64::MAX));
        assert_eq!(auto.count(limit), expected.count(limit), "{puzzle}");
        auto.counters.get("visits") > Some(0) && auto.solutions < limit
    };
    assert!(puzzles.any(is_telling));
}

#[test]
fn a_walk_under_a_work_limit_reproduces_from_its_seed() {
    for spec in ["local", "auto"] {
        let run = |seed| solve(spec, &grid(7, 7, 0.55), Request::new(1).with_seed(seed), 1_000_000);
        assert_eq!(run(1).status, Status::Timeout);
        assert_eq!(run(1), run(1));
        assert_ne!(run(1).counters, run(2).counters);
    }
}
