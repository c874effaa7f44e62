//! The geometry of a grid. Cells, rows, columns and boxes count from 0; digits from 1.

use crate::PuzzleError;
use std::fmt;

/// The height and width of a box, which fix everything else about a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Shape {
    /// The longest side a grid can have.
    pub const MAX_SIDE: usize = 225;

    /// The 9x9 grid.
    pub const CLASSIC: Shape = Shape { box_height: 3, box_width: 3 };

    /// Boxes of `box_height` rows by `box_width` columns.
    pub fn new(box_height: usize, box_width: usize) -> Result<Shape, PuzzleError> {
        if !(2..=Self::MAX_SIDE).contains(&box_height.saturating_mul(box_width)) {
            return Err(PuzzleError::BoxSize { box_height, box_width });
        }
        Ok(Shape { box_height: box_height as u8, box_width: box_width as u8 })
    }

    /// Square boxes of `order` by `order`.
    pub fn of_order(order: usize) -> Result<Shape, PuzzleError> {
        Shape::new(order, order)
    }

    /// The usual boxes for a side: as near to square as can be, and wider than high.
    pub fn of_side(side: usize) -> Result<Shape, PuzzleError> {
        let height = (2..=side.min(Self::MAX_SIDE).isqrt()).rev().find(|&h| side.is_multiple_of(h));
        height.and_then(|h| Shape::new(h, side / h).ok()).ok_or(PuzzleError::Side(side))
    }

    /// Rows in a box.
    #[inline]
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// Columns in a box.
    #[inline]
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The side of a box, if boxes are square.
    pub fn order(self) -> Option<usize> {
        (self.box_height == self.box_width).then_some(self.box_height())
    }

    /// Cells in a row, which is also the highest digit.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// Cells in the grid.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The box that holds a cell. Boxes are numbered by rows.
    #[inline]
    pub const fn box_at(self, row: usize, column: usize) -> usize {
        row / self.box_height() * self.box_height() + column / self.box_width()
    }

    /// Houses in the grid: the rows, then the columns, then the boxes.
    #[inline]
    pub const fn house_count(self) -> usize {
        3 * self.side()
    }

    /// The row, column and box of a cell, as house numbers.
    #[inline]
    pub const fn houses_of(self, cell: usize) -> [usize; 3] {
        let side = self.side();
        let row = cell / side;
        let column = cell % side;
        [row, side + column, 2 * side + self.box_at(row, column)]
    }

    /// The cells of a house, in reading order.
    pub fn house_cells(self, house: usize) -> impl Iterator<Item = usize> + Clone {
        let side = self.side();
        let height = self.box_height();
        let width = self.box_width();
        let index = house % side;
        let (first, run) = match house / side {
            0 => (index * side, side),
            1 => (index, 1),
            _ => (index / height * height * side + index % height * width, width),
        };
        (0..side).map(move |position| first + position / run * side + position % run)
    }

    /// A cell as people name it, such as `r1c2`.
    pub fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// A house as people name it, such as `box 3`.
    pub fn house_name(self, house: usize) -> String {
        let kind = ["row", "column", "box"][house / self.side()];
        format!("{kind} {}", house % self.side() + 1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn houses_and_their_cells_agree() {
        for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 4), (1, 5), (5, 5)] {
            let shape = Shape::new(height, width).unwrap();
            for house in 0..shape.house_count() {
                let members =
                    (0..shape.cell_count()).filter(|&c| shape.houses_of(c).contains(&house));
                assert!(shape.house_cells(house).eq(members), "{shape} house {house}");
            }
        }
    }

    #[test]
    fn sides_get_their_usual_boxes() {
        assert_eq!(Shape::of_side(6), Shape::new(2, 3));
        assert_eq!(Shape::of_side(12), Shape::new(3, 4));
        assert_eq!(Shape::of_side(225), Shape::of_order(15));
        for side in [0, 1, 7, 226, 256, usize::MAX] {
            assert_eq!(Shape::of_side(side), Err(PuzzleError::Side(side)));
        }
    }
}
