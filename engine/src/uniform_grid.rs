//! Full grids that are all equally likely, from a Markov chain.
//!
//! Cycle switches mix a large grid quickly, but alone they cannot reach every grid. So they
//! alternate with the moves of Jacobson and Matthews (1996), kept to those that leave the boxes
//! whole. Each kind of move is as likely as its inverse, so the chain favours no grid.

use crate::random_grid::{pattern_cells, shuffled, switch_cycles};
use crate::{Grid, Rng, Shape};

const PHASES: usize = 5;
const SWITCHING_ROUNDS: usize = 8;

/// A full grid from a Markov chain under which all are equally likely. The tests hold it against
/// exact counts for small sides, and against the expected number of rectangles for larger ones.
pub fn uniform_grid(shape: Shape, rng: &mut Rng) -> Grid {
    let mut cells = pattern_cells(shape);
    for _ in 0..PHASES {
        let mut square = Square::new(shape, cells);
        for _ in 0..40 + 8 * shape.side() {
            square.step(rng);
        }
        cells = square.digits;
        for _ in 0..SWITCHING_ROUNDS {
            switch_cycles(shape, &mut cells, rng);
        }
    }
    shuffled(shape, &cells, rng)
}

/// A grid as a cube of row, column and digit, with one entry of 1 on each line of it.
struct Square {
    shape: Shape,
    /// By row and column.
    digits: Vec<u8>,
    /// By row and digit.
    columns: Vec<u8>,
    /// By column and digit.
    rows: Vec<u8>,
}

/// A row, a column and a digit, all from 0.
type Entry = [usize; 3];

impl Square {
    fn new(shape: Shape, digits: Vec<u8>) -> Square {
        let side = shape.side();
        let mut columns = vec![0; digits.len()];
        let mut rows = vec![0; digits.len()];
        for (row, line) in digits.chunks(side).enumerate() {
            for (column, &digit) in line.iter().enumerate() {
                columns[row * side + usize::from(digit) - 1] = column as u8;
                rows[column * side + usize::from(digit) - 1] = row as u8;
            }
        }
        Square { shape, digits, columns, rows }
    }

    /// The row, the column and the digit of the 1s on the three lines through an entry.
    fn ones_through(&self, [row, column, digit]: Entry) -> Entry {
        let side = self.shape.side();
        [
            self.rows[column * side + digit].into(),
            self.columns[row * side + digit].into(),
            usize::from(self.digits[row * side + column]) - 1,
        ]
    }

    fn set_ones_through(&mut self, [row, column, digit]: Entry, ones: Entry) {
        let side = self.shape.side();
        self.rows[column * side + digit] = ones[0] as u8;
        self.columns[row * side + digit] = ones[1] as u8;
        self.digits[row * side + column] = ones[2] as u8 + 1;
    }

    /// A move between two corners leaves the boxes whole if they share a band or a stack.
    fn keeps_boxes(&self, first: Entry, second: Entry) -> bool {
        let height = self.shape.box_height();
        let width = self.shape.box_width();
        first[0] / height == second[0] / height || first[1] / width == second[1] / width
    }

    /// Goes from a proper grid to the next, through any number of improper ones. An improper grid
    /// has one entry of -1, and two 1s on each line through that.
    fn step(&mut self, rng: &mut Rng) {
        let mut near = [(); 3].map(|()| rng.below(self.shape.side()));
        let mut far = self.ones_through(near);
        let mut kept = near;
        if far == near || !self.keeps_boxes(near, far) {
            return;
        }
        loop {
            let displaced = self.ones_through(far);
            self.flip(near, far, kept);
            if displaced == far {
                return self.set_ones_through(far, near);
            }
            let pairs = [displaced, near];
            near = far;
            loop {
                let bits = rng.next_u64();
                let pick = |axis: usize| (bits >> axis & 1) as usize;
                far = [0, 1, 2].map(|axis| pairs[pick(axis)][axis]);
                kept = [0, 1, 2].map(|axis| pairs[1 - pick(axis)][axis]);
                if self.keeps_boxes(near, far) {
                    break;
                }
            }
        }
    }

    /// Adds 1 at `near` and alternately -1 and 1 round the block between the two corners.
    /// The lines through `far` are left to the caller.
    fn flip(&mut self, near: Entry, far: Entry, kept: Entry) {
        let side = self.shape.side();
        let [row, column, digit] = near;
        let [far_row, far_column, far_digit] = far;
        self.set_ones_through(near, kept);
        self.digits[row * side + far_column] = far_digit as u8 + 1;
        self.digits[far_row * side + column] = far_digit as u8 + 1;
        self.columns[row * side + far_digit] = far_column as u8;
        self.columns[far_row * side + digit] = far_column as u8;
        self.rows[column * side + far_digit] = far_row as u8;
        self.rows[far_column * side + digit] = far_row as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, random_grid, verify};
    use std::collections::HashMap;

