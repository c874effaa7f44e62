//! The partial assignment, and the exactly-one constraints that act on it.
//!
//! A placement strikes its rivals at once, so no item is ever covered twice. Each item keeps the
//! number and the sum of its options that are not struck: when one is left, the sum names it.

use super::literal::Literal;
use super::matrix::{Matrix, Sum, check_budget};
use crate::propagate::candidates::Halt;
use dokulab_engine::Meter;

const OPEN: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// Struck by the placement of this option.
    Rival(u32),
    /// Placed as the last option of this item.
    Item(u32),
    /// Struck as a rival of every option left in this item.
    Locked(u32),
    /// Implied by the clause at this address.
    Clause(u32),
}

impl Reason {
    #[inline]
    fn pack(self) -> u32 {
        match self {
            Reason::Decision => 0,
            Reason::Rival(option) => option << 3 | 1,
            Reason::Item(item) => item << 3 | 2,
            Reason::Locked(item) => item << 3 | 3,
            Reason::Clause(address) => address << 3 | 4,
        }
    }

    #[inline]
    fn unpack(bits: u32) -> Reason {
        match bits & 7 {
            0 => Reason::Decision,
            1 => Reason::Rival(bits >> 3),
            2 => Reason::Item(bits >> 3),
            3 => Reason::Locked(bits >> 3),
            _ => Reason::Clause(bits >> 3),
        }
    }
}

pub struct Trail<M: Matrix> {
    pub matrix: M,
    /// For each option, the values of its two literals.
    values: Vec<[u8; 2]>,
    /// For each assigned option, its level and packed reason.
    causes: Vec<[u32; 2]>,
    /// For each item, the sum of its options that are not struck. A secondary item counts two more,
    /// so that it never seems to be down to its last.
    sums: Vec<M::Sum>,
    /// The first `length` are the true literals, in order.
    literals: Vec<u32>,
    length: usize,
    /// Where each decision is on the trail.
    decisions: Vec<u32>,
    /// From `forced_head` to `forced_end`: items that are down to one option, or to none.
    forced: Vec<u32>,
    forced_head: usize,
    forced_end: usize,
}

impl<M: Matrix> Trail<M> {
    pub fn new(matrix: M, meter: &Meter) -> Result<Trail<M>, Halt> {
        let options = matrix.option_count();
        let items = matrix.item_count();
        let mut sums = Vec::with_capacity(items);
        for item in 0..items as u32 {
            check_budget(item as usize, meter)?;
            let padding: &[u32] =
                if (item as usize) < matrix.primary_count() { &[] } else { &[0, 0] };
            let weights =
                matrix.options(item).iter().chain(padding).map(|&option| M::Sum::of(option));
            sums.push(weights.fold(M::Sum::default(), Sum::plus));
        }
        let mut forced: Vec<u32> =
            (0..items as u32).filter(|&item| sums[item as usize].count() <= 1).collect();
        let forced_end = forced.len();
        // An item enters at one option and again at none, and one spare slot takes idle writes.
        forced.resize(2 * items + 1, 0);
        Ok(Trail {
            matrix,
            values: vec![[OPEN; 2]; options],
            causes: vec![[0; 2]; options],
            sums,
            literals: vec![0; options + 1],
            length: 0,
            decisions: Vec::new(),
            forced,
            forced_head: 0,
            forced_end,
        })
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values.as_flattened()[literal.index()] == TRUE
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values.as_flattened()[literal.index()] == FALSE
    }

    #[inline]
    pub fn is_open(&self, option: u32) -> bool {
        self.values[option as usize][0] == OPEN
    }

    #[inline]
    pub fn level_of(&self, option: u32) -> u32 {
        self.causes[option as usize][0]
    }

    #[inline]
    pub fn reason(&self, option: u32) -> Reason {
        Reason::unpack(self.causes[option as usize][1])
    }

    pub fn set_reason(&mut self, option: u32, reason: Reason) {
        self.causes[option as usize][1] = reason.pack();
    }

    /// How many options of an item are not struck.
    #[inline]
    pub fn size(&self, item: u32) -> u32 {
        self.sums[item as usize].count()
    }

