//! Changes of a puzzle that keep its logic: the same solutions, seen another way.

use crate::{Digits, Grid, Puzzle, Rng, Shape};

/// A relabelling of digits, a reordering of lines within and across bands and stacks, and
/// perhaps a transposition.
#[derive(Clone, Debug)]
pub struct Symmetry {
    shape: Shape,
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// Indexed by digit; 0 stays 0.
    labels: Vec<u8>,
    transpose: bool,
}

impl Symmetry {
    /// Any symmetry of the shape, each as likely as the next.
    pub fn random(shape: Shape, rng: &mut Rng) -> Symmetry {
        let rows = shuffled_lines(shape.box_width(), shape.box_height(), rng);
        let columns = shuffled_lines(shape.box_height(), shape.box_width(), rng);
        let mut labels: Vec<u8> = (0..=shape.side() as u8).collect();
        rng.shuffle(&mut labels[1..]);
        let transpose = shape.order().is_some() && rng.below(2) == 1;
        Symmetry { shape, rows, columns, labels, transpose }
    }

    /// The image of a grid.
    ///
    /// # Panics
    /// If the grid has another shape than the symmetry.
    pub fn grid(&self, grid: &Grid) -> Grid {
        assert_eq!(grid.shape(), self.shape);
        let mut image = Grid::empty(self.shape);
        for (cell, source) in self.sources().enumerate() {
            image.set(cell, self.label(grid.cells()[source]));
        }
        image
    }

    /// The image of a puzzle, with its candidates.
    ///
    /// # Panics
    /// If the puzzle has another shape than the symmetry.
    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        if !puzzle.has_candidates() {
            return Puzzle::new(self.grid(puzzle.givens()));
        }
        assert_eq!(puzzle.shape(), self.shape);
        let relabelled =
            |source| puzzle.allowed(source).iter().map(|digit| self.label(digit)).collect();
        let candidates: Vec<Digits> = self.sources().map(relabelled).collect();
        Puzzle::from_candidates(self.shape, candidates)
            .expect("a symmetry keeps cells and digits in range")
    }

    fn label(&self, digit: u8) -> u8 {
        self.labels[usize::from(digit)]
    }

    /// For each cell of the image, the cell that it comes from.
    fn sources(&self) -> impl Iterator<Item = usize> + '_ {
        let side = self.shape.side();
        let (row_step, column_step) = if self.transpose { (1, side) } else { (side, 1) };
        self.rows.iter().flat_map(move |row| {
            self.columns.iter().map(move |column| row * row_step + column * column_step)
        })
    }
}

fn shuffled_lines(groups: usize, group_size: usize, rng: &mut Rng) -> Vec<usize> {
    let mut lines = Vec::with_capacity(groups * group_size);
    for group in rng.permutation(groups) {
        lines.extend(rng.permutation(group_size).into_iter().map(|line| group * group_size + line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{random_grid, verify};

    #[test]
    fn the_image_of_a_solution_solves_the_image_of_its_puzzle() {
        let mut rng = Rng::new(3);
        for side in [4, 6, 9, 12, 16].repeat(8) {
            let shape = Shape::of_side(side).unwrap();
            let grid = random_grid(shape, &mut rng);
            let marks =
                grid.cells().iter().map(|&d| [d, rng.below(side) as u8 + 1].into_iter().collect());
            let puzzle = Puzzle::from_candidates(shape, marks.collect()).unwrap();
            let symmetry = Symmetry::random(shape, &mut rng);
            assert_ne!(symmetry.puzzle(&puzzle), puzzle);
            assert_eq!(verify(&symmetry.puzzle(&puzzle), &symmetry.grid(&grid)), Ok(()));
        }
    }
}