    type Sampler = fn(Shape, &mut Rng) -> Grid;

    /// Sets of four cells in which two digits can trade places.
    fn rectangles(shape: Shape, cells: &[u8]) -> usize {
        let side = shape.side();
        let pairs = || (0..side).flat_map(|second| (0..second).map(move |first| (first, second)));
        let mut count = 0;
        for (top, bottom) in pairs() {
            let [upper, lower] = [top, bottom].map(|row| &cells[row * side..][..side]);
            let in_one_band = top / shape.box_height() == bottom / shape.box_height();
            let can_trade = |&(left, right): &(usize, usize)| {
                let in_one_stack = || left / shape.box_width() == right / shape.box_width();
                upper[left] == lower[right]
                    && upper[right] == lower[left]
                    && (in_one_band || in_one_stack())
            };
            count += pairs().filter(can_trade).count();
        }
        count
    }

    fn mean_rectangles(sampler: Sampler, shape: Shape, samples: usize) -> f64 {
        let mut rng = Rng::new(1);
        let counts = (0..samples).map(|_| rectangles(shape, sampler(shape, &mut rng).cells()));
        counts.sum::<usize>() as f64 / samples as f64
    }

    /// Visits every grid that starts with these cells.
    fn each_grid(shape: Shape, cells: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
        if cells.len() == shape.cell_count() {
            return visit(cells);
        }
        let peers = shape.houses_of(cells.len()).into_iter().flat_map(|it| shape.house_cells(it));
        let taken: Vec<u8> = peers.filter_map(|peer| cells.get(peer).copied()).collect();
        for digit in (1..=shape.side() as u8).filter(|digit| !taken.contains(digit)) {
            cells.push(digit);
            each_grid(shape, cells, visit);
            cells.pop();
        }
    }

    #[test]
    fn grids_of_every_shape_keep_the_rules() {
        for (height, width) in [(1, 2), (1, 5), (7, 1), (2, 3), (3, 2), (3, 5), (7, 7), (15, 15)] {
            let shape = Shape::new(height, width).unwrap();
            let grid = uniform_grid(shape, &mut Rng::new(5));
            assert_eq!(verify(&Puzzle::new(Grid::empty(shape)), &grid), Ok(()));
        }
    }

    #[test]
    fn every_grid_of_side_four_is_equally_likely() {
        const EACH: usize = 20;
        for (height, width, grids) in [(2, 2, 288), (1, 4, 576)] {
            let shape = Shape::new(height, width).unwrap();
            let mut rng = Rng::new(2);
            let mut counts: HashMap<Grid, f64> = HashMap::new();
            for _ in 0..EACH * grids {
                *counts.entry(uniform_grid(shape, &mut rng)).or_default() += 1.0;
            }
            assert_eq!(counts.len(), grids);
            let squares: f64 = counts.values().map(|count| (count - EACH as f64).powi(2)).sum();
            let deviations = (squares / EACH as f64 - grids as f64) / (2.0 * grids as f64).sqrt();
            assert!(deviations.abs() < 3.0, "chi-squared is {deviations} deviations off");
        }
    }

    #[test]
    fn six_by_six_grids_have_the_true_mean_of_rectangles() {
        let shape = Shape::new(2, 3).unwrap();
        let mut counts = Vec::new();
        each_grid(shape, &mut vec![1, 2, 3, 4, 5, 6], &mut |cells| {
            counts.push(rectangles(shape, cells))
        });
        assert_eq!(counts.len() * 720, 28_200_960);
        let truth = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
        let mean = mean_rectangles(uniform_grid, shape, 6000);
        assert!((mean - truth).abs() < 0.15, "{mean} against {truth}");
        assert!((mean_rectangles(random_grid, shape, 1000) - truth).abs() > 0.5);
    }

    #[test]
    fn a_latin_square_of_prime_side_has_its_rectangles() {
        let shape = Shape::new(1, 31).unwrap();
        let mean = mean_rectangles(uniform_grid, shape, 100);
        assert!((mean - 31.0 * 30.0 / 4.0).abs() < 6.0, "{mean}");
        assert_eq!(mean_rectangles(random_grid, shape, 3), 0.0);
    }
}