    /// The only option of an item that is not struck.
    #[inline]
    pub fn survivor(&self, item: u32) -> Option<u32> {
        (self.size(item) == 1).then(|| self.sums[item as usize].option())
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn at(&self, position: usize) -> Literal {
        Literal(self.literals[position])
    }

    /// The decision of a level above 0.
    pub fn decision(&self, level: u32) -> Literal {
        self.at(self.decisions[level as usize - 1] as usize)
    }

    /// The length of the trail before its last decision.
    pub fn settled_len(&self) -> usize {
        self.decisions.last().map_or(self.length, |&start| start as usize)
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.length as u32);
        self.assign(literal, Reason::Decision);
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        let option = literal.option();
        let level = self.level();
        let Trail { matrix, values, causes, sums, literals, forced, .. } = self;
        let values = &mut values[..];
        let causes = &mut causes[..];
        let sums = &mut sums[..];
        let literals = &mut literals[..];
        let forced = &mut forced[..];
        let mut first = self.length;
        let mut end = self.length + 1;
        let mut cause = [level, reason.pack()];
        literals[first] = literal.0;
        if literal.is_placement() {
            values[option as usize] = [TRUE, FALSE];
            causes[option as usize] = cause;
            cause[1] = Reason::Rival(option).pack();
            first += 1;
            // Whether a rival is still open is a coin toss, so it is not branched on.
            for &item in matrix.items(option).as_ref() {
                for &rival in matrix.options(item) {
                    literals[end] = Literal::struck(rival).0;
                    end += usize::from(values[rival as usize][0] == OPEN);
                    values[rival as usize] = [FALSE, TRUE];
                }
                values[option as usize] = [TRUE, FALSE];
            }
        } else {
            values[option as usize] = [FALSE, TRUE];
        }
        let mut forced_end = self.forced_end;
        for &struck in &literals[first..end] {
            let struck = Literal(struck).option();
            causes[struck as usize] = cause;
            for &item in matrix.items(struck).as_ref() {
                let sum = sums[item as usize].minus(Sum::of(struck));
                sums[item as usize] = sum;
                forced[forced_end] = item;
                forced_end += usize::from((sum.count() <= 1) & (sum != Sum::of(option)));
            }
        }
        self.length = end;
        self.forced_end = forced_end;
    }

    /// Places the last option of one item that is down to it, and says whether there was such an
    /// item. An item with no option left is the error.
    #[inline]
    pub fn place_a_single(&mut self) -> Result<bool, u32> {
        while self.forced_head < self.forced_end {
            let item = self.forced[self.forced_head];
            self.forced_head += 1;
            let option = self.survivor(item).ok_or(item)?;
            if self.is_open(option) {
                self.assign(Literal::placed(option), Reason::Item(item));
                return Ok(true);
            }
        }
        self.forced_head = 0;
        self.forced_end = 0;
        Ok(false)
    }

    /// Takes back the top level, and tells `undone` each of its literals.
    #[inline]
    pub fn pop_level(&mut self, mut undone: impl FnMut(Literal)) {
        let Some(start) = self.decisions.pop() else { return };
        let values = &mut self.values[..];
        let sums = &mut self.sums[..];
        for &literal in &self.literals[start as usize..self.length] {
            let literal = Literal(literal);
            let option = literal.option();
            values[option as usize] = [OPEN; 2];
            let regained = if literal.is_placement() { M::Sum::default() } else { Sum::of(option) };
            for &item in self.matrix.items(option).as_ref() {
                sums[item as usize] = sums[item as usize].plus(regained);
            }
            undone(literal);
        }
        self.length = start as usize;
        self.forced_head = 0;
        self.forced_end = 0;
    }

    /// The options that are placed.
    pub fn placements(&self) -> impl Iterator<Item = u32> + '_ {
        // In a grid, the cells are fewer to read than the trail.
        let (cells, literals) =
            if M::IS_GRID { (self.matrix.leading_count(), 0) } else { (0, self.length) };
        let survivors = (0..cells as u32).filter_map(|cell| self.survivor(cell));
        let placed = (0..literals)
            .map(|position| self.at(position))
            .filter(|literal| literal.is_placement());
        survivors.filter(|&option| !self.is_open(option)).chain(placed.map(Literal::option))
    }
}
