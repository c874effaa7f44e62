//! A grid of digits, full or not.

use crate::{PuzzleError, Shape};
use std::fmt::{self, Write};
use std::str::FromStr;

const CLASSIC_CELLS: usize = Shape::CLASSIC.cell_count();

/// Digits by rows, with 0 for an empty cell. A 9x9 grid needs no allocation.
///
/// As text, a grid of side 9 or less is one character a cell with `.` for empty; a larger one is
/// numbers with spaces between and 0 for empty. Parsing assumes [`Shape::of_side`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Cells);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Cells {
    Classic(Classic),
    Other(Shape, Box<[u8]>),
}

/// The tag of [`Cells`] goes into the spare values of `end`. So the cells start the grid, and
/// copies of it line up with the vectors that wrote them, which keeps those copies quick.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
struct Classic {
    cells: [u8; CLASSIC_CELLS],
    end: bool,
}

impl Cells {
    #[inline]
    fn classic(cells: [u8; CLASSIC_CELLS]) -> Cells {
        Cells::Classic(Classic { cells, end: false })
    }
}

impl Grid {
    /// A grid with no digit.
    #[inline]
    pub fn empty(shape: Shape) -> Grid {
        Grid(match shape {
            Shape::CLASSIC => Cells::classic([0; CLASSIC_CELLS]),
            _ => Cells::Other(shape, vec![0; shape.cell_count()].into()),
        })
    }

    /// A grid of these cells, if their number and values fit the shape.
    #[inline]
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Grid, PuzzleError> {
        if cells.len() != shape.cell_count() {
            return Err(PuzzleError::CellCount {
                expected: shape.cell_count(),
                found: cells.len(),
            });
        }
        let side = shape.side() as u8;
        let highest = cells.iter().fold(0, |highest, &digit| digit.max(highest));
        if highest > side {
            return Err(PuzzleError::Digit { digit: highest.into(), side: shape.side() });
        }
        Ok(Grid(match (shape, cells.try_into()) {
            (Shape::CLASSIC, Ok(cells)) => Cells::classic(cells),
            _ => Cells::Other(shape, cells.into()),
        }))
    }

    /// The shape of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.0 {
            Cells::Classic(_) => Shape::CLASSIC,
            Cells::Other(shape, _) => shape,
        }
    }

    /// The cells by rows.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.0 {
            Cells::Classic(Classic { cells, .. }) => cells,
            Cells::Other(_, cells) => cells,
        }
    }

    /// The cells, if this is a 9x9 grid with 3x3 boxes.
    #[inline]
    pub fn as_classic(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Cells::Classic(Classic { cells, .. }) => Some(cells),
            Cells::Other(..) => None,
        }
    }

    /// Writes a digit, or 0 to empty the cell.
    ///
    /// # Panics
    /// If the cell or the digit is out of range.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        assert!(usize::from(digit) <= self.shape().side(), "digit {digit} is out of range");
        match &mut self.0 {
            Cells::Classic(Classic { cells, .. }) => cells[cell] = digit,
            Cells::Other(_, cells) => cells[cell] = digit,
        }
    }

    /// The number of cells that hold a digit.
    #[inline]
    pub fn filled(&self) -> usize {
        self.cells().iter().filter(|&&digit| digit != 0).count()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compact = self.shape().side() <= 9;
        for (cell, &digit) in self.cells().iter().enumerate() {
            match (compact, digit) {
                (true, 0) => f.write_char('.')?,
                (false, _) if cell > 0 => write!(f, " {digit}")?,
                _ => write!(f, "{digit}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl FromStr for Grid {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Grid, PuzzleError> {
        let cells = crate::puzzle_text::cells_of(text)?;
        let side = cells.len().isqrt();
        if side * side != cells.len() {
            return Err(PuzzleError::NotSquare(cells.len()));
        }
        Grid::new(Shape::of_side(side)?, &cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, random_puzzle};

    #[test]
    fn text_round_trips() {
        for side in [4, 6, 9, 10, 16] {
            let puzzle = random_puzzle(Shape::of_side(side).unwrap(), 0.5, &mut Rng::new(1));
            assert_eq!(puzzle.to_string().parse::<Grid>().as_ref(), Ok(puzzle.givens()));
        }
    }

    #[test]
    fn bad_text_is_refused() {
        assert_eq!("12.".parse::<Grid>(), Err(PuzzleError::NotSquare(3)));
        assert_eq!("é".parse::<Grid>(), Err(PuzzleError::Symbol("é".into())));
        assert_eq!(
            "5...............".parse::<Grid>(),
            Err(PuzzleError::Digit { digit: 5, side: 4 })
        );
    }
}
