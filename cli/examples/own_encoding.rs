//! `sat` on clauses of your own. Try this example with `compare order-3 -s sat -s places`.

use dokulab::strategies::extend::{Clauses, sat_with};
use dokulab::{Registry, engine::Puzzle, strategies::Entry};

/// Each digit has a place in each house, and no cell holds a digit that it may not, or two.
fn encode(puzzle: &Puzzle, cnf: &mut Clauses) {
    let shape = puzzle.shape();
    let marks = puzzle.pencil_marks();
    for digit in 1..=shape.side() as u8 {
        for house in 0..shape.house_count() {
            cnf.add(&Vec::from_iter(shape.house_cells(house).map(|cell| cnf.holds(cell, digit))));
        }
        for (cell, allowed) in marks.iter().enumerate() {
            if !allowed.contains(digit) {
                cnf.add(&[-cnf.holds(cell, digit)]);
                continue;
            }
            for lower in allowed.iter().take_while(|&lower| lower < digit) {
                cnf.add(&[-cnf.holds(cell, digit), -cnf.holds(cell, lower)]);
            }
        }
    }
}

const PLACES: Entry = Entry::new("places", "Says where digits go", &[], |_| Ok(sat_with(encode)));

fn main() -> std::process::ExitCode {
    dokulab::run(&Registry::standard().with(PLACES))
}

#[test]
fn it_conforms() {
    dokulab::strategies::conformance::check(&Registry::standard().with(PLACES), "places").unwrap();
}
