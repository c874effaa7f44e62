//! The state of all lanes, and one pass of every rule over it.

use super::lanes;
use crate::simd::vectors::Wide;

/// Nine vectors: the cells of a box, or anything else in three rows of three.
pub type Square<V> = [[V; 3]; 3];

/// For each cell and digit, the lanes that still have that candidate.
#[derive(Clone)]
pub struct Block<V> {
    pub candidates: [[V; 9]; 81],
    /// For each cell, the lanes where it has several candidates.
    pub open: [V; 81],
}

/// What a sweep found, as sets of lanes.
#[derive(Clone, Copy)]
pub struct Outcome<V> {
    /// No contradiction showed.
    pub sound: V,
    /// A cell was solved.
    pub advanced: V,
    /// Some cell is still open. A sound lane that is not, and did not advance, is a solution.
    pub unfinished: V,
}

#[inline(always)]
pub const fn cell_at(band: usize, stack: usize, row: usize, column: usize) -> usize {
    band * 27 + row * 9 + stack * 3 + column
}

impl<V: Wide> Block<V> {
    #[inline(always)]
    pub fn empty() -> Box<Block<V>> {
        Box::new(Block { candidates: [[lanes::none(); 9]; 81], open: [lanes::none(); 81] })
    }

    /// Applies every rule once, in every lane.
    #[inline(always)]
    pub fn sweep(&mut self, unplaced: &mut [[V; 9]; 9]) -> Outcome<V> {
        let mut sound = lanes::all();
        let mut columns = [[[lanes::none(); 3]; 3]; 3];
        for digit in 0..9 {
            for band in 0..3 {
                self.pair_rows_with_boxes(digit, band, &mut columns, unplaced);
            }
            for (stack, columns) in columns.iter().enumerate() {
                sound = sound & self.pair_columns_with_boxes(digit, stack, columns, unplaced);
            }
        }
        self.apply_hidden_singles(unplaced, sound)
    }

    /// Applies the naked singles of a digit in a band, then keeps the row triads that lie on a
    /// pairing of its rows with its boxes. Notes, by stack and band, the column triads left,
    /// and by box, where the digit has a single.
    #[inline(always)]
    fn pair_rows_with_boxes(
        &mut self,
        digit: usize,
        band: usize,
        columns: &mut [Square<V>; 3],
        singles: &mut [[V; 9]; 9],
    ) {
        let mut triads = [[lanes::none(); 3]; 3];
        for (stack, triads) in triads.iter_mut().enumerate() {
            let mut square = self.load(digit, band, stack);
            let mut has_single = lanes::none::<V>();
            for index in 0..9 {
                let (row, column) = (index / 3, index % 3);
                has_single = has_single
                    | square[row][column].without(self.open[cell_at(band, stack, row, column)]);
            }
            for index in 0..9 {
                let (row, column) = (index / 3, index % 3);
                square[row][column] = square[row][column]
                    .without(has_single & self.open[cell_at(band, stack, row, column)]);
            }
            (*triads, singles[band * 3 + stack][digit]) = (in_rows(&square), has_single);
            self.store(digit, band, stack, &square);
        }
        for (stack, columns) in columns.iter_mut().enumerate() {
            let (mut square, free) = (self.load(digit, band, stack), left_free(&triads, stack));
            for index in 0..9 {
                square[index / 3][index % 3] = square[index / 3][index % 3] & free[index / 3];
            }
            columns[band] = in_columns(&square);
            self.store(digit, band, stack, &square);
        }
    }

    /// The same pairing in a stack. In place of the note on singles, notes where the digit still
    /// has several places in a box. Returns the lanes where no box lacks it or repeats it.
    #[inline(always)]
    fn pair_columns_with_boxes(
        &mut self,
        digit: usize,
        stack: usize,
        triads: &Square<V>,
        unplaced: &mut [[V; 9]; 9],
    ) -> V {
        let mut sound = lanes::all();
        for band in 0..3 {
            let (mut square, free) = (self.load(digit, band, stack), left_free(triads, band));
            for index in 0..9 {
                square[index / 3][index % 3] = square[index / 3][index % 3] & free[index % 3];
            }
            let rows = in_rows(&square);
            let columns =
                [triads[band][0] & free[0], triads[band][1] & free[1], triads[band][2] & free[2]];
            let several = at_least_two(rows) | at_least_two(columns);
            let has_single = std::mem::replace(&mut unplaced[band * 3 + stack][digit], several);
            sound = sound & (rows[0] | rows[1] | rows[2]).without(has_single & several);
            self.store(digit, band, stack, &square);
        }
        sound
    }

    /// A digit with one place in a box clears the other digits from that cell.
    #[inline(always)]
    fn apply_hidden_singles(&mut self, unplaced: &[[V; 9]; 9], sound: V) -> Outcome<V> {
        let mut outcome = Outcome { sound, advanced: lanes::none(), unfinished: lanes::none() };
        for ((digits, open), block) in
            self.candidates.iter_mut().zip(&mut self.open).zip(BOX_OF_CELL)
        {
            let unplaced = &unplaced[block];
            let mut taken = lanes::none::<V>();
            for digit in 0..9 {
                taken = taken | digits[digit].without(unplaced[digit]);
            }
            let (mut one, mut two) = (lanes::none::<V>(), lanes::none::<V>());
            for digit in 0..9 {
                digits[digit] = digits[digit].without(taken & unplaced[digit]);
                two = two | one & digits[digit];
                one = one | digits[digit];
            }
            outcome.sound = outcome.sound & one.without(taken & two);
            outcome.advanced = outcome.advanced | open.without(two);
            outcome.unfinished = outcome.unfinished | two;
            *open = two;
        }
        outcome
    }

    #[inline(always)]
    fn load(&self, digit: usize, band: usize, stack: usize) -> Square<V> {
        let mut square = [[lanes::none(); 3]; 3];
        for index in 0..9 {
            square[index / 3][index % 3] =
                self.candidates[cell_at(band, stack, index / 3, index % 3)][digit];
        }
        square
    }

    #[inline(always)]
    fn store(&mut self, digit: usize, band: usize, stack: usize, square: &Square<V>) {
        for index in 0..9 {
            self.candidates[cell_at(band, stack, index / 3, index % 3)][digit] =
                square[index / 3][index % 3];
        }
    }
}

const BOX_OF_CELL: [usize; 81] = {
    let mut boxes = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        boxes[cell] = cell / 27 * 3 + cell % 9 / 3;
        cell += 1;
    }
    boxes
};

#[inline(always)]
fn in_rows<V: Wide>([a, b, c]: &Square<V>) -> [V; 3] {
    [a[0] | a[1] | a[2], b[0] | b[1] | b[2], c[0] | c[1] | c[2]]
}

#[inline(always)]
fn in_columns<V: Wide>([a, b, c]: &Square<V>) -> [V; 3] {
    [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
}

#[inline(always)]
fn at_least_two<V: Wide>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

/// Given each box's triads by line: for each line, whether the two boxes other than `own` can
/// take the other two lines.
#[inline(always)]
fn left_free<V: Wide>(triads: &Square<V>, own: usize) -> [V; 3] {
    let (a, b) = (triads[(own + 1) % 3], triads[(own + 2) % 3]);
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}
