//! The graded corpora: six kinds of puzzle at every order, which tell solvers apart.

use crate::searching;
use dokulab_engine::{Puzzle, Rng, Shape, keep_share, uniform_grid};

/// For orders 3 to 15, a fill in percent at the full end of the band where random grids are hard.
const HARD_FILLS: [u8; 13] = [30, 40, 46, 53, 57, 60, 63, 65, 68, 70, 71, 72, 73];
const LOOSE_FILL: u8 = 20;

/// The kind of puzzle in a graded corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// One solution, which propagation finds.
    Easy,
    /// One solution, which needs real search.
    Unique,
    /// Exactly two solutions, which need real search.
    TwoSolutions,
    /// No solution, which needs real search to show.
    Unsolvable,
    /// A random grid from the hard part of the fill curve.
    Hard,
    /// A random grid with few givens and very many solutions.
    Loose,
}

impl Grade {
    /// Every grade.
    pub const ALL: &[Grade] = &[
        Grade::Easy,
        Grade::Unique,
        Grade::TwoSolutions,
        Grade::Unsolvable,
        Grade::Hard,
        Grade::Loose,
    ];

    /// The word that starts the names of its corpora.
    pub fn name(self) -> &'static str {
        match self {
            Grade::Easy => "easy",
            Grade::Unique => "unique",
            Grade::TwoSolutions => "twofold",
            Grade::Unsolvable => "unsolvable",
            Grade::Hard => "hard",
            Grade::Loose => "loose",
        }
    }

    /// The name of its corpus at an order, such as `hard-7`.
    pub fn corpus_name(self, order: usize) -> String {
        format!("{}-{order}", self.name())
    }

    /// Undoes [`Grade::corpus_name`].
    pub fn of_corpus(name: &str) -> Option<(Grade, usize)> {
        let (word, order) = name.split_once('-')?;
        let grade = Grade::ALL.iter().find(|grade| grade.name() == word)?;
        Some((*grade, order.parse().ok()?))
    }

    pub(crate) fn summary(self, order: usize) -> String {
        let size = format!("{0}x{0}", order * order);
        match (self, self.fill(order)) {
            (Grade::Easy, _) => {
                format!("{size} puzzles with one solution, which propagation finds")
            }
            (Grade::Unique, _) => format!("{size} puzzles with one solution, which needs search"),
            (Grade::TwoSolutions, _) => {
                format!("{size} puzzles with two solutions, which need search")
            }
            (_, Some(fill)) => format!("Uniform {size} grids with {fill}% of their cells kept"),
            (_, None) => format!("{size} puzzles with no solution, which needs search to show"),
        }
    }

    /// The percentage of cells kept, if its puzzles are made that way.
    pub(crate) fn fill(self, order: usize) -> Option<u8> {
        match self {
            Grade::Hard => Some(HARD_FILLS[order - 3]),
            Grade::Loose => Some(LOOSE_FILL),
            _ => None,
        }
    }

    /// The number of solutions of each of its puzzles, where that is known.
    pub(crate) fn solutions(self) -> Option<u64> {
        match self {
            Grade::Easy | Grade::Unique => Some(1),
            Grade::TwoSolutions => Some(2),
            Grade::Unsolvable => Some(0),
            Grade::Hard | Grade::Loose => None,
        }
    }

    pub(crate) fn puzzle(self, order: usize, rng: &mut Rng) -> Puzzle {
        let shape = Shape::of_order(order).expect("built-in orders are in range");
        // Each grade draws from its own stream, so that corpora share no grids.
        let rng = &mut Rng::stream(rng.next_u64(), self as u64);
        match (self, self.fill(order)) {
            (_, Some(fill)) => keep_share(uniform_grid(shape, rng), f64::from(fill) / 100.0, rng),
            (Grade::Easy, _) => searching::easy(shape, rng).0,
            (Grade::Unique, _) => searching::unique(shape, rng).0,
            (Grade::TwoSolutions, _) => searching::with_two_solutions(shape, rng),
            (_, None) => searching::unsolvable(shape, rng),
        }
    }
}
