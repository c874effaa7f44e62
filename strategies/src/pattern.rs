//! Completes a grid on the guess that it is a shuffled group table.
//!
//! In the table of a group, two rectangles that agree in three corners agree in the fourth: the
//! quadrangle criterion. Reordering rows, columns or digits keeps that. So an empty cell is filled
//! by drawing a rectangle through it, finding a twin, and copying the twin's fourth corner.
//! On any other grid the copies soon clash.

use crate::Entry;
use dokulab_engine::{
    Abilities, Answer, Counters, Grid, Meter, Puzzle, Request, Rng, Shape, Status, Strategy,
};

pub(crate) const NAME: &str = "pattern";

pub(crate) const ENTRY: Entry = Entry::new(
    NAME,
    "Completes shuffled group tables without search; gives up on other grids",
    &[],
    |_| Ok(Box::new(Pattern)),
);

/// Alone, it gives up after so many tries in a row without a gain, for each cell of the grid.
const PATIENCE: u64 = 400;
/// Beside other methods, after so many. That still finds patterns down to a fill of about 10%.
pub(crate) const BRIEF_PATIENCE: u64 = 2;
/// A unit of work.
const TRIES_AT_ONCE: u64 = 4;
/// With fewer empty cells, the copies may all fit by luck.
pub(crate) const FEWEST_TELLING_CELLS: u64 = 20;

struct Pattern;

impl Strategy for Pattern {
    fn abilities(&self) -> Abilities {
        Abilities::INCOMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut meter = request.budget.start();
        let (completed, tries) = complete(puzzle, request.seed, PATIENCE, &mut meter);
        let answer = match completed {
            Some(grid) => noted(Answer::found(grid)),
            None if meter.is_exhausted() => Answer::timed_out(0, None),
            None => Answer::undecided(Status::Stuck),
        };
        answer.with_counters(Counters::new(&["tries"], [tries]))
    }
}

/// Says of an answer that it came from the structure of the grid.
pub(crate) fn noted(answer: Answer) -> Answer {
    answer.with_method(NAME).with_note("completed as a shuffled group table, without search")
}

/// Whether a puzzle can be completed as a shuffled group table. Solvers can feed on that, so such
/// a puzzle is no measure of search. Grids below 9x9 are too small to tell.
pub fn is_patterned(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let mut meter = Request::new(1).budget.start();
    shape.side() >= 9
        && (shape.cell_count() - puzzle.givens().filled()) as u64 >= FEWEST_TELLING_CELLS
        && complete(puzzle, 0, BRIEF_PATIENCE, &mut meter).0.is_some()
}

/// The full grid, if no copy clashed and gains kept coming, and the number of tries.
pub(crate) fn complete(
    puzzle: &Puzzle,
    seed: u64,
    patience: u64,
    meter: &mut Meter,
) -> (Option<Grid>, u64) {
    let mut tries = 0;
    let patience = patience * puzzle.shape().cell_count() as u64;
    let mut fill = || {
        let (mut table, mut holes) = Table::of(puzzle)?;
        let mut rng = Rng::new(seed);
        let mut last_gain = 0;
        while !holes.is_empty() {
            tries += 1;
            if tries - last_gain > patience || !meter.spend(u64::from(tries % TRIES_AT_ONCE == 0)) {
                return None;
            }
            let pick = rng.below(holes.len());
            let [row, column] = holes[pick];
            if let digit @ 1.. = table.copy_for(row, column, rng.next_u64()) {
                let cell = usize::from(row - 1) * puzzle.shape().side() + usize::from(column - 1);
                puzzle.allowed(cell).contains(digit).then_some(())?;
                table.place(row, column, digit)?;
                holes.swap_remove(pick);
                last_gain = tries;
            }
        }
        table.grid()
    };
    (fill(), tries)
}

/// A square array. Rows, columns and digits count from 1, and 0 stands for unknown, so that every
/// look-up through an unknown gives 0 again.
struct Lookup {
    stride: usize,
    values: Vec<u8>,
}

