//! The one lossless text form of a puzzle, for stored files and for messages between programs.

use crate::{Digits, Grid, Puzzle, PuzzleError, Shape};

/// A puzzle as three texts, from which it comes back exactly.
///
/// ```
/// use dokulab_engine::{Puzzle, PuzzleText};
///
/// let puzzle: Puzzle = "12..34..........".parse()?;
/// let PuzzleText { boxes, givens, candidates } = PuzzleText::of(&puzzle);
/// assert_eq!([&*boxes, &givens, &candidates], ["2x2", "12..34..........", ""]);
/// assert_eq!(Puzzle::from_text(Shape::from_boxes(&boxes).unwrap(), &givens, &candidates)?, puzzle);
/// # use dokulab_engine::Shape;
/// # Ok::<(), dokulab_engine::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleText {
    /// See [`Shape::boxes`].
    pub boxes: String,
    /// A character a cell up to 9x9, with `.` for none. Above that, numbers with 0 for none.
    pub givens: String,
    /// Each cell's digits with spaces between, and `|` between cells. Empty for a plain puzzle.
    pub candidates: String,
}

impl PuzzleText {
    /// The texts of a puzzle.
    pub fn of(puzzle: &Puzzle) -> PuzzleText {
        let listed = if puzzle.has_candidates() { puzzle.shape().cell_count() } else { 0 };
        let of_cell = |cell| {
            let digits: Vec<String> =
                puzzle.allowed(cell).iter().map(|it| it.to_string()).collect();
            digits.join(" ")
        };
        PuzzleText {
            boxes: puzzle.shape().boxes(),
            givens: puzzle.to_string(),
            candidates: (0..listed).map(of_cell).collect::<Vec<_>>().join("|"),
        }
    }
}

impl Shape {
    /// The rows by the columns of a box, such as `2x3`.
    pub fn boxes(self) -> String {
        format!("{}x{}", self.box_height(), self.box_width())
    }

    /// Undoes [`Shape::boxes`].
    pub fn from_boxes(text: &str) -> Option<Shape> {
        let (height, width) = text.split_once(['x', 'X'])?;
        Shape::new(height.parse().ok()?, width.parse().ok()?).ok()
    }
}

impl Puzzle {
    /// Undoes [`PuzzleText::of`].
    pub fn from_text(shape: Shape, givens: &str, candidates: &str) -> Result<Puzzle, PuzzleError> {
        if candidates.is_empty() {
            return Ok(Puzzle::new(Grid::new(shape, &cells_of(givens)?)?));
        }
        let digits_of = |cell: &str| cell.split_whitespace().map(number).collect();
        let cells: Result<Vec<Digits>, _> = candidates.split('|').map(digits_of).collect();
        Puzzle::from_candidates(shape, cells?)
    }
}

/// The cells in the text of a grid: its words if it has spaces, or else its characters.
pub(crate) fn cells_of(text: &str) -> Result<Vec<u8>, PuzzleError> {
    let text = text.trim();
    if text.contains(' ') {
        text.split_whitespace().map(number).collect()
    } else {
        text.split_inclusive(|_| true).map(number).collect()
    }
}

fn number(symbol: &str) -> Result<u8, PuzzleError> {
    match symbol {
        "." => Ok(0),
        _ => symbol.parse().map_err(|_| PuzzleError::Symbol(symbol.to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, random_puzzle};

    #[test]
    fn every_shape_comes_back_with_its_candidates() {
        for (height, width) in [(1, 2), (2, 3), (3, 2), (3, 3), (5, 2), (4, 4)] {
            let shape = Shape::new(height, width).unwrap();
            let plain = random_puzzle(shape, 0.4, &mut Rng::new(1));
            let marked = Puzzle::from_candidates(shape, plain.pencil_marks()).unwrap();
            for puzzle in [plain, marked] {
                let text = PuzzleText::of(&puzzle);
                let shape = Shape::from_boxes(&text.boxes).unwrap();
                assert_eq!(Puzzle::from_text(shape, &text.givens, &text.candidates), Ok(puzzle));
            }
        }
    }
}
