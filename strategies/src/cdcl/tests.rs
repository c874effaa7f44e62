use super::*;
use dokulab_engine::{Budget, Grid, Meter, Rng, Shape, random_grid, random_puzzle, verify};

fn hard_puzzle() -> Puzzle {
    random_puzzle(Shape::of_order(5).unwrap(), 0.46, &mut Rng::new(3))
}

fn start(puzzle: &Puzzle, seed: u64) -> (CdclSearch, Meter) {
    let meter = Budget::default().start();
    (CdclSearch::new(puzzle, seed, &meter).unwrap(), meter)
}

/// The answer of a search run in slices, and how often it paused.
fn in_slices(puzzle: &Puzzle, seed: u64, limit: u64, slice: u64) -> (Answer, usize) {
    let (mut search, mut meter) = start(puzzle, seed);
    let mut tally = Tally::new(limit);
    let pauses = std::iter::repeat_with(|| search.run(&mut tally, &mut meter, slice))
        .take_while(|&progress| progress == Progress::Paused)
        .count();
    (tally.answer(true).with_counters(search.counters()), pauses)
}

#[test]
fn pauses_do_not_change_the_search() {
    let puzzle = hard_puzzle();
    let (whole, no_pauses) = in_slices(&puzzle, 1, 40, u64::MAX);
    let (sliced, pauses) = in_slices(&puzzle, 1, 40, 500);
    assert_eq!((whole.solutions, no_pauses), (40, 0));
    assert!(pauses > 10, "{pauses}");
    assert_eq!(whole, sliced);
    assert_eq!(verify(&puzzle, &whole.solution.unwrap()), Ok(()));
}

#[test]
fn seeds_change_the_search() {
    let [first, second] = [1, 2].map(|seed| in_slices(&hard_puzzle(), seed, 1, u64::MAX).0);
    assert_ne!(first.counters, second.counters);
}

#[test]
fn phases_from_outside_lead_straight_to_their_solution() {
    let shape = Shape::of_order(5).unwrap();
    let wanted = random_grid(shape, &mut Rng::new(8));
    let (mut search, mut meter) = start(&Puzzle::new(Grid::empty(shape)), 0);
    let mut tally = Tally::new(1);
    assert_eq!(search.run(&mut tally, &mut meter, 1000), Progress::Paused);
    search.set_phases(&wanted, &mut meter);
    assert_eq!(search.run(&mut tally, &mut meter, u64::MAX), Progress::Finished);
    assert_eq!(search.counters().get("conflicts"), Some(0));
    assert_eq!(tally.answer(true).solution, Some(wanted));
}

#[test]
fn a_search_that_ran_out_of_budget_stays_stopped() {
    let (mut search, mut fresh) = start(&hard_puzzle(), 0);
    let mut tally = Tally::new(1);
    let mut short = Budget::of_work(100).start();
    assert_eq!(search.run(&mut tally, &mut short, u64::MAX), Progress::OutOfBudget);
    assert_eq!(search.run(&mut tally, &mut fresh, u64::MAX), Progress::OutOfBudget);
}

#[test]
fn contradictions_are_seen_without_prior_propagation() {
    let meter = Budget::default().start();
    // Clashing givens; a cell that nothing fits; a digit with no place in the first row.
    for text in ["11..............", "12.....3...4....", "..12.3.........."] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(CdclSearch::new(&puzzle, 0, &meter).err(), Some(Halt::Contradiction), "{text}");
    }
}

#[test]
fn the_empty_4x4_grid_has_its_288_solutions() {
    let empty = Puzzle::new(Grid::empty(Shape::of_order(2).unwrap()));
    for seed in 0..20 {
        assert_eq!(in_slices(&empty, seed, u64::MAX, 50).0.solutions, 288);
    }
}
