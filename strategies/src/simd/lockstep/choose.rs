//! Chooses a cell to guess in, in every lane at once, by bit-sliced arithmetic.
//!
//! A cell scores a point for each open cell that shares exactly one house with it, and three more
//! if it has just two candidates. Cells with over three candidates come last. Leaving out the peers
//! that share both a line and the box takes a third off the guesses on the hardest puzzles.

use super::lanes;
use super::logic::full_adder;
use super::sweep::Census;
use crate::simd::vectors::Wide;

/// Five bits for the points, and one for having at most three candidates.
const SCORE_BITS: usize = 6;

/// The other two of three.
const NEXT: [usize; 3] = [1, 2, 0];
const LAST: [usize; 3] = [2, 0, 1];

/// The bits of the best cell of each lane: four for its place in its box, and four for the box.
#[inline(always)]
pub fn choose<V: Wide>(census: &Census<V>) -> [V; 8] {
    let zero = lanes::none::<V>();
    // A box or a cell is marked if it beats all before it. So the last mark is the best.
    let (mut best, mut box_marks, mut cell_marks) = ([zero; SCORE_BITS], [zero; 9], [zero; 9]);
    for (box_index, box_mark) in box_marks.iter_mut().enumerate() {
        let (band, stack, open) = (box_index / 3, box_index % 3, &census.open[box_index]);
        let in_band = [&census.open[band * 3 + NEXT[stack]], &census.open[band * 3 + LAST[stack]]];
        let in_stack = [&census.open[NEXT[band] * 3 + stack], &census.open[LAST[band] * 3 + stack]];
        let (mut rest_of_rows, mut rest_of_columns) = ([[zero; 3]; 3], [[zero; 3]; 3]);
        for line in 0..3 {
            rest_of_rows[line] = count_six(in_band, 3 * line, 1);
            rest_of_columns[line] = count_six(in_stack, line, 3);
        }
        let mut marks = [zero; 9];
        for row in 0..3 {
            let (next_row, last_row) = (3 * NEXT[row], 3 * LAST[row]);
            for column in 0..3 {
                let (cell, next, last) = (3 * row + column, NEXT[column], LAST[column]);
                let pair = census.pair[box_index][cell];
                let (one, two) = full_adder([
                    open[next_row + next],
                    open[next_row + last],
                    open[last_row + next],
                ]);
                let (one, other_two) = full_adder([one, open[last_row + last], pair]);
                let (lines, eight) = add(rest_of_rows[row], rest_of_columns[column], pair);
                let ([a, b, c], other_eight) =
                    add(lines, [one, two ^ other_two, two & other_two], pair);
                let few = census.few[box_index][cell];
                let score = [a, b, c, eight ^ other_eight, eight & other_eight, few];
                marks[cell] = raise(&mut best, score, open[cell]);
                *box_mark = *box_mark | marks[cell];
            }
        }
        for (old, new) in cell_marks.iter_mut().zip(marks) {
            *old = old.without(*box_mark) | new;
        }
    }
    let ([a, b, c, d], [e, f, g, h]) = (last_mark(cell_marks), last_mark(box_marks));
    [a, b, c, d, e, f, g, h]
}

/// In the lanes of `eligible`, raises `best` to `score`. Returns those where that was a rise.
#[inline(always)]
fn raise<V: Wide>(best: &mut [V; SCORE_BITS], score: [V; SCORE_BITS], eligible: V) -> V {
    let mut higher = lanes::none::<V>();
    for bit in 0..SCORE_BITS {
        higher = higher ^ (higher ^ score[bit]) & (best[bit] ^ score[bit]);
    }
    higher = higher & eligible;
    for bit in 0..SCORE_BITS {
        best[bit] = best[bit] ^ (best[bit] ^ score[bit]) & higher;
    }
    higher
}

/// The number of the last mark in each lane, lowest bit first.
#[inline(always)]
fn last_mark<V: Wide>(marks: [V; 9]) -> [V; 4] {
    let mut bits = [lanes::none::<V>(); 4];
    for (number, mark) in marks.into_iter().enumerate() {
        for (index, bit) in bits.iter_mut().enumerate() {
            *bit = if number >> index & 1 == 1 { *bit | mark } else { bit.without(mark) };
        }
    }
    bits
}

/// Counts a line's cells in two boxes, lowest bit first.
#[inline(always)]
fn count_six<V: Wide>([one_box, other_box]: [&[V; 9]; 2], first: usize, step: usize) -> [V; 3] {
    let (second, third) = (first + step, first + 2 * step);
    let (one, two) = full_adder([one_box[first], one_box[second], one_box[third]]);
    let (other_one, other_two) =
        full_adder([other_box[first], other_box[second], other_box[third]]);
    let (two, four) = full_adder([two, other_two, one & other_one]);
    [one ^ other_one, two, four]
}

#[inline(always)]
fn add<V: Wide>(mut sum: [V; 3], other: [V; 3], mut carry: V) -> ([V; 3], V) {
    for bit in 0..3 {
        (sum[bit], carry) = full_adder([sum[bit], other[bit], carry]);
    }
    (sum, carry)
}
