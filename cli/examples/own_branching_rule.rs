//! `propagate` with one idea of your own: which guess to make.
//!
//!     cargo run --release --example own_branching_rule -- compare unique-4 -s propagate -s rarest

use dokulab::engine::Rng;
use dokulab::strategies::extend::{Guess, SearchState, propagate_with};
use dokulab::strategies::{Entry, Registry};

/// In a cell with the fewest candidates, the digit that has the fewest other places to go.
fn rarest_digit(state: &SearchState, _: &mut Rng) -> Guess {
    let cell = state.open_cells().min_by_key(|&cell| state.candidates(cell).len()).unwrap();
    let houses = state.shape().houses_of(cell);
    let places = |&digit: &u8| houses.iter().map(|&it| state.places(it, digit)).sum::<usize>();
    Guess { cell, digit: state.candidates(cell).iter().min_by_key(places).unwrap() }
}

const RAREST: Entry =
    Entry::new("rarest", "Guesses the rarest digit", &[], |_| Ok(propagate_with(rarest_digit)));

fn main() -> std::process::ExitCode {
    dokulab::run(&Registry::standard().with(RAREST))
}

#[test]
fn it_conforms() {
    dokulab::strategies::conformance::check(&Registry::standard().with(RAREST), "rarest").unwrap();
}
