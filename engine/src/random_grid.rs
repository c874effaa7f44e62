//! Random full grids of any shape, made without search.
//!
//! Shuffling a patterned grid leaves its algebraic structure, which solvers can exploit. Cycle
//! switches destroy it: two lines of one band or stack exchange their digits along one cycle.

use crate::{Grid, Puzzle, Rng, Shape, Symmetry};

/// Rounds of switching. Each changes about half the cells, once by rows and once by columns.
const ROUNDS: usize = 40;

/// A random full grid, made quickly. Some grids come more often than others, and a Latin square
/// of prime side stays a group table: [`crate::uniform_grid`] has neither fault. Released corpora
/// and seeds depend on this one, so it stays as it is.
pub fn random_grid(shape: Shape, rng: &mut Rng) -> Grid {
    let mut cells = pattern_cells(shape);
    for _ in 0..ROUNDS {
        switch_cycles(shape, &mut cells, rng);
    }
    shuffled(shape, &cells, rng)
}

/// The table of the cyclic group, with its rows, columns and digits shuffled. Many generators make
/// their grids so, and a solver can feed on that.
pub fn patterned_grid(shape: Shape, rng: &mut Rng) -> Grid {
    shuffled(shape, &pattern_cells(shape), rng)
}

/// A [`random_grid`] with a random share `fill` (0 to 1) of its cells kept. It has a solution, and
/// often many.
pub fn random_puzzle(shape: Shape, fill: f64, rng: &mut Rng) -> Puzzle {
    keep_share(random_grid(shape, rng), fill, rng)
}

/// The puzzle whose givens are a random share `fill` (0 to 1) of the cells of a grid.
pub fn keep_share(mut grid: Grid, fill: f64, rng: &mut Rng) -> Puzzle {
    let cells = grid.shape().cell_count();
    let kept = (fill * cells as f64).round() as usize;
    for cell in rng.permutation(cells).into_iter().skip(kept) {
        grid.set(cell, 0);
    }
    Puzzle::new(grid)
}

pub(crate) fn pattern_cells(shape: Shape) -> Vec<u8> {
    let side = shape.side();
    let offset =
        |row: usize| row % shape.box_height() * shape.box_width() + row / shape.box_height();
    (0..shape.cell_count()).map(|cell| ((offset(cell / side) + cell) % side + 1) as u8).collect()
}

pub(crate) fn shuffled(shape: Shape, cells: &[u8], rng: &mut Rng) -> Grid {
    let grid = Grid::new(shape, cells).expect("the digits are in range");
    Symmetry::random(shape, rng).grid(&grid)
}

/// One round: each row and then each column switches a cycle with another of its band or stack.
pub(crate) fn switch_cycles(shape: Shape, cells: &mut [u8], rng: &mut Rng) {
    let side = shape.side();
    for (group_size, line_step, cell_step) in
        [(shape.box_height(), side, 1), (shape.box_width(), 1, side)]
    {
        for line in (0..side).filter(|_| group_size > 1) {
            let partner =
                line - line % group_size + (line + 1 + rng.below(group_size - 1)) % group_size;
            let starts = [line * line_step, partner * line_step];
            switch_cycle(cells, starts, cell_step, side, rng.below(side));
        }
    }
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
