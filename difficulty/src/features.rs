//! What the time model knows about a puzzle.

use crate::rank::Needs;
use crate::{Rating, players};
use dokulab_engine::{Puzzle, Shape};
use dokulab_techniques::Technique;

/// The features, as a model's file names them. Changing what one means changes the file's version.
pub const NAMES: [&str; COUNT] = [
    "careful_search",
    "careless_search",
    "digit_sweeps",
    "naked_search",
    "box_droughts",
    "hardest_step",
    "hard_work",
    "empty_cells",
];

pub const COUNT: usize = 8;

/// The place of `empty_cells` among them.
pub const EMPTY_CELLS: usize = 7;

#[derive(Clone, Debug)]
pub struct Features {
    /// Each is the logarithm of one plus an amount, scaled to a 9x9 grid.
    pub values: [f64; COUNT],
    pub needs: Needs,
    pub side: usize,
}

impl Features {
    pub fn of(puzzle: &Puzzle, rating: &Rating, plays: usize) -> Features {
        let shape = puzzle.shape();
        let scale = Shape::CLASSIC.cell_count() as f64 / shape.cell_count() as f64;
        let plays = players::play(puzzle, &rating.steps, plays);
        let beyond_singles =
            |tenths: u8| tenths.saturating_sub(Technique::NakedSingle.rating().tenths());
        let hard_work: f64 =
            rating.steps.iter().map(|step| f64::from(beyond_singles(step.rating.tenths()))).sum();
        let amounts = [
            plays.careful.search,
            plays.careless.search,
            plays.sweeps,
            plays.careful.naked_search,
            plays.careless.droughts,
            rating.er.value(),
            hard_work / 100.0 * scale,
            (shape.cell_count() - puzzle.givens().filled()) as f64 * scale,
        ];
        let needs = match rating.steps.iter().any(|step| step.technique.is_chain()) {
            true => Needs::Chains,
            false if plays.stalled => Needs::Patterns,
            false => Needs::Singles,
        };
        Features { values: amounts.map(f64::ln_1p), needs, side: shape.side() }
    }

    /// How many times longer than its 9x9 equivalent the puzzle is taken to be: it has more cells,
    /// and longer houses to scan for each. No data stands behind this.
    pub fn size_factor(&self) -> f64 {
        (self.side as f64 / 9.0).powi(3)
    }
}
