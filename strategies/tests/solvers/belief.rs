use dokulab_engine::{
    Answer, Budget, Puzzle, Request, Rng, Shape, Status, keep_share, uniform_grid,
};
use dokulab_strategies::Registry;

fn solve(spec: &str, puzzle: &Puzzle, work: u64) -> Answer {
    let request = Request::new(1).with_budget(Budget::of_work(work));
    let mut answer = Registry::standard().build(spec).unwrap().solve(puzzle, &request);
    answer.verify(puzzle);
    answer
}

fn grid(height: usize, width: usize, fill: f64) -> Puzzle {
    let mut rng = Rng::new(1);
    keep_share(uniform_grid(Shape::new(height, width).unwrap(), &mut rng), fill, &mut rng)
}

#[test]
fn it_solves_grids_that_defeat_the_other_searches() {
    const WORK: u64 = 5_000_000;
    for puzzle in [grid(8, 8, 0.6), grid(10, 10, 0.65), grid(7, 11, 0.62)] {
        for spec in ["belief:walk=off", "auto"] {
            let answer = solve(spec, &puzzle, WORK);
            assert_eq!((answer.status, answer.method), (Status::Solved, Some("belief")), "{spec}");
        }
        for spec in ["cdcl", "local"] {
            assert_eq!(solve(spec, &puzzle, WORK).status, Status::Timeout, "{spec}");
        }
    }
}

#[test]
fn the_vector_kernel_agrees_with_its_portable_twin() {
    for puzzle in [grid(4, 4, 0.3), grid(3, 7, 0.4), grid(7, 7, 0.56), grid(9, 9, 0.63)] {
        let answer = solve("belief", &puzzle, 3_000_000);
        assert!(answer.counters.get("sweeps") > Some(0));
        assert_eq!(answer, solve("belief:path=portable", &puzzle, 3_000_000));
    }
}

#[test]
fn a_walk_closes_the_last_holes() {
    let answer = solve("belief", &grid(7, 7, 0.48), 200_000_000);
    assert_eq!((answer.status, answer.method), (Status::Solved, Some("belief+local")));
}

/// Each stage used to start the budget afresh.
#[test]
fn one_work_budget_covers_every_stage() {
    let puzzle = grid(9, 9, 0.56);
    let mut setting_up = 1;
    while solve("belief", &puzzle, setting_up).counters.get("sweeps").is_none() {
        setting_up *= 2;
    }
    // A budget that only just covers the propagation leaves nothing for a search after it.
    let (mut too_little, mut enough) = (setting_up / 2, setting_up);
    while enough - too_little > 1 {
        let middle = too_little.midpoint(enough);
        match solve("belief", &puzzle, middle).counters.get("sweeps") {
            None => too_little = middle,
            Some(_) => enough = middle,
        }
    }
    assert!(enough > 100, "{enough}");
    for spec in ["auto:pattern=off", "cdcl", "local"] {
        let answer = solve(spec, &puzzle, enough);
        let effort: u64 =
            answer.counters.iter().filter(|it| it.0 != "fewest_holes").map(|it| it.1).sum();
        assert!(answer.status == Status::Timeout && effort <= 1, "{spec}: {answer:?}");
    }
}