impl Lookup {
    fn new(side: usize) -> Lookup {
        Lookup { stride: side + 1, values: vec![0; (side + 1) * (side + 1)] }
    }

    fn get(&self, first: u8, second: u8) -> u8 {
        self.values[usize::from(first) * self.stride + usize::from(second)]
    }

    fn set(&mut self, first: u8, second: u8, value: u8) {
        self.values[usize::from(first) * self.stride + usize::from(second)] = value;
    }

    /// Uses a row as a list, with its length in place 0.
    fn push(&mut self, list: u8, value: u8) {
        let length = self.get(list, 0) + 1;
        self.set(list, 0, length);
        self.set(list, length, value);
    }

    /// A member of such a list, or 0 if it is empty.
    fn draw(&self, list: u8, random: u16) -> u8 {
        self.get(list, 1 + ((u32::from(random) * u32::from(self.get(list, 0))) >> 16) as u8)
    }
}

struct Table {
    shape: Shape,
    /// By row and column.
    digit: Lookup,
    /// By row and digit.
    column: Lookup,
    /// By column and digit.
    row: Lookup,
    /// By box and digit.
    in_box: Lookup,
    // Drawing only among known cells makes three of a try's seven look-ups certain.
    known_in_row: Lookup,
    known_in_column: Lookup,
    rows_with_digit: Lookup,
}

impl Table {
    /// The givens and the empty cells, unless the givens clash.
    fn of(puzzle: &Puzzle) -> Option<(Table, Vec<[u8; 2]>)> {
        let shape = puzzle.shape();
        let lookup = || Lookup::new(shape.side());
        let mut table = Table {
            shape,
            digit: lookup(),
            column: lookup(),
            row: lookup(),
            in_box: lookup(),
            known_in_row: lookup(),
            known_in_column: lookup(),
            rows_with_digit: lookup(),
        };
        let mut holes = Vec::new();
        for (row, digits) in (1..).zip(puzzle.givens().cells().chunks(shape.side())) {
            for (column, &digit) in (1..).zip(digits) {
                match digit {
                    0 => holes.push([row, column]),
                    _ => table.place(row, column, digit)?,
                }
            }
        }
        Some((table, holes))
    }

    /// Places a digit, unless it clashes.
    fn place(&mut self, row: u8, column: u8, digit: u8) -> Option<()> {
        let block = self.shape.box_at(usize::from(row - 1), usize::from(column - 1)) as u8;
        if self.column.get(row, digit) | self.row.get(column, digit) | self.in_box.get(block, digit)
            != 0
        {
            return None;
        }
        self.digit.set(row, column, digit);
        self.column.set(row, digit, column);
        self.row.set(column, digit, row);
        self.in_box.set(block, digit, 1);
        self.known_in_row.push(row, column);
        self.known_in_column.push(column, row);
        self.rows_with_digit.push(digit, row);
        Some(())
    }

    /// The fourth corner of a twin of a random rectangle through a cell, or 0 if one is unknown.
    fn copy_for(&self, row: u8, column: u8, random: u64) -> u8 {
        let other_row = self.known_in_column.draw(column, random as u16);
        let other_column = self.known_in_row.draw(row, (random >> 16) as u16);
        let opposite = self.digit.get(other_row, other_column);
        let twin_other_row = self.rows_with_digit.draw(opposite, (random >> 32) as u16);
        let twin_other_column = self.column.get(twin_other_row, opposite);
        let twin_column = self.column.get(twin_other_row, self.digit.get(other_row, column));
        let twin_row = self.row.get(twin_other_column, self.digit.get(row, other_column));
        self.digit.get(twin_row, twin_column)
    }

    fn grid(&self) -> Option<Grid> {
        let rows = self.digit.values.chunks(self.digit.stride).skip(1);
        let cells: Vec<u8> = rows.flat_map(|row| &row[1..]).copied().collect();
        Grid::new(self.shape, &cells).ok()
    }
}
