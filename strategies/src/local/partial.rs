//! A clash-free partial grid that knows what it is missing.
//!
//! Invariant: every item is either covered by one placed option, or listed once as missing: an
//! empty cell among the holes, a digit among those that its row, column or box lacks.
//! Tables are indexed by whole bytes, so that the walk pays for no bounds checks.

use crate::geometry::Geometry;
use dokulab_engine::{Grid, Puzzle, Shape};

/// The longest side of a box whose lines fit a mask.
pub const MAX_BOX_SIDE: usize = 64;

/// An item holds its place in its list, or from here up a [`Move`], or [`GIVEN`].
const COVERED: u32 = 1 << 24;
const GIVEN: u32 = u32::MAX;

/// The kinds of house are numbered: row, column, box.
pub const ROW: usize = 0;
pub const BOX: usize = 2;

pub type Table<T> = [[T; 256]; 256];

/// A digit in a cell, all counted from 0.
#[derive(Clone, Copy)]
pub struct Move {
    pub row: u8,
    pub column: u8,
    pub block: u8,
    pub digit: u8,
}

impl Move {
    #[inline(always)]
    pub fn with_digit(self, digit: u8) -> Move {
        Move { digit, ..self }
    }

    #[inline(always)]
    pub fn houses(self) -> [usize; 3] {
        [self.row.into(), self.column.into(), self.block.into()]
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        u32::from_le_bytes([self.digit, self.column, self.row, self.block + 1])
    }

    #[inline(always)]
    fn unpack(owner: u32) -> Option<Move> {
        let [digit, column, row, block] = owner.to_le_bytes();
        Some(Move { row, column, block: block.checked_sub(1)?, digit })
    }
}

/// What covers the cell, row, column and box of a move.
#[derive(Clone, Copy)]
pub struct Rivals([u32; 4]);

impl Rivals {
    /// One of them, if there is any. None may be a given.
    #[inline(always)]
    pub fn any(self) -> Option<Move> {
        Move::unpack(self.highest())
    }

    /// Whether one eviction is enough.
    #[inline(always)]
    pub fn at_most_one(self) -> bool {
        let highest = self.highest();
        self.0
            .iter()
            .fold(highest != GIVEN, |lone, &owner| lone & ((owner < COVERED) | (owner == highest)))
    }

    /// The evictions needed, unless a given is in the way.
    pub fn count(self) -> Option<usize> {
        let [_, row, column, block] = self.0;
        let by_line_and_box = block >= COVERED && (block == row || block == column);
        let count =
            self.0.iter().filter(|&&owner| owner >= COVERED).count() - usize::from(by_line_and_box);
        (self.highest() != GIVEN).then_some(count)
    }

    #[inline(always)]
    fn highest(self) -> u32 {
        self.0[0].max(self.0[1]).max(self.0[2].max(self.0[3]))
    }
}

/// The rows, the columns or the boxes.
struct Houses {
    /// By house and digit.
    items: Box<Table<u32>>,
    /// By place and house: the lists are short, so their first places lie together.
    missing: Box<Table<u8>>,
    missing_count: [u8; 256],
}

pub struct Partial {
    pub geometry: Geometry,
    cells: Box<Table<u32>>,
    houses: [Houses; 3],
    /// The empty cells. Their digits mean nothing.
    holes: Vec<Move>,
    /// By band and digit, the rows that lack it; by stack and digit, the columns.
    lacking_rows: Box<Table<u64>>,
    lacking_columns: Box<Table<u64>>,
    /// The cells as they were when last saved, by rows.
    saved: Vec<u32>,
}

/// A table of zeros. The parts that a small grid never touches cost nothing.
pub fn table<T: Copy + Default>() -> Box<Table<T>> {
    let rows = vec![[T::default(); 256]; 256].into_boxed_slice();
    rows.try_into().unwrap_or_else(|_| unreachable!("there are 256 rows"))
}

/// Zeroes the part of a table that a grid of this side uses.
pub fn clear<T: Copy + Default>(table: &mut Table<T>, side: usize) {
    table[..side].iter_mut().for_each(|row| row[..side].fill(T::default()));
}

impl Partial {
    /// Tables with no grid in them yet.
    pub fn unloaded() -> Partial {
        Partial {
            geometry: Geometry::new(Shape::CLASSIC),
            cells: table(),
            houses: [(); 3].map(|()| Houses {
                items: table(),
                missing: table(),
                missing_count: [0; 256],
            }),
            holes: Vec::new(),
            lacking_rows: table(),
            lacking_columns: table(),
            saved: Vec::new(),
        }
    }

