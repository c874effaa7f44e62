//! Colour groups and line solutions, which a setter embeds as metadata.
//!
//! Both are lists with `;` between entries and spaces between cells, after an optional `v1;`.

use crate::Error;
use dokulab_formats::sudokupad::PadPuzzle;
use std::collections::BTreeSet;

pub(crate) const GROUPS_KEY: &str = "dokulabgroups";
pub(crate) const LINES_KEY: &str = "dokulablines";

/// A line between the centres of two cells that touch, the lower number first.
pub(crate) type Segment = [usize; 2];

/// The pen shapes that join a cell to a neighbour, with the step in rows and columns.
pub(crate) const LINE_SHAPES: [(u8, [isize; 2]); 4] =
    [(b'1', [0, 1]), (b'2', [1, 0]), (b'd', [-1, 1]), (b'e', [1, 1])];

/// The segment that a pen shape draws from a cell, if it ends in the grid.
pub(crate) fn segment_of(puzzle: &PadPuzzle, cell: usize, shape: u8) -> Option<Segment> {
    let (_, step) = LINE_SHAPES.iter().find(|(known, _)| *known == shape)?;
    let other = neighbour(puzzle, cell, *step)?;
    Some([cell.min(other), cell.max(other)])
}

fn neighbour(puzzle: &PadPuzzle, cell: usize, [down, right]: [isize; 2]) -> Option<usize> {
    let row = (cell / puzzle.cols).checked_add_signed(down)?;
    puzzle.cell_at(row, (cell % puzzle.cols).checked_add_signed(right)?)
}

/// The custom group of each cell, if the setter listed groups.
pub(crate) fn groups(puzzle: &PadPuzzle) -> Result<Option<Vec<Option<u32>>>, Error> {
    let read = |text: &String| {
        let mut group_of = vec![None; puzzle.cells.len()];
        for (entry, group) in entries(text)?.zip(0..) {
            for word in words(entry) {
                for cell in rectangle(puzzle, word)? {
                    if group_of[cell].replace(group).is_some() {
                        return Err(format!("{} is listed twice", puzzle.cell_name(cell)));
                    }
                }
            }
        }
        Ok(group_of)
    };
    let groups = puzzle.metadata.get(GROUPS_KEY).map(read).transpose();
    groups.map_err(|cause| Error::invalid(format!("the puzzle's colour groups: {cause}")))
}

/// The segments of the line solution, if the setter gave one.
pub(crate) fn line_solution(puzzle: &PadPuzzle) -> Result<Option<BTreeSet<Segment>>, Error> {
    let lines = puzzle.metadata.get(LINES_KEY).map(|text| segments(puzzle, text)).transpose();
    lines.map_err(|cause| Error::invalid(format!("the puzzle's line solution: {cause}")))
}

/// The segments of paths. Each step of a path runs straight or diagonally, for any distance.
pub(crate) fn segments(puzzle: &PadPuzzle, paths: &str) -> Result<BTreeSet<Segment>, String> {
    let mut segments = BTreeSet::new();
    for path in entries(paths)? {
        let stops = words(path).flat_map(|word| word.split('-')).map(|name| cell(puzzle, name));
        for leg in stops.collect::<Result<Vec<usize>, _>>()?.windows(2) {
            let [from, to] = [leg[0], leg[1]].map(|c| [c / puzzle.cols, c % puzzle.cols]);
            let [down, right] = [0, 1].map(|axis| to[axis] as isize - from[axis] as isize);
            if down != 0 && right != 0 && down.abs() != right.abs() {
                let [from, to] = [leg[0], leg[1]].map(|cell| puzzle.cell_name(cell));
                return Err(format!("no straight or diagonal line joins {from} to {to}"));
            }
            let mut here = leg[0];
            while here != leg[1] {
                let next =
                    neighbour(puzzle, here, [down.signum(), right.signum()]).unwrap_or(leg[1]);
                segments.insert([here.min(next), here.max(next)]);
                here = next;
            }
        }
    }
    Ok(segments)
}

fn entries(text: &str) -> Result<impl Iterator<Item = &str>, String> {
    let mut entries = text.split([';', '\n']).map(str::trim).filter(|e| !e.is_empty()).peekable();
    match entries.next_if(|first| first.starts_with('v')) {
        None | Some("v1") => Ok(entries),
        Some(other) => Err(format!("its version is {other:.12?}, and this dokulab reads v1")),
    }
}

fn words(entry: &str) -> impl Iterator<Item = &str> {
    entry.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|w| !w.is_empty())
}

pub(crate) fn cell(puzzle: &PadPuzzle, name: &str) -> Result<usize, String> {
    puzzle.cell_named(name).ok_or_else(|| {
        let start: String = name.chars().take(20).collect();
        let last = puzzle.cells.len() - 1;
        format!("{start:?} is no cell; names run from r1c1 to {}", puzzle.cell_name(last))
    })
}

/// The cells of `r1c1`, or of the rectangle `r1c1-r2c3`.
fn rectangle(puzzle: &PadPuzzle, word: &str) -> Result<Vec<usize>, String> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let first = cell(puzzle, first)?;
    let last = cell(puzzle, last)?;
    let cols = puzzle.cols;
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row_cells = |row| between(first % cols, last % cols).map(move |col| row * cols + col);
    Ok(between(first / cols, last / cols).flat_map(row_cells).collect())
}
