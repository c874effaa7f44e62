//! How likely each option is, so that holes drift to where there is room for them.
//!
//! Each item gets a factor such that the products over its options add up to 1 (Sinkhorn scaling).
//! An item with few options gets a large factor, and the walk is then slow to uncover it.

use super::partial::{Move, Partial, Table, clear, table};
use dokulab_engine::{Meter, Puzzle};

const ROUNDS: usize = 3;
/// Weights are logarithms in sixteenths.
const SCALE: f32 = 16.0;
/// The power to which the walk follows the odds.
const TRUST: f32 = 0.8;

pub struct Weights {
    items: [Box<Table<i8>>; 4],
    /// The logarithms of 256 chances, evenly spread.
    thresholds: [i8; 256],
}

impl Weights {
    /// Weights that favour nothing.
    pub fn even() -> Weights {
        let threshold = |index: usize| (((index as f32 + 0.5) / 256.0).ln() * SCALE) as i8;
        Weights { items: [(); 4].map(|()| table()), thresholds: std::array::from_fn(threshold) }
    }

    /// The same tables, favouring nothing on a grid of this side.
    pub fn cleared(mut self, side: usize) -> Weights {
        self.items.iter_mut().for_each(|weights| clear(weights, side));
        self
    }

    /// Fits the weights to the options of `puzzle`, unless the meter runs out.
    pub fn fit(&mut self, puzzle: &Puzzle, partial: &Partial, meter: &mut Meter) -> Option<()> {
        let side = puzzle.shape().side();
        let marks = puzzle.pencil_marks();
        let mut factors = [(); 4].map(|()| vec![1f32; side * side]);
        for kind in (0..4).cycle().take(4 * ROUNDS) {
            let mut sums = vec![0f32; side * side];
            for (cell, digits) in marks.iter().enumerate() {
                let place = partial.locate((cell / side) as u8, (cell % side) as u8, 0);
                for digit in digits.iter() {
                    let items = items_of(place.with_digit(digit - 1))
                        .map(|(major, minor)| major * side + minor);
                    sums[items[kind]] += factors
                        .iter()
                        .zip(items)
                        .map(|(factors, item)| factors[item])
                        .product::<f32>();
                }
                meter.spend(digits.len() as u64 / 8).then_some(())?;
            }
            factors[kind]
                .iter_mut()
                .zip(sums)
                .filter(|(_, sum)| *sum > 0.0)
                .for_each(|(factor, sum)| *factor /= sum);
        }
        for (weights, factors) in self.items.iter_mut().zip(factors) {
            for (item, factor) in factors.into_iter().enumerate() {
                weights[item / side][item % side] = (factor.ln() * TRUST * SCALE) as i8;
            }
        }
        Some(())
    }

    /// The Metropolis rule for placing `new` and evicting `old`.
    #[inline(always)]
    pub fn accept(&self, new: Move, old: Move, random: u8) -> bool {
        self.of(new) - self.of(old) >= self.thresholds[usize::from(random)].into()
    }

    #[inline(always)]
    fn of(&self, step: Move) -> i32 {
        self.items
            .iter()
            .zip(items_of(step))
            .map(|(weights, (major, minor))| i32::from(weights[major][minor]))
            .sum()
    }
}

#[inline(always)]
fn items_of(step: Move) -> [(usize, usize); 4] {
    let [row, column, block] = step.houses();
    let digit = step.digit.into();
    [(row, column), (row, digit), (column, digit), (block, digit)]
}
