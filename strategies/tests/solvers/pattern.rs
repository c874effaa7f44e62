use dokulab_engine::{
    Answer, Budget, Grid, Puzzle, Request, Rng, Shape, Status, Symmetry, keep_share,
    patterned_grid, uniform_grid,
};
use dokulab_strategies::{Registry, is_patterned};

fn solve(spec: &str, puzzle: &Puzzle, limit: u64) -> Answer {
    let request = Request::new(limit).with_budget(Budget::of_work(2_000_000));
    let mut answer = Registry::standard().build(spec).unwrap().solve(puzzle, &request);
    answer.verify(puzzle);
    answer
}

fn shuffled(grid: Grid, fill: f64) -> Puzzle {
    let mut rng = Rng::new(5);
    let puzzle = keep_share(grid, fill, &mut rng);
    Symmetry::random(puzzle.shape(), &mut rng).puzzle(&puzzle)
}

fn patterned(order: usize, fill: f64) -> Puzzle {
    shuffled(patterned_grid(Shape::of_order(order).unwrap(), &mut Rng::new(1)), fill)
}

/// The table of the symmetries of a 32-gon, which do not commute. Boxes need no care in a Latin square.
fn dihedral_table() -> Grid {
    let product = |a: usize, b: usize| {
        let turn = if a < 32 { a + b } else { a + 64 - b % 32 } % 32;
        (turn + 32 * ((a / 32) ^ (b / 32)) + 1) as u8
    };
    let cells: Vec<u8> = (0..64 * 64).map(|cell| product(cell / 64, cell % 64)).collect();
    assert_ne!(product(1, 32), product(32, 1));
    Grid::new(Shape::new(1, 64).unwrap(), &cells).unwrap()
}

#[test]
fn it_completes_any_group_under_any_shuffle() {
    for puzzle in
        [patterned(5, 0.4), patterned(8, 0.5), patterned(15, 0.4), shuffled(dihedral_table(), 0.4)]
    {
        assert!(is_patterned(&puzzle));
        for spec in ["pattern", "auto"] {
            let answer = solve(spec, &puzzle, 1);
            assert_eq!((answer.status, answer.method), (Status::Solved, Some("pattern")), "{spec}");
            assert!(answer.note.unwrap().contains("group table"));
        }
    }
}

#[test]
fn it_gives_up_soon_on_other_grids() {
    for order in [5, 9, 12] {
        let puzzle = shuffled(uniform_grid(Shape::of_order(order).unwrap(), &mut Rng::new(2)), 0.5);
        let answer = solve("pattern", &puzzle, 1);
        assert_eq!(answer.status, Status::Stuck);
        assert!(answer.counters.get("tries") < Some(500) && !is_patterned(&puzzle), "{answer:?}");
    }
}

#[test]
fn it_settles_no_count_and_refutes_nothing() {
    assert_eq!(solve("pattern", &patterned(8, 0.5), 2).count(2), None);
    let mut clashing = patterned(5, 0.4).givens().clone();
    (0..2).for_each(|cell| clashing.set(cell, 1));
    assert_eq!(solve("pattern", &Puzzle::new(clashing), 1).status, Status::Stuck);
}

#[test]
fn auto_counts_a_patterned_grid_by_search() {
    let puzzle = patterned(4, 0.52);
    let count = solve("dlx", &puzzle, 10_000).count(10_000);
    assert!(count.is_some_and(|count| (2..10_000).contains(&count)), "{count:?}");
    assert_eq!(solve("auto", &puzzle, 10_000).count(10_000), count);
}

#[test]
fn auto_can_be_held_to_search() {
    let answer = solve("auto:pattern=off", &patterned(5, 0.3), 1);
    assert_eq!((answer.status, answer.counters.get("tries")), (Status::Solved, Some(0)));
    assert_ne!(answer.method, Some("pattern"));
}
