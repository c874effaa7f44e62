//! The options still open, with propagation and undo.
//!
//! Invariant: every item's mask holds exactly its live options, and its size is their number, or
//! [`COVERED`] once one is placed. Whatever changes is on the trail, so going back costs only
//! what going forward did.

use crate::geometry::{Choice, Geometry, Item, Kind};
use dokulab_engine::{Digits, Grid, Meter, Puzzle};

const COVERED: u8 = u8::MAX;

/// The deductions to make.
#[derive(Clone, Copy)]
pub struct Rules {
    pub naked_singles: bool,
    pub hidden_singles: bool,
    pub locked_candidates: bool,
}

impl Rules {
    pub const ALL: Rules =
        Rules { naked_singles: true, hidden_singles: true, locked_candidates: true };
}

/// Why propagation ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Contradiction,
    OutOfBudget,
}

/// A point on the trail to come back to.
#[derive(Clone, Copy)]
pub struct Mark {
    struck: u32,
    placed: u32,
}

pub struct Candidates {
    pub geometry: Geometry,
    rules: Rules,
    /// Words in each item's mask.
    words: usize,
    masks: Vec<u64>,
    sizes: Vec<u8>,
    givens: Grid,
    struck: Vec<Choice>,
    placed: Vec<Choice>,
    /// Items that are down to one option, or to none.
    forced: Vec<Item>,
    /// Items that are down to so few options that they may all lie where a line crosses a box.
    narrow: Vec<Item>,
    narrow_size: u8,
}

impl Candidates {
    /// The state after the givens, with their consequences queued.
    pub fn new(puzzle: &Puzzle, rules: Rules, meter: &Meter) -> Result<Candidates, Halt> {
        Candidates::from_marks(puzzle, &puzzle.pencil_marks(), rules, meter)
    }

    /// The same, for a caller that already has the puzzle's pencil marks.
    pub fn from_marks(
        puzzle: &Puzzle,
        marks: &[Digits],
        rules: Rules,
        meter: &Meter,
    ) -> Result<Candidates, Halt> {
        let shape = puzzle.shape();
        let geometry = Geometry::new(shape);
        let words = shape.side().div_ceil(64);
        let mut state = Candidates {
            rules,
            words,
            masks: vec![0; geometry.item_count() * words],
            sizes: vec![0; geometry.item_count()],
            geometry,
            givens: puzzle.givens().clone(),
            struck: Vec::new(),
            placed: Vec::new(),
            forced: Vec::new(),
            narrow: Vec::new(),
            narrow_size: if rules.locked_candidates {
                shape.box_height().max(shape.box_width()) as u8
            } else {
                1
            },
        };
        for (row, row_marks) in (0..).zip(marks.chunks(shape.side())) {
            if words > 1 && meter.is_exhausted() {
                return Err(Halt::OutOfBudget);
            }
            for (column, digits) in (0..).zip(row_marks) {
                digits
                    .iter()
                    .try_for_each(|digit| state.add(Choice { row, column, digit: digit - 1 }))?;
            }
        }
        for index in 0..state.sizes.len() {
            if state.sizes[index] <= state.narrow_size {
                state.enqueue(state.geometry.item_at(index), state.sizes[index]);
            }
        }
        Ok(state)
    }

    #[inline]
    fn add(&mut self, choice: Choice) -> Result<(), Halt> {
        let is_given = self.givens.cells()[self.geometry.cell(choice)] != 0;
        for (item, slot) in self.geometry.items(choice) {
            let index = self.geometry.index(item);
            if self.sizes[index] == COVERED {
                return Err(Halt::Contradiction);
            } else if is_given {
                self.sizes[index] = COVERED;
            } else {
                self.sizes[index] += 1;
                self.flip(index, slot);
            }
        }
        Ok(())
    }

    #[inline]
    fn flip(&mut self, index: usize, slot: u8) {
        self.masks[index * self.words + usize::from(slot / 64)] ^= 1 << (slot % 64);
    }

    #[inline]
    fn mask(&self, index: usize) -> [u64; 4] {
        let mask = &self.masks[index * self.words..][..self.words];
        std::array::from_fn(|word| mask.get(word).copied().unwrap_or(0))
    }

    /// The slots of an item's live options, as they are now.
    #[inline]
    fn slots(&self, item: Item) -> impl Iterator<Item = u8> + Clone + use<> {
        let mut words = self.mask(self.geometry.index(item));
        let mut word = 0;
        let length = self.words;
        std::iter::from_fn(move || {
            while word < length {
                let bits = &mut words[word % 4];
                if *bits != 0 {
                    let slot = word as u32 * 64 + bits.trailing_zeros();
                    *bits &= *bits - 1;
                    return Some(slot as u8);
                }
                word += 1;
            }
            None
        })
    }

    #[inline]
    fn enqueue(&mut self, item: Item, size: u8) {
        let is_cell = item.kind == Kind::Cell;
        let singles = if is_cell { self.rules.naked_singles } else { self.rules.hidden_singles };
        if (size <= 1 && singles) || (size == 0 && is_cell) {
            self.forced.push(item);
        } else if !is_cell && self.rules.locked_candidates {
            self.narrow.push(item);
        }
    }

