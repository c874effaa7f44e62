//! Telling a classic Sudoku from a variant, and handing it to the engine.

use super::error::excerpt;
use super::{Error, PadPuzzle, rules};
use dokulab_engine::{Digits, Grid, Puzzle, Shape, verify};

/// The metadata that says the setter's centre marks are the only candidates of their cells.
pub(super) const CANDIDATES_KEY: &str = "dokulabcandidates";

/// The rule that goes with [`CANDIDATES_KEY`].
pub(super) const CANDIDATES_RULE: &str = "A cell with small digits must hold one of them.";

/// One character for each digit of a grid up to 35x35.
pub(super) const LETTERS: &str = "123456789abcdefghijklmnopqrstuvwxyz";

/// A classic Sudoku, and the symbols that it was written in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Classic {
    /// The puzzle, with digits from 1.
    pub puzzle: Puzzle,
    /// The symbol of digit 1, of digit 2 and so on, in lower case.
    pub symbols: Vec<String>,
}

impl Classic {
    /// The digit that a symbol stands for.
    pub fn digit(&self, symbol: &str) -> Option<u8> {
        digit_of(&self.symbols, symbol)
    }
}

impl PadPuzzle {
    /// The puzzle as a classic Sudoku, or [`Error::Variant`] if anything suggests that it is none.
    pub fn classic(&self) -> Result<Classic, Error> {
        let classic = self.assume_classic()?;
        match self.sign_of_a_variant(&classic) {
            Some(sign) => Err(Error::Variant(sign)),
            None => Ok(classic),
        }
    }

    /// The givens and boxes as a classic Sudoku, whatever the drawings and rules say.
    pub fn assume_classic(&self) -> Result<Classic, Error> {
        let variant = |sign: &str| Error::Variant(sign.to_owned());
        let shape = self.box_shape().map_err(variant)?;
        let symbols = self.alphabet().ok_or_else(|| {
            Error::Variant(format!("its digits are not those from 1 to {}", self.rows))
        })?;
        let marks_bind = self.metadata.contains_key(CANDIDATES_KEY);
        let digit = |symbol: &String| digit_of(&symbols, symbol);
        let allowed = self.cells.iter().map(|cell| match &cell.given {
            Some(given) => digit(given).into_iter().collect(),
            None if marks_bind && !cell.centre.is_empty() => {
                cell.centre.iter().filter_map(digit).collect()
            }
            None => Digits::all(shape.side()),
        });
        let puzzle = Puzzle::from_candidates(shape, allowed.collect())
            .map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(Classic { puzzle, symbols })
    }

    fn box_shape(&self) -> Result<Shape, &'static str> {
        const IRREGULAR: &str = "its regions are not the usual boxes";
        if self.rows != self.cols {
            return Err("its grid is not square");
        }
        let mut regions: Vec<Vec<usize>> = self.regions.clone();
        regions.retain(|region| !region.is_empty());
        regions.iter_mut().for_each(|region| region.sort_unstable());
        regions.sort_unstable();
        regions.dedup();
        let first = regions.first().ok_or("it has no boxes")?;
        let width = first.iter().take_while(|&&cell| cell < self.cols).count();
        let shape = Shape::new(self.rows / width.max(1), width).map_err(|_| IRREGULAR)?;
        let mut boxed = PadPuzzle::new(self.rows, self.cols).map_err(|_| IRREGULAR)?;
        boxed.set_boxes(shape);
        if shape.side() == self.rows && boxed.regions == regions {
            Ok(shape)
        } else {
            Err(IRREGULAR)
        }
    }

    /// The first usual alphabet that holds every given and every symbol of the solution.
    fn alphabet(&self) -> Option<Vec<String>> {
        let side = self.rows;
        let numbers = (1..=side).map(|number| number.to_string()).collect();
        let lettered = [LETTERS, &format!("0{LETTERS}"), &LETTERS[9..]]
            .map(|letters| letters.chars().take(side).map(String::from).collect::<Vec<_>>());
        let solution = self.solution().ok().flatten().unwrap_or_default();
        let givens = self.cells.iter().filter_map(|cell| cell.given.as_ref());
        let used = givens.chain(solution.iter().filter(|symbol| *symbol != "?"));
        std::iter::once(numbers)
            .chain(lettered.into_iter().filter(|letters| side > 9 && letters.len() == side))
            .find(|symbols: &Vec<String>| used.clone().all(|s| digit_of(symbols, s).is_some()))
    }

    fn sign_of_a_variant(&self, classic: &Classic) -> Option<String> {
        let marks_bind = self.metadata.contains_key(CANDIDATES_KEY);
        let has_marks = self.cells.iter().any(|cell| {
            cell.given.is_none()
                && (!cell.corner.is_empty() || !marks_bind && !cell.centre.is_empty())
        });
        let signs = [
            (self.fog.is_some(), "it has fog"),
            (!self.cages.is_empty(), "it has cages"),
            (has_marks, "the setter has put pencil marks in it"),
            (self.solution_breaks_rules(classic), "its solution breaks the classic rules"),
        ];
        let shown = signs.iter().find(|(seen, _)| *seen).map(|(_, sign)| (*sign).to_owned());
        shown
            .or_else(|| self.other_feature.clone())
            .or_else(|| {
                self.constraint_in_metadata().map(|name| format!("it has {}", excerpt(name)))
            })
            .or_else(|| {
                let shape = classic.puzzle.shape();
                let text = self.metadata.get("rules")?;
                let text =
                    text.strip_suffix(CANDIDATES_RULE).filter(|_| marks_bind).unwrap_or(text);
                let sides = [shape.box_height(), shape.box_width()];
                let sentence = rules::unusual_sentence(text, shape.side(), sides)?;
                Some(format!("its rules say {}", excerpt(sentence)))
            })
    }

    fn constraint_in_metadata(&self) -> Option<&str> {
        const CONSTRAINTS: [&str; 7] =
            ["anti", "noncons", "norowcol", "bgimage", "fog", "dokulabgroups", "dokulablines"];
        let is_on = |value: &str| !matches!(value.trim(), "" | "false");
        let mut names = self.metadata.iter().filter(|(_, value)| is_on(value));
        let found = names.find(|(name, _)| CONSTRAINTS.iter().any(|stem| name.starts_with(stem)));
        found.map(|(name, _)| name.as_str())
    }

    fn solution_breaks_rules(&self, classic: &Classic) -> bool {
        let solution = self.solution().ok().flatten();
        let digits: Option<Vec<u8>> =
            solution.and_then(|symbols| symbols.iter().map(|s| classic.digit(s)).collect());
        let grid = digits.and_then(|digits| Grid::new(classic.puzzle.shape(), &digits).ok());
        grid.is_some_and(|grid| verify(&classic.puzzle, &grid).is_err())
    }
}

fn digit_of(symbols: &[String], symbol: &str) -> Option<u8> {
    let index = symbols.iter().position(|known| known.eq_ignore_ascii_case(symbol))?;
    u8::try_from(index + 1).ok()
}
