//! Knuth's estimate of a tree: follow random paths down, and let each node stand for as many as
//! the product of the numbers of branches above it.

use super::cells::Cells;
use super::index::Index;
use super::strategy::as_cover;
use super::tree::{Task, Tree};
use super::weights::Branching;
use dokulab_engine::{Budget, Cover, Meter, Puzzle, Request, Rng};
use std::fmt;

/// With fewer paths that carry the estimate, its error is itself too uncertain.
const FEWEST_TELLING_PATHS: f64 = 30.0;
const MOST_PATHS: u64 = 1_000_000;

/// Sums over random paths, as natural logarithms, since counts can pass any float.
struct Samples {
    paths: u64,
    solutions: f64,
    squared_solutions: f64,
}

fn log_sum(first: f64, second: f64) -> f64 {
    let larger = first.max(second);
    if larger.is_finite() { larger + (first.min(second) - larger).exp().ln_1p() } else { larger }
}

impl Samples {
    fn of(tree: &mut impl Tree, rng: &mut Rng, meter: &mut Meter) -> Samples {
        let none = f64::NEG_INFINITY;
        let mut samples = Samples { paths: 0, solutions: none, squared_solutions: none };
        while samples.paths < MOST_PATHS
            && let Some(solutions) = follow(tree, rng, meter)
        {
            samples.paths += 1;
            samples.solutions = log_sum(samples.solutions, solutions);
            samples.squared_solutions = log_sum(samples.squared_solutions, 2.0 * solutions);
        }
        samples
    }
}

/// What one path says of the solutions. None if the budget ran out.
fn follow(tree: &mut impl Tree, rng: &mut Rng, meter: &mut Meter) -> Option<f64> {
    let mut solutions = f64::NEG_INFINITY;
    let mut weight = 0.0;
    let mut branches = Vec::new();
    tree.start(&Task::default());
    loop {
        branches.clear();
        if tree.examine(&mut branches) {
            solutions = log_sum(solutions, weight);
        }
        if !meter.spend(tree.take_work() + 2) {
            return None;
        } else if branches.is_empty() {
            return Some(solutions);
        }
        weight += (branches.len() as f64).ln();
        let chosen = rng.below(branches.len());
        branches[..chosen].iter().for_each(|&earlier| tree.drop_branch(earlier));
        tree.descend(branches[chosen]);
    }
}

/// An unbiased estimate of a number of solutions. As text it is such as `1.23e45`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CountEstimate {
    /// The common logarithm of the estimate, which can be far beyond any float.
    pub log10: f64,
    /// The standard error, as a share of the estimate.
    pub relative_error: f64,
    /// The random paths that were followed.
    pub paths: u64,
    /// Whether so few paths carry the estimate that it may be far too low, whatever its error says.
    pub is_rough: bool,
}

impl CountEstimate {
    /// Follows random paths of a search until the budget is spent, or a million of them.
    /// None if no path met a solution.
    pub fn of(cover: &Cover, seed: u64, budget: &Budget) -> Option<CountEstimate> {
        let mut meter = budget.start();
        let _claim = crate::memory::try_claim::<()>(
            Index::bytes_for(cover) + Cells::bytes_for(cover),
            budget,
            "",
        )
        .ok()?;
        let index = Index::new(cover);
        let mut tree = Cells::new(&index, Branching::Fewest);
        let samples = Samples::of(&mut tree, &mut Rng::new(seed), &mut meter);
        let paths = samples.paths as f64;
        // The number of equally heavy paths that would be as telling as these.
        let telling = (2.0 * samples.solutions - samples.squared_solutions).exp();
        samples.solutions.is_finite().then(|| CountEstimate {
            log10: (samples.solutions - paths.ln()) / std::f64::consts::LN_10,
            relative_error: ((paths / telling - 1.0).max(0.0) / (paths - 1.0).max(1.0)).sqrt(),
            paths: samples.paths,
            is_rough: telling < FEWEST_TELLING_PATHS,
        })
    }

    /// The same for a puzzle.
    pub fn of_puzzle(puzzle: &Puzzle, seed: u64, budget: &Budget) -> Option<CountEstimate> {
        let mut estimate = None;
        as_cover(
            puzzle,
            &Request::new(1).with_budget(budget.clone()),
            None,
            |cover, rest, tally| {
                estimate = CountEstimate::of(cover, seed, &rest.budget);
                tally.answer(false)
            },
        );
        estimate
    }
}

impl fmt::Display for CountEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding may carry, so the power is that of the rounded value.
        let power = (self.log10 - 0.9995f64.log10()).floor();
        write!(f, "{:.2}e{power}", 10f64.powf(self.log10 - power))
    }
}