    /// Rules out a live option.
    #[inline]
    pub fn strike(&mut self, choice: Choice) {
        self.struck.push(choice);
        for (item, slot) in self.geometry.items(choice) {
            let index = self.geometry.index(item);
            self.flip(index, slot);
            self.sizes[index] -= 1;
            if self.sizes[index] <= self.narrow_size {
                self.enqueue(item, self.sizes[index]);
            }
        }
    }

    /// Takes a live option, and strikes its rivals.
    pub fn place(&mut self, choice: Choice) {
        for (item, own_slot) in self.geometry.items(choice) {
            for slot in self.slots(item).filter(|&slot| slot != own_slot) {
                self.strike(self.geometry.choice(item, slot));
            }
            self.sizes[self.geometry.index(item)] = COVERED;
        }
        self.placed.push(choice);
    }

    /// Applies the rules until nothing changes. A unit of work is one option placed or struck.
    pub fn propagate(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        loop {
            let before = self.struck.len() + self.placed.len();
            if let Some(item) = self.forced.pop() {
                if self.sizes[self.geometry.index(item)] != COVERED {
                    let slot = self.slots(item).next().ok_or(Halt::Contradiction)?;
                    self.place(self.geometry.choice(item, slot));
                }
            } else if let Some(item) = self.narrow.pop() {
                self.lock(item);
            } else {
                return Ok(());
            }
            if !meter.spend((self.struck.len() + self.placed.len() - before) as u64) {
                return Err(Halt::OutOfBudget);
            }
        }
    }

    /// If all options of `item` share another item, strikes that item's other options.
    fn lock(&mut self, item: Item) {
        if self.sizes[self.geometry.index(item)] == COVERED {
            return;
        }
        let mut crossings =
            self.slots(item).map(|slot| self.geometry.items(self.geometry.choice(item, slot)));
        let Some(first) = crossings.next() else { return };
        let mut shared = [Kind::Cell, Kind::Row, Kind::Column, Kind::Box]
            .map(|kind| kind != Kind::Cell && (kind == Kind::Box) != (item.kind == Kind::Box));
        for other in crossings {
            (1..4).for_each(|kind| shared[kind] &= other[kind].0 == first[kind].0);
            if shared == [false; 4] {
                return;
            }
        }
        for (crossing, _) in (1..4).filter(|&kind| shared[kind]).map(|kind| first[kind]) {
            for slot in self.slots(crossing) {
                let choice = self.geometry.choice(crossing, slot);
                if self.geometry.items(choice)[item.kind as usize].0 != item {
                    self.strike(choice);
                }
            }
        }
    }

    /// An option of an item with the fewest, or none if the grid is full. Propagation must be done.
    pub fn branch(&self) -> Option<Choice> {
        let cells = self.geometry.shape.cell_count();
        let sizes = if self.rules.hidden_singles { &self.sizes[..] } else { &self.sizes[..cells] };
        let fewest = sizes.iter().copied().min().filter(|&size| size != COVERED)?;
        let item = self.geometry.item_at(memchr::memchr(fewest, sizes)?);
        self.slots(item).next().map(|slot| self.geometry.choice(item, slot))
    }

    /// The number of live options of each item that is not covered, by [`Geometry::index`].
    pub fn size(&self, index: usize) -> Option<usize> {
        Some(self.sizes[index]).filter(|&size| size != COVERED).map(usize::from)
    }

    /// The digits left in a cell; none if it is filled.
    pub fn digits(&self, cell: usize) -> Digits {
        self.size(cell).map_or(Digits::NONE, |_| Digits::from_words(self.mask(cell)))
    }

    pub fn is_full(&self) -> bool {
        self.sizes[..self.geometry.shape.cell_count()].iter().all(|&size| size == COVERED)
    }

    pub fn mark(&self) -> Mark {
        Mark { struck: self.struck.len() as u32, placed: self.placed.len() as u32 }
    }

    /// Goes back to a mark that was made when propagation was done.
    pub fn undo(&mut self, mark: Mark) {
        self.forced.clear();
        self.narrow.clear();
        for choice in self.placed.drain(mark.placed as usize..) {
            self.geometry
                .items(choice)
                .into_iter()
                .for_each(|(item, _)| self.sizes[self.geometry.index(item)] = 1);
        }
        for position in mark.struck as usize..self.struck.len() {
            for (item, slot) in self.geometry.items(self.struck[position]) {
                let index = self.geometry.index(item);
                self.flip(index, slot);
                self.sizes[index] += 1;
            }
        }
        self.struck.truncate(mark.struck as usize);
    }

    /// The givens and everything placed.
    pub fn grid(&self) -> Grid {
        let mut grid = self.givens.clone();
        self.placed
            .iter()
            .for_each(|&choice| grid.set(self.geometry.cell(choice), choice.digit + 1));
        grid
    }

    /// The puzzle that is left. It has the same solutions.
    pub fn remainder(&self) -> Puzzle {
        let grid = self.grid();
        let digits_of = |(cell, &digit): (usize, &u8)| match digit {
            0 => Digits::from_words(self.mask(cell)),
            _ => Digits::only(digit),
        };
        let candidates = grid.cells().iter().enumerate().map(digits_of).collect();
        Puzzle::from_candidates(grid.shape(), candidates).expect("slots are digits of this shape")
    }
}
