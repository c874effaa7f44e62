//! Chooses a cell to guess in, in every lane at once, by bit-sliced arithmetic.
//!
//! The cell has the fewest candidates (two, three, or more) and, among those, the most open cells
//! in its row, column and box.

use super::block::{BOX_OF_CELL, Block};
use super::lanes;
use crate::simd::vectors::Wide;

/// Bits of a cell's score: five for the open cells around it, then two for having few candidates.
const SCORE_BITS: usize = 7;

/// The cell of each lane.
pub struct Choice<V> {
    /// For each cell, the lanes that guess there.
    pub cells: [V; 81],
    /// The lanes whose cell has just two candidates.
    pub two_digits: V,
}

impl<V: Wide> Choice<V> {
    /// Chooses in every lane of `block` that has an open cell.
    #[inline(always)]
    pub fn make(&mut self, block: &Block<V>) {
        let zero = lanes::none::<V>();
        let [mut rows, mut columns, mut boxes] = [[[zero; 4]; 9]; 3];
        for house in 0..9 {
            rows[house] = count_nine(&block.open, house * 9, 1, 3);
            columns[house] = count_nine(&block.open, house, 9, 27);
            boxes[house] = count_nine(&block.open, house / 3 * 27 + house % 3 * 3, 1, 9);
        }
        // Forwards, a cell is marked if it beats all before it. So the last mark is the best.
        let mut best = [zero; SCORE_BITS];
        for triad in 0..27 {
            let row_and_box = add(&widen(rows[triad / 3]), &boxes[BOX_OF_CELL[triad * 3]]);
            for cell in triad * 3..triad * 3 + 3 {
                let [a, b, c, d, e] = add(&row_and_box, &columns[cell % 9]);
                let [ones, _, fours, eights] = count_nine(&block.candidates[cell], 0, 1, 3);
                let few = lanes::all::<V>().without(fours | eights);
                let score = [a, b, c, d, e, few, few.without(ones)];
                let mut higher = zero;
                for bit in 0..SCORE_BITS {
                    higher = score[bit].without(best[bit])
                        | higher.without(best[bit].without(score[bit]));
                }
                higher = higher & block.open[cell];
                for bit in 0..SCORE_BITS {
                    best[bit] = best[bit] ^ (best[bit] ^ score[bit]) & higher;
                }
                self.cells[cell] = higher;
            }
        }
        let mut chosen = zero;
        for marked in self.cells.iter_mut().rev() {
            (*marked, chosen) = (marked.without(chosen), chosen | *marked);
        }
        self.two_digits = best[SCORE_BITS - 1];
    }
}

/// Counts three groups of three vectors, lowest bit first.
#[inline(always)]
fn count_nine<V: Wide>(vectors: &[V], first: usize, step: usize, group_step: usize) -> [V; 4] {
    let [mut ones, mut twos] = [[lanes::none(); 3]; 2];
    for group in 0..3 {
        let start = first + group * group_step;
        (ones[group], twos[group]) =
            full_adder([vectors[start], vectors[start + step], vectors[start + 2 * step]]);
    }
    let ((one, two), (other_two, four)) = (full_adder(ones), full_adder(twos));
    let other_four = two & other_two;
    [one, two ^ other_two, four ^ other_four, four & other_four]
}

#[inline(always)]
fn full_adder<V: Wide>([a, b, c]: [V; 3]) -> (V, V) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn widen<V: Wide>([a, b, c, d]: [V; 4]) -> [V; 5] {
    [a, b, c, d, lanes::none()]
}

#[inline(always)]
fn add<V: Wide>(wide: &[V; 5], narrow: &[V; 4]) -> [V; 5] {
    let (mut sum, mut carry) = (*wide, lanes::none());
    for bit in 0..4 {
        (sum[bit], carry) = full_adder([wide[bit], narrow[bit], carry]);
    }
    sum[4] = sum[4] | carry;
    sum
}
