//! Random full grids of any shape, made without search.
//!
//! Shuffling a patterned grid leaves its algebraic structure, which solvers can exploit. Cycle
//! switches destroy it: two lines of one band or stack exchange their digits along one cycle.

use crate::{Grid, Puzzle, Rng, Shape, Symmetry};

/// Rounds of switching. Each changes about half the cells, once by rows and once by columns.
const ROUNDS: usize = 40;

/// A random full grid.
pub fn random_grid(shape: Shape, rng: &mut Rng) -> Grid {
    let side = shape.side();
    let height = shape.box_height();
    let width = shape.box_width();
    let pattern =
        |cell: usize| (cell / side % height * width + cell / side / height + cell) % side + 1;
    let mut cells: Vec<u8> = (0..shape.cell_count()).map(|cell| pattern(cell) as u8).collect();
    for _ in 0..ROUNDS {
        for (group_size, line_step, cell_step) in [(height, side, 1), (width, 1, side)] {
            for line in (0..side).filter(|_| group_size > 1) {
                let partner =
                    line - line % group_size + (line + 1 + rng.below(group_size - 1)) % group_size;
                let starts = [line * line_step, partner * line_step];
                switch_cycle(&mut cells, starts, cell_step, side, rng.below(side));
            }
        }
    }
    let grid = Grid::new(shape, &cells).expect("switching keeps digits in range");
    Symmetry::random(shape, rng).grid(&grid)
}

/// A random grid with a random share `fill` (0 to 1) of its cells kept. It has a solution, and
/// often many.
pub fn random_puzzle(shape: Shape, fill: f64, rng: &mut Rng) -> Puzzle {
    let mut grid = random_grid(shape, rng);
    let kept = (fill * shape.cell_count() as f64).round() as usize;
    for cell in rng.permutation(shape.cell_count()).into_iter().skip(kept) {
        grid.set(cell, 0);
    }
    Puzzle::new(grid)
}

/// Swaps two lines' digits at `from`, then wherever that repeats a digit, until none does.
fn switch_cycle(
    cells: &mut [u8],
    [first, second]: [usize; 2],
    step: usize,
    side: usize,
    from: usize,
) {
    let mut position_in_first = [0u8; 256];
    for position in 0..side {
        position_in_first[usize::from(cells[first + position * step])] = position as u8;
    }
    let mut position = from;
    loop {
        cells.swap(first + position * step, second + position * step);
        position = position_in_first[usize::from(cells[first + position * step])].into();
        if position == from {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Digits, verify};
    use std::collections::HashSet;

    #[test]
    fn grids_of_every_shape_keep_the_rules() {
        for (height, width) in [(1, 5), (2, 2), (2, 3), (3, 2), (3, 3), (3, 5), (7, 7), (15, 15)] {
            let shape = Shape::new(height, width).unwrap();
            let grid = random_grid(shape, &mut Rng::new(5));
            assert_eq!(verify(&Puzzle::new(Grid::empty(shape)), &grid), Ok(()));
        }
    }

    #[test]
    fn no_pattern_is_left() {
        // A shuffled pattern grid has only 25 different sets among its 125 row segments.
        for seed in 0..10 {
            let grid = random_grid(Shape::of_order(5).unwrap(), &mut Rng::new(seed));
            let segments: HashSet<Digits> =
                grid.cells().chunks(5).map(|s| s.iter().copied().collect()).collect();
            assert!(segments.len() > 120, "{} segments", segments.len());
        }
    }

    #[test]
    fn the_share_of_givens_is_exact() {
        let puzzle = random_puzzle(Shape::of_side(10).unwrap(), 0.45, &mut Rng::new(1));
        assert_eq!(puzzle.givens().filled(), 45);
    }
}