    /// The same tables with only the givens of `puzzle` in them, unless those clash.
    pub fn loaded(self, puzzle: &Puzzle) -> Option<Partial> {
        let side = puzzle.shape().side();
        let mut partial = Partial { geometry: Geometry::new(puzzle.shape()), ..self };
        partial.holes.clear();
        partial.saved.clear();
        partial.houses.iter_mut().for_each(|houses| houses.missing_count.fill(0));
        clear(&mut partial.lacking_rows, side);
        clear(&mut partial.lacking_columns, side);
        for (first, second) in
            (0..side as u8).flat_map(|first| (0..side as u8).map(move |second| (first, second)))
        {
            partial.list_hole(partial.locate(first, second, 0));
            partial.houses.iter_mut().for_each(|houses| houses.list(first.into(), second));
            partial.flip_lines(partial.locate(first, first, second));
        }
        for (cell, &digit) in
            puzzle.givens().cells().iter().enumerate().filter(|(_, digit)| **digit != 0)
        {
            let given = partial.locate((cell / side) as u8, (cell % side) as u8, digit - 1);
            partial.rivals(given).count()?;
            partial.cover(given, GIVEN);
        }
        Some(partial)
    }

    #[inline(always)]
    pub fn holes(&self) -> &[Move] {
        &self.holes
    }

    #[inline(always)]
    pub fn locate(&self, row: u8, column: u8, digit: u8) -> Move {
        Move { row, column, block: self.geometry.box_at(row, column), digit }
    }

    #[inline(always)]
    pub fn rivals(&self, step: Move) -> Rivals {
        let [row, column, block] = step.houses();
        let digit = usize::from(step.digit);
        let [rows, columns, boxes] = &self.houses;
        Rivals([
            self.cells[row][column],
            rows.items[row][digit],
            columns.items[column][digit],
            boxes.items[block][digit],
        ])
    }

    /// What covers a move's cell alone.
    #[inline(always)]
    pub fn occupant(&self, step: Move) -> Rivals {
        Rivals([self.cells[usize::from(step.row)][usize::from(step.column)], 0, 0, 0])
    }

    /// The digit in a move's cell, unless it is empty or a given.
    pub fn movable_digit(&self, step: Move) -> Option<u8> {
        let occupant = self.occupant(step);
        occupant.any().filter(|_| occupant.at_most_one()).map(|placed| placed.digit)
    }

    /// The digits that the row, column or box of a hole lacks.
    pub fn missing_digits(
        &self,
        kind: usize,
        hole: Move,
    ) -> impl ExactSizeIterator<Item = u8> + Clone {
        let houses = &self.houses[kind];
        let house = hole.houses()[kind];
        houses.missing[..houses.missing_count[house].into()].iter().map(move |digits| digits[house])
    }

    /// One of [`Partial::missing_digits`].
    #[inline(always)]
    pub fn missing_digit(&self, kind: usize, hole: Move, random: u8) -> u8 {
        let houses = &self.houses[kind];
        let house = hole.houses()[kind];
        houses.missing[(usize::from(random) * usize::from(houses.missing_count[house])) >> 8][house]
    }

    /// A digit that the box of a hole lacks, where a row and a column that lack it cross there.
    /// Only the cell's occupant is in the way of this move.
    #[inline(always)]
    pub fn vacancy(&self, hole: Move, random: [u8; 3]) -> Move {
        let digit = self.missing_digit(BOX, hole, random[0]);
        let band = self.geometry.by_height(hole.row);
        let stack = self.geometry.by_width(hole.column);
        let rows = self.lacking_rows[usize::from(band.group)][usize::from(digit)];
        let columns = self.lacking_columns[usize::from(stack.group)][usize::from(digit)];
        let row = hole.row - band.offset + some_bit(rows, random[1]);
        Move {
            row,
            column: hole.column - stack.offset + some_bit(columns, random[2]),
            digit,
            ..hole
        }
    }

    /// Places a move that has no rivals.
    #[inline(always)]
    pub fn place(&mut self, step: Move) {
        self.cover(step, step.pack());
    }

