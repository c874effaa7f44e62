//! Puzzles that are trivial to solve, and that trip up a careless link or state machine.

use super::EDGE_CASES;
use crate::{Case, Corpus, Truth};
use dokulab_encoders::frame::{self, SYNC};
use dokulab_engine::{Grid, Puzzle, Rng, Shape, random_grid};
use std::collections::BTreeSet;

/// The first byte of the sync. As a checksum it looks like the start of a frame.
const A5: u8 = SYNC[0];

pub(super) fn corpus(orders: &BTreeSet<usize>, seed: u64) -> Corpus {
    let mut cases = Vec::new();
    for &order in orders {
        let shape = Shape::of_order(order).expect("the link's orders are in range");
        for (name, givens) in grids(shape, &mut Rng::stream(seed, order as u64)) {
            let mut case = Case::new(&format!("{order:02}-{name}"), Puzzle::new(givens));
            case.truth = Truth::Solvable;
            cases.push(case);
        }
    }
    Corpus::new(EDGE_CASES, "built-in edge cases", cases)
}

fn grids(shape: Shape, rng: &mut Rng) -> Vec<(&'static str, Grid)> {
    let mut grids = vec![
        ("full-grid", random_grid(shape, rng)),
        ("one-hole", with_last_hole(random_grid(shape, rng))),
        ("request-checksum-a5", with_request_checksum(shape, rng)),
    ];
    // A full grid's checksum has the parity of its side, so at an even order it is never A5.
    if shape.side() % 2 == 1 {
        grids.push(("reply-checksum-a5", with_last_hole(with_own_checksum(shape, rng))));
    }
    grids.extend(with_sync_bytes(shape, rng).map(|grid| ("sync-bytes", with_last_hole(grid))));
    grids
}

fn with_last_hole(mut grid: Grid) -> Grid {
    grid.set(grid.shape().cell_count() - 1, 0);
    grid
}

/// Empties cells that the checksum adds, until it has come down to A5.
fn with_request_checksum(shape: Shape, rng: &mut Rng) -> Grid {
    let side = shape.side();
    loop {
        let mut grid = random_grid(shape, rng);
        let mut excess = frame::checksum(side, grid.cells()).wrapping_sub(A5);
        for cell in rng.permutation(shape.cell_count()) {
            let digit = grid.cells()[cell];
            if (cell / side + cell % side).is_multiple_of(2) && digit <= excess {
                excess -= digit;
                grid.set(cell, 0);
            }
        }
        if excess == 0 {
            return grid;
        }
    }
}

/// A full grid whose checksum is A5, found by renaming digits at random.
fn with_own_checksum(shape: Shape, rng: &mut Rng) -> Grid {
    const RENAMINGS_A_GRID: usize = 2000;
    let side = shape.side();
    loop {
        let grid = random_grid(shape, rng);
        // What each digit's name is multiplied by in the checksum.
        let mut weights = vec![0; side];
        for (cell, &digit) in grid.cells().iter().enumerate() {
            weights[usize::from(digit) - 1] += [1, -1][(cell / side + cell % side) % 2];
        }
        let mut names: Vec<u8> = (1..=side as u8).collect();
        for _ in 0..RENAMINGS_A_GRID {
            rng.shuffle(&mut names);
            let terms = names.iter().zip(&weights).map(|(&name, weight)| i32::from(name) * weight);
            if terms.sum::<i32>() as u8 == A5 {
                return renamed(&grid, &names);
            }
        }
    }
}

/// A full grid whose first row opens with as much of a request's header as are digits of it:
/// some of the sync from order 8, all from order 14. None below order 8.
fn with_sync_bytes(shape: Shape, rng: &mut Rng) -> Option<Grid> {
    let side = shape.side() as u8;
    let mut opening: Vec<u8> = SYNC.into_iter().filter(|&byte| byte <= side).collect();
    opening.first()?;
    opening.push(side);
    let others = (1..=side).filter(|digit| !opening.contains(digit));
    let grid = random_grid(shape, rng);
    let mut names = vec![0; shape.side()];
    for (&old, new) in grid.cells().iter().zip(opening.iter().copied().chain(others)) {
        names[usize::from(old) - 1] = new;
    }
    Some(renamed(&grid, &names))
}

fn renamed(full: &Grid, names: &[u8]) -> Grid {
    let cells: Vec<u8> = full.cells().iter().map(|&digit| names[usize::from(digit) - 1]).collect();
    Grid::new(full.shape(), &cells).expect("the names are the digits in another order")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_case_is_what_its_name_says() {
        let corpus = corpus(&frame::ORDERS.collect(), 1);
        assert_eq!(corpus.cases.len(), 13 * 3 + 7 + 8);
        for Case { id, puzzle, .. } in &corpus.cases {
            let givens = puzzle.givens();
            let shape = puzzle.shape();
            let side = shape.side();
            let holes = shape.cell_count() - givens.filled();
            assert_eq!(puzzle.clash(), None, "{id}");
            let holds = match &id[3..] {
                "full-grid" => holes == 0,
                "one-hole" => holes == 1,
                "request-checksum-a5" => frame::request(givens).last() == Some(&0xA5),
                "reply-checksum-a5" => {
                    let mut solution = givens.clone();
                    let last = shape.cell_count() - 1;
                    solution.set(last, puzzle.pencil_marks()[last].iter().next().unwrap());
                    frame::reply(&solution)[4] == 0xA5
                }
                _ if side >= 196 => givens.cells()[..5] == frame::request(givens)[..5],
                _ => givens.cells()[..2].contains(&0x3C),
            };
            assert!(holds, "{id}");
        }
    }
}
