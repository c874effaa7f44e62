//! A puzzle: givens, and perhaps a limit on each cell's candidates.

use crate::{Digits, Grid, Shape};
use std::fmt;
use std::str::FromStr;

/// Why some values do not make a grid or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PuzzleError {
    #[error("boxes of {box_height}x{box_width} are out of range: a box holds 2 to 225 cells")]
    BoxSize { box_height: usize, box_width: usize },
    #[error("no grid has side {0}: a side is a product of two numbers above 1, and at most 225")]
    Side(usize),
    #[error("expected {expected} cells, found {found}")]
    CellCount { expected: usize, found: usize },
    #[error("{0} cells do not make a square grid")]
    NotSquare(usize),
    #[error("{digit} is no digit of a {side}x{side} grid")]
    Digit { digit: usize, side: usize },
    #[error("{0:?} is neither a digit nor an empty cell")]
    Symbol(String),
}

/// What a strategy is asked to solve. Its givens may clash: that is an answer, not an error.
///
/// Its text form is that of its givens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    candidates: Option<Box<[Digits]>>,
}

impl Puzzle {
    /// A puzzle whose empty cells may hold any digit.
    #[inline]
    pub fn new(givens: Grid) -> Puzzle {
        Puzzle { givens, candidates: None }
    }

    /// A puzzle whose cells may hold only their candidates. A cell with one candidate is a given.
    pub fn from_candidates(shape: Shape, candidates: Vec<Digits>) -> Result<Puzzle, PuzzleError> {
        if candidates.len() != shape.cell_count() {
            return Err(PuzzleError::CellCount {
                expected: shape.cell_count(),
                found: candidates.len(),
            });
        }
        let all = Digits::all(shape.side());
        let mut givens = Grid::empty(shape);
        for (cell, digits) in candidates.iter().enumerate() {
            if let Some(digit) = (*digits - all).iter().next() {
                return Err(PuzzleError::Digit { digit: digit.into(), side: shape.side() });
            }
            if let (1, Some(digit)) = (digits.len(), digits.iter().next()) {
                givens.set(cell, digit);
            }
        }
        let restricted = candidates.iter().any(|digits| digits.len() != 1 && *digits != all);
        Ok(Puzzle { givens, candidates: restricted.then(|| candidates.into()) })
    }

    /// The shape of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The digits given at the start.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Whether the puzzle says more than its givens do.
    #[inline]
    pub fn has_candidates(&self) -> bool {
        self.candidates.is_some()
    }

    /// The digits that the puzzle itself allows in a cell, before any deduction.
    #[inline]
    pub fn allowed(&self, cell: usize) -> Digits {
        match (&self.candidates, self.givens.cells()[cell]) {
            (Some(candidates), _) => candidates[cell],
            (None, 0) => Digits::all(self.shape().side()),
            (None, given) => Digits::only(given),
        }
    }

    /// For each cell, its given, or else the allowed digits that no given in its houses takes.
    pub fn pencil_marks(&self) -> Vec<Digits> {
        let shape = self.shape();
        let givens = self.givens.cells();
        let mut taken = vec![Digits::NONE; shape.house_count()];
        for (cell, &digit) in givens.iter().enumerate() {
            shape.houses_of(cell).into_iter().for_each(|house| taken[house].insert(digit));
        }
        let marks_of = |cell: usize| match givens[cell] {
            0 => shape.houses_of(cell).iter().fold(self.allowed(cell), |left, &h| left - taken[h]),
            given => Digits::only(given),
        };
        (0..givens.len()).map(marks_of).collect()
    }

    /// The first two givens that repeat a digit in a house.
    pub fn clash(&self) -> Option<Clash> {
        let shape = self.shape();
        let givens = self.givens.cells();
        let mut taken = vec![Digits::NONE; shape.house_count()];
        for (cell, &digit) in givens.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            for house in shape.houses_of(cell) {
                if taken[house].contains(digit) {
                    let first = shape.house_cells(house).find(|&other| givens[other] == digit)?;
                    return Some(Clash { shape, cells: [first, cell], house, digit });
                }
                taken[house].insert(digit);
            }
        }
        None
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.givens.fmt(f)
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Puzzle, PuzzleError> {
        text.parse().map(Puzzle::new)
    }
}

/// Two cells of one house that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    shape: Shape,
    /// The two cells, in reading order.
    pub cells: [usize; 2],
    /// The house they share.
    pub house: usize,
    /// The digit they repeat.
    pub digit: u8,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells.map(|cell| self.shape.cell_name(cell));
        let house = self.shape.house_name(self.house);
        write!(f, "{first} and {second} both hold {} in {house}", self.digit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clash_names_its_cells() {
        let puzzle: Puzzle = ".1..1...........".parse().unwrap();
        assert_eq!(puzzle.clash().unwrap().to_string(), "r1c2 and r2c1 both hold 1 in box 1");
        assert_eq!("12..34..........".parse::<Puzzle>().unwrap().clash(), None);
    }

    #[test]
    fn candidates_that_add_nothing_make_a_plain_puzzle() {
        let plain: Puzzle = "12..34..........".parse().unwrap();
        let allowed = (0..16).map(|cell| plain.allowed(cell)).collect();
        assert_eq!(Puzzle::from_candidates(plain.shape(), allowed).unwrap(), plain);
        let marked = Puzzle::from_candidates(plain.shape(), plain.pencil_marks()).unwrap();
        assert!(marked.has_candidates());
        assert_eq!(marked.allowed(2), [3, 4].into_iter().collect());
    }
}