    #[inline(always)]
    fn cover(&mut self, step: Move, owner: u32) {
        let [row, column, _] = step.houses();
        let place = self.cells[row][column];
        let last = self.holes[self.holes.len() - 1];
        self.holes.swap_remove(place as usize);
        self.cells[usize::from(last.row)][usize::from(last.column)] = place;
        self.cells[row][column] = owner;
        for (houses, house) in self.houses.iter_mut().zip(step.houses()) {
            houses.missing_count[house] -= 1;
            let last = houses.missing[usize::from(houses.missing_count[house])][house];
            houses.hand_over(house, step.digit, last, owner);
        }
        self.flip_lines(step);
    }

    /// Takes a placed option out. If that makes way for a move, the new hole takes the old one's place.
    #[inline(always)]
    pub fn evict(&mut self, step: Move) {
        self.list_hole(step);
        for (houses, house) in self.houses.iter_mut().zip(step.houses()) {
            houses.list(house, step.digit);
        }
        self.flip_lines(step);
    }

    /// Evicts `old` and places `new`, which is in the same cell and has no other rival.
    #[inline(always)]
    pub fn replace(&mut self, old: Move, new: Move) {
        self.cells[usize::from(new.row)][usize::from(new.column)] = new.pack();
        for (houses, house) in self.houses.iter_mut().zip(new.houses()) {
            houses.hand_over(house, new.digit, old.digit, new.pack());
        }
        self.flip_lines(new.with_digit(old.digit));
        self.flip_lines(new);
    }

    #[inline(always)]
    fn list_hole(&mut self, hole: Move) {
        self.cells[usize::from(hole.row)][usize::from(hole.column)] = self.holes.len() as u32;
        self.holes.push(hole);
    }

    #[inline(always)]
    fn flip_lines(&mut self, step: Move) {
        let band = self.geometry.by_height(step.row);
        let stack = self.geometry.by_width(step.column);
        self.lacking_rows[usize::from(band.group)][usize::from(step.digit)] ^= 1 << band.offset;
        self.lacking_columns[usize::from(stack.group)][usize::from(step.digit)] ^=
            1 << stack.offset;
    }

    /// Remembers the grid for [`Partial::restore`].
    pub fn save(&mut self) {
        let side = self.geometry.side;
        self.saved.clear();
        self.cells[..side].iter().for_each(|row| self.saved.extend_from_slice(&row[..side]));
    }

    /// Goes back to the grid that was saved last.
    pub fn restore(&mut self) {
        let side = self.geometry.side;
        let owners = self.cells[..side].iter().flat_map(|row| &row[..side]);
        let changed: Vec<(u32, u32)> = owners
            .copied()
            .zip(self.saved.iter().copied())
            .filter(|(now, then)| now != then)
            .collect();
        changed.iter().filter_map(|&(now, _)| Move::unpack(now)).for_each(|step| self.evict(step));
        changed
            .iter()
            .filter_map(|&(_, then)| Move::unpack(then))
            .for_each(|step| self.place(step));
    }

    /// `givens`, with every digit placed since.
    pub fn grid(&self, givens: &Grid) -> Grid {
        let mut grid = givens.clone();
        let side = self.geometry.side;
        let owners = self.cells[..side].iter().flat_map(|row| &row[..side]);
        for (cell, &owner) in
            owners.enumerate().filter(|(_, owner)| (COVERED..GIVEN).contains(owner))
        {
            grid.set(cell, owner as u8 + 1);
        }
        grid
    }
}

impl Houses {
    #[inline(always)]
    fn list(&mut self, house: usize, digit: u8) {
        let place = self.missing_count[house];
        self.missing_count[house] += 1;
        self.missing[usize::from(place)][house] = digit;
        self.items[house][usize::from(digit)] = place.into();
    }

    /// Covers `digit`, and gives its place in the list to `heir`.
    #[inline(always)]
    fn hand_over(&mut self, house: usize, digit: u8, heir: u8, owner: u32) {
        let items = &mut self.items[house];
        let place = items[usize::from(digit)] as u8;
        self.missing[usize::from(place)][house] = heir;
        items[usize::from(heir)] = place.into();
        items[usize::from(digit)] = owner;
    }
}

/// The first bit of `mask` from a random place on, cyclically. The mask mostly has just one.
#[inline(always)]
fn some_bit(mask: u64, random: u8) -> u8 {
    let onwards = mask & u64::MAX << (random % 16);
    (if onwards == 0 { mask } else { onwards }).trailing_zeros() as u8
}
