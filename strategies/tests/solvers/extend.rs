use dokulab_engine::{Grid, Puzzle, Request, Rng, Shape, Status};
use dokulab_strategies::Registry;
use dokulab_strategies::extend::{Clauses, Guess, SearchState, propagate_with, sat_with};

fn empty() -> Puzzle {
    Puzzle::new(Grid::empty(Shape::of_order(2).unwrap()))
}

#[test]
fn the_usual_guess_makes_the_usual_search() {
    let usual =
        Registry::standard().build("propagate").unwrap().solve(&empty(), &Request::new(999));
    let mut own = propagate_with(|state: &SearchState, _: &mut Rng| state.usual_guess());
    assert_eq!(own.solve(&empty(), &Request::new(999)), usual);
    assert_eq!(usual.count(999), Some(288));
}

#[test]
fn a_guess_outside_the_candidates_is_an_error() {
    for guess in
        [Guess { cell: 16, digit: 1 }, Guess { cell: 0, digit: 0 }, Guess { cell: 0, digit: 5 }]
    {
        let answer = propagate_with(move |_: &SearchState, _: &mut Rng| guess)
            .solve(&empty(), &Request::new(1));
        assert_eq!(answer.status, Status::Error, "{guess:?}");
    }
}

#[test]
fn a_faulty_encoding_never_gives_a_solution() {
    let solve = |encode: fn(&Puzzle, &mut Clauses)| {
        let mut answer = sat_with(encode).solve(&empty(), &Request::new(1));
        answer.verify(&empty());
        answer.status
    };
    assert_eq!(solve(|_, cnf| cnf.add(&[9999])), Status::Error);
    assert_eq!(
        solve(|_, cnf| (0..16).for_each(|cell| cnf.add(&[cnf.holds(cell, 1)]))),
        Status::Wrong
    );
}
