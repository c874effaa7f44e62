//! Listing the solutions of puzzles.

use crate::programs::{build, patient};
use dokulab_engine::{Grid, Puzzle, Request, Rng, Shape, Status, random_puzzle, verify};
use std::collections::HashSet;

fn listed(spec: &str, puzzle: &Puzzle, limit: u64) -> HashSet<Grid> {
    let mut all = HashSet::new();
    let answer = build(spec).list(puzzle, &patient(limit), &mut |grid| {
        assert_eq!(verify(puzzle, grid), Ok(()));
        assert!(all.insert(grid.clone()), "{spec} repeats a solution");
        true
    });
    assert_eq!(answer.count(limit), Some(all.len() as u64), "{spec}");
    all
}

#[test]
fn each_solution_is_listed_once() {
    for (side, fill) in [(4, 0.1), (6, 0.25), (9, 0.42), (12, 0.5), (16, 0.55)] {
        let puzzle = random_puzzle(Shape::of_side(side).unwrap(), fill, &mut Rng::new(3));
        let count = build("propagate").solve(&puzzle, &patient(Request::ALL)).solutions;
        assert!(count > 2, "side {side}");
        for spec in ["auto", "propagate", "dlx", "sat", "cdcl", "bits", "cells"]
            .into_iter()
            .chain((side <= 9).then_some("backtrack"))
        {
            assert_eq!(listed(spec, &puzzle, Request::ALL).len() as u64, count, "{spec}");
            assert_eq!(listed(spec, &puzzle, 2).len(), 2, "{spec}");
        }
    }
}

#[test]
fn a_grid_too_large_to_search_whole_still_lists_some() {
    let puzzle = random_puzzle(Shape::of_order(8).unwrap(), 0.2, &mut Rng::new(0));
    assert_eq!(listed("auto", &puzzle, 20).len(), 20);
}

#[test]
fn a_strategy_that_cannot_list_says_so() {
    let puzzle: Puzzle = "12..34..........".parse().unwrap();
    assert_eq!(
        build("local").list(&puzzle, &patient(2), &mut |_| true).status,
        Status::Unsupported
    );
}
