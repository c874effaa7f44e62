//! One deduction.

use crate::{Chain, Er, Technique};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell, from 0 by rows.
    pub cell: usize,
    /// The digit, from 1.
    pub digit: u8,
}

impl Candidate {
    /// From a digit that counts from 0, as on a board.
    #[inline]
    pub(crate) fn at(cell: usize, digit: usize) -> Candidate {
        Candidate { cell, digit: digit as u8 + 1 }
    }

    /// The digit counted from 0.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.digit) - 1
    }
}

/// What a technique saw, and what follows from it. It places a digit or strikes candidates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The technique.
    pub technique: Technique,
    /// The technique's numbered type, as for unique rectangles.
    pub variant: Option<u8>,
    /// The technique's rating, raised for a larger pattern or a longer chain.
    pub rating: Er,
    /// The digit placed.
    pub placed: Option<Candidate>,
    /// The candidates ruled out.
    pub struck: Vec<Candidate>,
    /// The candidates that make the pattern.
    pub pattern: Vec<Candidate>,
    /// Candidates with a second role: fins, a pivot, the other colour, a rectangle's extras.
    pub accents: Vec<Candidate>,
    /// The houses that the pattern lies in, then those that it acts on.
    pub houses: Vec<usize>,
    /// The proof, if the technique follows implications.
    pub chain: Option<Box<Chain>>,
}

impl Step {
    /// The cells of the pattern, ascending.
    pub fn cells(&self) -> Vec<usize> {
        sorted(self.pattern.iter().chain(&self.accents).map(|candidate| candidate.cell))
    }

    /// The digits of the pattern, ascending.
    pub fn digits(&self) -> Vec<u8> {
        sorted(self.pattern.iter().map(|candidate| candidate.digit))
    }

    pub(crate) fn striking(technique: Technique, struck: Vec<Candidate>) -> Step {
        Step {
            technique,
            variant: None,
            rating: technique.rating(),
            placed: None,
            struck,
            pattern: Vec::new(),
            accents: Vec::new(),
            houses: Vec::new(),
            chain: None,
        }
    }

    pub(crate) fn placing(technique: Technique, placed: Candidate) -> Step {
        Step { placed: Some(placed), ..Step::striking(technique, Vec::new()) }
    }

    pub(crate) fn by(self, pattern: Vec<Candidate>) -> Step {
        Step { pattern, ..self }
    }

    pub(crate) fn accenting(self, accents: Vec<Candidate>) -> Step {
        Step { accents, ..self }
    }

    pub(crate) fn within(self, houses: impl IntoIterator<Item = usize>) -> Step {
        Step { houses: houses.into_iter().collect(), ..self }
    }

    pub(crate) fn of_type(self, variant: u8) -> Step {
        Step { variant: Some(variant), ..self }
    }

    pub(crate) fn harder_by(self, tenths: usize) -> Step {
        Step { rating: self.rating.plus(tenths), ..self }
    }

    /// Adds a proof of `size` inferences, whose candidates become the pattern.
    pub(crate) fn proved_by(self, chain: Chain, size: usize) -> Step {
        let pattern = sorted(chain.inferences().flat_map(|inference| inference.candidates()));
        Step { rating: self.rating.lengthened(size), pattern, chain: Some(Box::new(chain)), ..self }
    }
}

/// The distinct items, ascending.
pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
