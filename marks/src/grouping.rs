//! What a player's colours may stand for.

use crate::marks::Symbol;
use crate::solution::Solution;
use crate::{Error, setter};
use dokulab_formats::sudokupad::PadPuzzle;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// A division of the cells into groups, one colour to a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Each digit alone.
    Clones,
    /// Odd and even.
    Parity,
    /// The remainders of division by three.
    Modularity,
    /// The low, middle and high thirds.
    Entropy,
    /// The low half, the middle digit if there is one, and the high half.
    Polarity,
    /// The groups of cells that the setter listed.
    Custom,
}

/// How colours are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colours {
    /// They must fit this grouping.
    By(Grouping),
    /// They must fit at least one of the groupings that the puzzle allows.
    Auto,
}

/// The group of each cell. A cell with none is not checked.
pub(crate) type Groups = Vec<Option<u32>>;

impl Grouping {
    /// Every grouping.
    pub const ALL: &[Grouping] = &[
        Grouping::Clones,
        Grouping::Parity,
        Grouping::Modularity,
        Grouping::Entropy,
        Grouping::Polarity,
        Grouping::Custom,
    ];

    /// The word used in options and output.
    pub fn name(self) -> &'static str {
        match self {
            Grouping::Clones => "clones",
            Grouping::Parity => "parity",
            Grouping::Modularity => "modularity",
            Grouping::Entropy => "entropy",
            Grouping::Polarity => "polarity",
            Grouping::Custom => "custom",
        }
    }

    /// The groups, unless the puzzle does not allow this grouping.
    fn groups(self, puzzle: &PadPuzzle, solution: &Solution) -> Result<Option<Groups>, Error> {
        let of_symbols: BTreeMap<Symbol, u32> = match (self, sorted_digits(puzzle, solution)) {
            (Grouping::Custom, _) => return setter::groups(puzzle),
            (Grouping::Clones, _) => solution.symbols.iter().copied().zip(0..).collect(),
            (_, None) => return Ok(None),
            (_, Some(digits)) => {
                let group =
                    |symbol: &Symbol| Some((*symbol, self.group(symbol.number()?, &digits)));
                solution.symbols.iter().filter_map(group).collect()
            }
        };
        let group = |cell: usize| of_symbols.get(&solution.cells[cell].symbol()?).copied();
        Ok(Some((0..solution.cells.len()).map(group).collect()))
    }

    fn group(self, digit: u32, digits: &[u32]) -> u32 {
        // The low and high groups are of one size, and the middle takes what is left.
        let outer_size = match self {
            Grouping::Parity => return digit % 2,
            Grouping::Modularity => return digit % 3,
            Grouping::Entropy => (digits.len() + 1) / 3,
            _ => digits.len() / 2,
        };
        let rank = digits.partition_point(|&lower| lower < digit);
        u32::from(rank >= outer_size) + u32::from(rank >= digits.len() - outer_size)
    }
}

/// The digits of the puzzle, unless some are letters.
fn sorted_digits(puzzle: &PadPuzzle, solution: &Solution) -> Option<Vec<u32>> {
    let mut digits: Vec<u32> =
        solution.symbols.iter().map(|s| s.number()).collect::<Option<_>>()?;
    digits.sort_unstable();
    // Unchecked cells may hide a digit altogether; then the size of the regions tells.
    let size = puzzle.regions.first().map_or(0, Vec::len) as u32;
    let is_plain = size as usize == puzzle.cols && digits.iter().all(|d| (1..=size).contains(d));
    Some(if is_plain && solution.unchecked() > 0 { (1..=size).collect() } else { digits })
}

impl Colours {
    /// The groupings to try, with their groups.
    pub(crate) fn candidates(
        self,
        puzzle: &PadPuzzle,
        solution: &Solution,
    ) -> Result<Vec<(Grouping, Groups)>, Error> {
        let mut candidates = Vec::new();
        for &grouping in Grouping::ALL {
            if self == Colours::Auto || self == Colours::By(grouping) {
                candidates
                    .extend(grouping.groups(puzzle, solution)?.map(|groups| (grouping, groups)));
            }
        }
        match self {
            _ if !candidates.is_empty() => Ok(candidates),
            Colours::By(Grouping::Custom) => {
                Err(Error::invalid("the setter has embedded no custom colour groups"))
            }
            _ => Err(Error::invalid(
                "the solution has letters, so colours can only be checked as clones or custom",
            )),
        }
    }
}

impl fmt::Display for Grouping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colours {
    type Err = String;

    fn from_str(word: &str) -> Result<Colours, String> {
        let names = || Grouping::ALL.iter().map(|grouping| grouping.name()).collect::<Vec<_>>();
        match Grouping::ALL.iter().find(|grouping| grouping.name() == word) {
            Some(&grouping) => Ok(Colours::By(grouping)),
            None if word == "auto" => Ok(Colours::Auto),
            None => Err(format!("choose a colour grouping from {} and auto", names().join(", "))),
        }
    }
}
