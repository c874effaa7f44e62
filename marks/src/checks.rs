//! The five checks. Each compares an unfinished grid with the solution.

use crate::board::Board;
use crate::grouping::Groups;
use crate::marks::{Marks, Symbol};
use crate::setter::{self, Segment};
use crate::solution::Solution;
use crate::{Colours, Error, Grouping};
use dokulab_formats::sudokupad::Layer;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The colours that SudokuPad's palettes leave transparent.
const TRANSPARENT: [&str; 3] = ["0", "a", "k"];

/// One way in which a grid can be broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// An entered digit differs from the solution.
    Digits,
    /// None of a cell's centre marks is its solution digit.
    Centre,
    /// A region's corner marks for a digit miss the cell where it belongs.
    Corner,
    /// One colour spans two groups, or one group has two colours.
    Colours,
    /// A line between cell centres is not part of the line solution.
    Lines,
}

impl Check {
    /// Every check.
    pub const ALL: &[Check] =
        &[Check::Digits, Check::Centre, Check::Corner, Check::Colours, Check::Lines];

    /// The word used in output.
    pub fn name(self) -> &'static str {
        match self {
            Check::Digits => "digits",
            Check::Centre => "centre",
            Check::Corner => "corner",
            Check::Colours => "colours",
            Check::Lines => "lines",
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Everything about a puzzle that the checks need, worked out once.
pub(crate) struct Checker {
    pub(crate) board: Board,
    pub(crate) solution: Solution,
    /// The regions whose solution repeats no digit.
    regions: Vec<Vec<usize>>,
    groupings: Vec<(Grouping, Groups)>,
    lines: Option<BTreeSet<Segment>>,
}

impl Checker {
    pub(crate) fn new(
        board: Board,
        solution: Solution,
        colours: Option<Colours>,
    ) -> Result<Checker, Error> {
        let puzzle = &board.puzzle;
        let has_no_repeat = |region: &BTreeSet<usize>| {
            let mut seen = BTreeSet::new();
            let mut digits = region.iter().filter_map(|&cell| solution.cells[cell].symbol());
            !region.is_empty() && digits.all(|digit| seen.insert(digit))
        };
        let regions: BTreeSet<BTreeSet<usize>> =
            puzzle.regions.iter().map(|cells| cells.iter().copied().collect()).collect();
        let regions = regions.into_iter().filter(has_no_repeat).map(Vec::from_iter).collect();
        let groupings = colours.map(|colours| colours.candidates(puzzle, &solution)).transpose()?;
        let lines = setter::line_solution(puzzle)?;
        Ok(Checker { board, solution, regions, groupings: groupings.unwrap_or_default(), lines })
    }

    /// Why a check does not apply, if it does not.
    pub(crate) fn reason_to_skip(&self, check: Check) -> Option<&'static str> {
        match check {
            Check::Corner if self.regions.is_empty() => {
                Some("the puzzle has no region without repeats")
            }
            Check::Colours if self.groupings.is_empty() => Some("no grouping was chosen"),
            Check::Lines if self.lines.is_none() => Some("the puzzle has no line solution"),
            _ => None,
        }
    }

    /// The size of one round of checks. Regions may overlap without limit.
    pub(crate) fn cells_visited(&self) -> usize {
        self.board.start.len() + self.regions.iter().map(Vec::len).sum::<usize>()
    }

    /// The number of a test that fails: a region's corner marks, or one of the other checks.
    ///
    /// It starts with `suspect`. What failed before an undo mostly still does, which spares the rest.
    pub(crate) fn failing_test(&self, marks: &[Marks], suspect: usize) -> Option<usize> {
        const WHOLE: [Check; 4] = [Check::Digits, Check::Centre, Check::Colours, Check::Lines];
        let faults = |test: usize| match WHOLE.get(test) {
            Some(&check) => self.faults(check, marks),
            None => self.corner_faults(&self.regions[test - WHOLE.len()], marks),
        };
        let mut tests = (suspect..WHOLE.len() + self.regions.len()).chain(0..suspect);
        tests.find(|&test| !faults(test).is_empty())
    }

    /// The cells that fail a check, in reading order.
    pub(crate) fn faults(&self, check: Check, marks: &[Marks]) -> Vec<usize> {
        let cells = 0..marks.len();
        let mut faults: Vec<usize> = match check {
            Check::Digits => cells.filter(|&cell| self.has_wrong_digit(cell, marks)).collect(),
            Check::Centre => cells.filter(|&cell| self.lacks_centre_mark(cell, marks)).collect(),
            Check::Corner => {
                self.regions.iter().flat_map(|r| self.corner_faults(r, marks)).collect()
            }
            // With several groupings to choose from, the closest is the one that was meant.
            Check::Colours => {
                let faults = self.groupings.iter().map(|(_, groups)| colour_faults(groups, marks));
                faults.min_by_key(Vec::len).unwrap_or_default()
            }
            Check::Lines => self.line_faults(marks),
        };
        faults.sort_unstable();
        faults.dedup();
        faults
    }

    /// The groupings, of those asked for, that the colouring fits.
    pub(crate) fn fitting_groupings(&self, marks: &[Marks]) -> Vec<Grouping> {
        let fitting =
            self.groupings.iter().filter(|(_, groups)| colour_faults(groups, marks).is_empty());
        fitting.map(|(grouping, _)| *grouping).collect()
    }

    fn has_wrong_digit(&self, cell: usize, marks: &[Marks]) -> bool {
        marks[cell].digit().is_some_and(|digit| !self.solution.allows(cell, digit))
            && self.board.is_open(cell, marks)
    }

    fn shows_pencil_marks(&self, cell: usize, marks: &[Marks]) -> bool {
        marks[cell].digit().is_none() && self.board.is_open(cell, marks)
    }

    /// Marks that are just as the setter left them are no claim of the player's.
    fn lacks_centre_mark(&self, cell: usize, marks: &[Marks]) -> bool {
        let centre = &marks[cell][Layer::Centre];
        !centre.is_empty()
            && !centre.iter().any(|&mark| self.solution.allows(cell, mark))
            && self.shows_pencil_marks(cell, marks)
            && *centre != self.board.start[cell][Layer::Centre]
    }

    fn corner_faults(&self, region: &[usize], marks: &[Marks]) -> Vec<usize> {
        let mut marked: Vec<(Symbol, usize)> = Vec::new();
        for &cell in region {
            // The app leaves the other marks of a digit behind when the player places it. They
            // were right, so the mark under the digit still counts for them.
            let counts = |mark: &&Symbol| {
                self.shows_pencil_marks(cell, marks)
                    || marks[cell].digit() == Some(**mark) && self.solution.allows(cell, **mark)
            };
            marked
                .extend(marks[cell][Layer::Corner].iter().filter(counts).map(|&mark| (mark, cell)));
        }
        marked.sort_unstable();
        let is_wrong = |places: &&[(Symbol, usize)]| {
            let by_setter =
                |cell: &&usize| self.board.start[**cell][Layer::Corner].contains(&places[0].0);
            !places.iter().any(|&(mark, cell)| self.solution.allows(cell, mark))
                && !region.iter().filter(by_setter).eq(places.iter().map(|(_, cell)| cell))
        };
        marked
            .chunk_by(|a, b| a.0 == b.0)
            .filter(is_wrong)
            .flatten()
            .map(|(_, cell)| *cell)
            .collect()
    }

    fn line_faults(&self, marks: &[Marks]) -> Vec<usize> {
        let Some(solution) = &self.lines else { return Vec::new() };
        let drawn = marks.iter().enumerate().flat_map(|(cell, marks)| {
            let segment =
                move |mark: &Symbol| setter::segment_of(&self.board.puzzle, cell, mark.initial());
            marks[Layer::Pen].iter().filter_map(segment)
        });
        drawn.filter(|segment| !solution.contains(segment)).flatten().collect()
    }
}

/// The cells of every colour that spans groups, and of every group that mixes colours.
fn colour_faults(groups: &Groups, marks: &[Marks]) -> Vec<usize> {
    let coloured = |cell: usize| match marks[cell][Layer::Colour][..] {
        [colour] if !TRANSPARENT.contains(&colour.as_str()) => Some((cell, colour, groups[cell]?)),
        _ => None,
    };
    let cells: Vec<(usize, Symbol, u32)> = (0..marks.len()).filter_map(coloured).collect();
    // Each holds the one partner seen so far, or none once there have been two.
    let mut group_of: BTreeMap<Symbol, Option<u32>> = BTreeMap::new();
    let mut colour_of: BTreeMap<u32, Option<Symbol>> = BTreeMap::new();
    for &(_, colour, group) in &cells {
        group_of.entry(colour).or_insert(Some(group)).take_if(|known| *known != group);
        colour_of.entry(group).or_insert(Some(colour)).take_if(|known| *known != colour);
    }
    let clashes = |(_, colour, group): &&(usize, Symbol, u32)| {
        group_of[colour].is_none() || colour_of[group].is_none()
    };
    cells.iter().filter(clashes).map(|(cell, ..)| *cell).collect()
}
