//! Chooses a cell to guess in, in every lane at once, by bit-sliced arithmetic.
//!
//! A cell scores a point for each open cell that shares exactly one house with it, and three more
//! if it has just two candidates. Cells with over three candidates come last. Leaving out the peers
//! that share both a line and the box takes a third off the guesses on the hardest puzzles.

use super::block::{Block, cell_at};
use super::lanes;
use crate::simd::vectors::Wide;

/// Five bits for the points, and one for having at most three candidates.
const SCORE_BITS: usize = 6;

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
        let (zero, open) = (lanes::none::<V>(), &block.open);
        // Forwards, a cell is marked if it beats all before it. So the last mark is the best.
        let (mut best, mut two_digits) = ([zero; SCORE_BITS], zero);
        for band in 0..3 {
            for stack in 0..3 {
                let mut rest_of_columns = [[zero; 3]; 3];
                for (column, rest) in rest_of_columns.iter_mut().enumerate() {
                    *rest = count_six(
                        open,
                        cell_at(NEXT[band], stack, 0, column),
                        cell_at(LAST[band], stack, 0, column),
                        9,
                    );
                }
                for row in 0..3 {
                    let rest_of_row = count_six(
                        open,
                        cell_at(band, NEXT[stack], row, 0),
                        cell_at(band, LAST[stack], row, 0),
                        1,
                    );
                    for (column, rest_of_column) in rest_of_columns.iter().enumerate() {
                        let cell = cell_at(band, stack, row, column);
                        let (few, pair) = few_and_pair(&block.candidates[cell]);
                        let in_box = |rows: [usize; 3], columns: [usize; 3]| {
                            open[cell_at(band, stack, rows[row], columns[column])]
                        };
                        let (one, two) = full_adder([
                            in_box(NEXT, NEXT),
                            in_box(NEXT, LAST),
                            in_box(LAST, NEXT),
                        ]);
                        let (one, other_two) = full_adder([one, in_box(LAST, LAST), pair]);
                        let (lines, eight) = add(rest_of_row, *rest_of_column, pair);
                        let ([a, b, c], other_eight) =
                            add(lines, [one, two ^ other_two, two & other_two], pair);
                        let score = [a, b, c, eight ^ other_eight, eight & other_eight, few];
                        let mut higher = zero;
                        for bit in 0..SCORE_BITS {
                            higher = score[bit].without(best[bit])
                                | higher.without(best[bit].without(score[bit]));
                        }
                        higher = higher & open[cell];
                        for bit in 0..SCORE_BITS {
                            best[bit] = best[bit] ^ (best[bit] ^ score[bit]) & higher;
                        }
                        two_digits = two_digits ^ (two_digits ^ pair) & higher;
                        self.cells[cell] = higher;
                    }
                }
            }
        }
        let mut chosen = zero;
        for &cell in CELLS_BY_BOX.iter().rev() {
            let marked = &mut self.cells[cell];
            (*marked, chosen) = (marked.without(chosen), chosen | *marked);
        }
        self.two_digits = two_digits;
    }
}

/// The other two of three.
const NEXT: [usize; 3] = [1, 2, 0];
const LAST: [usize; 3] = [2, 0, 1];

const CELLS_BY_BOX: [usize; 81] = {
    let mut cells = [0; 81];
    let mut index = 0;
    while index < 81 {
        cells[index] = cell_at(index / 27, index / 9 % 3, index / 3 % 3, index % 3);
        index += 1;
    }
    cells
};

/// Where an open cell has at most three candidates, and where just two.
#[inline(always)]
fn few_and_pair<V: Wide>(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> (V, V) {
    let (first, second, third) =
        (full_adder([a, b, c]), full_adder([d, e, f]), full_adder([g, h, i]));
    let (one, two) = full_adder([first.0, second.0, third.0]);
    let (other_two, four) = full_adder([first.1, second.1, third.1]);
    let few = lanes::all::<V>().without(four | two & other_two);
    (few, few.without(one))
}

/// Counts two groups of three cells, lowest bit first.
#[inline(always)]
fn count_six<V: Wide>(cells: &[V; 81], first: usize, second: usize, step: usize) -> [V; 3] {
    let (one, two) = full_adder([cells[first], cells[first + step], cells[first + 2 * step]]);
    let (other_one, other_two) =
        full_adder([cells[second], cells[second + step], cells[second + 2 * step]]);
    let (two, four) = full_adder([two, other_two, one & other_one]);
    [one ^ other_one, two, four]
}

#[inline(always)]
fn full_adder<V: Wide>([a, b, c]: [V; 3]) -> (V, V) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn add<V: Wide>(mut sum: [V; 3], other: [V; 3], mut carry: V) -> ([V; 3], V) {
    for bit in 0..3 {
        (sum[bit], carry) = full_adder([sum[bit], other[bit], carry]);
    }
    (sum, carry)
}
