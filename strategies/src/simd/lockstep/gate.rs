//! Puzzles into lanes, and solutions out of them.
//!
//! A grid is six words of sixteen 4-bit digits. Transposing 64 such words as a matrix of bits
//! turns "one word for each puzzle" into "one word for each bit of a cell", and back.

use super::block::Block;
use super::lanes;
use crate::simd::vectors::Wide;

const GRID_WORDS: usize = 6;
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// Below this many solutions, picking out their bits is quicker than transposing.
const FEW_SOLUTIONS: usize = 6;

pub struct Gate<V> {
    matrices: [[V; 64]; GRID_WORDS],
}

impl<V: Wide> Gate<V> {
    #[inline(always)]
    pub fn new() -> Gate<V> {
        Gate { matrices: [[lanes::none(); 64]; GRID_WORDS] }
    }

    /// Lines a puzzle up for [`Gate::admit`].
    #[inline(always)]
    pub fn stage(&mut self, lane: usize, cells: &[u8; 81]) {
        let (eights, last) = cells.as_chunks::<8>();
        for (index, matrix) in self.matrices.iter_mut().enumerate() {
            matrix[lane % 64].words_mut()[lane / 64 % V::WORDS] =
                match eights.get(2 * index..2 * index + 2) {
                    Some(&[low, high]) => u64::from_le_bytes(low) | u64::from_le_bytes(high) << 4,
                    _ => last[0].into(),
                };
        }
    }

    /// Starts the staged puzzles in the lanes of `new`.
    #[inline(always)]
    pub fn admit(&mut self, block: &mut Block<V>, new: V) {
        self.transpose();
        for cell in 0..81 {
            let [one, two, four, eight] = *self.bits_of(cell);
            let low = [
                new.without(one | two),
                new & one.without(two),
                new & two.without(one),
                new & one & two,
            ];
            let high = [lanes::all::<V>().without(four | eight), four, eight];
            let empty = low[0] & high[0];
            for (digit, candidates) in (1..).zip(&mut block.candidates[cell]) {
                *candidates = candidates.without(new) | empty | low[digit % 4] & high[digit / 4];
            }
            block.open[cell] = block.open[cell].without(new) | empty;
        }
    }

    /// Passes the grid of each lane of `solved` to `deliver`.
    #[inline(always)]
    pub fn release(
        &mut self,
        block: &Block<V>,
        solved: V,
        mut deliver: impl FnMut(usize, [u8; 81]),
    ) {
        let count = lanes::count(solved);
        if count == 0 {
            return;
        }
        for cell in 0..81 {
            let [one, two, three, four, five, six, seven, eight, nine] = block.candidates[cell];
            *self.bits_of(cell) = [
                one | three | five | seven | nine,
                two | three | six | seven,
                four | five | six | seven,
                eight | nine,
            ];
        }
        if count < FEW_SOLUTIONS {
            return lanes::for_each(
                solved,
                #[inline(always)]
                |lane| deliver(lane, self.pick_out(lane)),
            );
        }
        self.transpose();
        lanes::for_each(
            solved,
            #[inline(always)]
            |lane| deliver(lane, self.unstage(lane)),
        );
    }

    /// One lane's grid, before transposing.
    #[inline(always)]
    fn pick_out(&mut self, lane: usize) -> [u8; 81] {
        let mut cells = [0; 81];
        for (cell, digit) in cells.iter_mut().enumerate() {
            for (bit, lanes) in self.bits_of(cell).iter().enumerate() {
                *digit |= u8::from(lanes::contains(lanes, lane)) << bit;
            }
        }
        cells
    }

    /// One lane's grid, after transposing.
    #[inline(always)]
    fn unstage(&self, lane: usize) -> [u8; 81] {
        let mut cells = [0; 81];
        let word = |index: usize| self.matrices[index][lane % 64].words()[lane / 64 % V::WORDS];
        for (index, eight) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            *eight = (word(index / 2) >> (index % 2 * 4) & LOW_NIBBLES).to_le_bytes();
        }
        cells[80] = word(GRID_WORDS - 1) as u8 & 0xf;
        cells
    }

    /// The four bits of a cell's digit, while the matrices have a row for each bit.
    #[inline(always)]
    fn bits_of(&mut self, cell: usize) -> &mut [V; 4] {
        &mut self.matrices[cell / 16].as_chunks_mut().0[cell % 8 * 2 + cell / 8 % 2]
    }

    /// Transposes each matrix, in every word of the vectors at once.
    #[inline(always)]
    fn transpose(&mut self) {
        for matrix in &mut self.matrices {
            for first in 0..8 {
                exchange_among_eight::<V, 8>(matrix, first);
            }
            for first in 0..8 {
                exchange_among_eight::<V, 1>(matrix, first * 8);
            }
        }
    }
}

/// Three of a transposition's six steps, on eight rows that lie `STEP` apart and fit in registers.
#[inline(always)]
fn exchange_among_eight<V: Wide, const STEP: usize>(matrix: &mut [V; 64], first: usize) {
    let mut rows = [lanes::none::<V>(); 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = matrix[first + index * STEP];
    }
    exchange::<V, STEP, 4>(&mut rows);
    exchange::<V, STEP, 2>(&mut rows);
    exchange::<V, STEP, 1>(&mut rows);
    for (index, row) in rows.into_iter().enumerate() {
        matrix[first + index * STEP] = row;
    }
}

/// Swaps the off-diagonal quarters of each square whose side is `2 * APART * STEP`.
#[inline(always)]
fn exchange<V: Wide, const STEP: usize, const APART: usize>(rows: &mut [V; 8]) {
    let bits = (APART * STEP) as u32;
    let low_halves = V::splat(u64::MAX / ((1 << bits) + 1));
    for pair in 0..4 {
        let upper = pair / APART * 2 * APART + pair % APART;
        let difference = (rows[upper].shift_down(bits) ^ rows[upper + APART]) & low_halves;
        rows[upper + APART] = rows[upper + APART] ^ difference;
        rows[upper] = rows[upper] ^ difference.shift_up(bits);
    }
}
