//! A board as an exact-cover problem: numbered candidates, and the constraints that each is in.
//!
//! A constraint is a cell, or a digit in a house; exactly one of its members is true. Constraints
//! have the same numbers in every graph of one shape, and candidates do not.

use crate::bits::Mask;
use crate::board::SmallBoard;
use crate::geometry::{BOX, COLUMN, ROW};
use crate::{Candidate, Inference, Reason, Step, Technique};

/// A candidate's number.
pub type Id = u16;

/// A constraint's number: the cells, then each house's digits.
pub type Constraint = u16;

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(u16);

impl Literal {
    #[inline]
    pub fn on(id: Id) -> Literal {
        Literal(2 * id + 1)
    }

    #[inline]
    pub fn off(id: Id) -> Literal {
        Literal(2 * id)
    }

    #[inline]
    pub fn id(self) -> Id {
        self.0 / 2
    }

    #[inline]
    pub fn is_on(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn negated(self) -> Literal {
        Literal(self.0 ^ 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Lists stored end to end.
#[derive(Default)]
pub struct Lists<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Lists<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
        self.ends.push(0);
    }

    /// Adds an item to the list being made.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn close(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    #[inline]
    pub fn get(&self, list: u16) -> &[T] {
        let list = usize::from(list);
        &self.items[self.ends[list] as usize..self.ends[list + 1] as usize]
    }
}

/// The members left in a constraint: how many, and the sum of their numbers. With one member left
/// the sum names it.
#[derive(Clone, Copy, Default)]
pub struct Tally(u32);

impl Tally {
    const ONE: u32 = 1 << 24;

    #[inline]
    pub fn without(self, id: Id) -> Tally {
        Tally(self.0 - Tally::ONE - u32::from(id))
    }

    #[inline]
    pub fn last_member(self) -> Option<Id> {
        (self.0 / Tally::ONE == 1).then_some(self.0 as Id)
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub cell: u8,
    /// From 0.
    pub digit: u8,
    /// The cell, then the digit in the box, the row and the column.
    pub constraints: [Constraint; 4],
}

#[derive(Default)]
pub struct Graph {
    side: usize,
    /// In reading order, then by digit.
    pub nodes: Vec<Node>,
    pub members: Lists<Id>,
    pub tallies: Vec<Tally>,
    /// For each candidate, those that it excludes: in its cell, box, row and column.
    pub rivals: Lists<Id>,
    /// The numbers of the candidates by `cell * 16 + digit`.
    ids: Vec<Id>,
}

impl Graph {
    pub fn rebuild(&mut self, board: &SmallBoard) {
        let geometry = &*board.geometry;
        let side = board.side();
        self.side = side;
        self.ids.resize(16 * board.marks.len(), 0);
        self.tallies.clear();
        self.tallies.resize(4 * board.marks.len(), Tally::default());
        self.nodes.clear();
        self.members.clear();
        for (cell, marks) in board.marks.iter().enumerate() {
            for digit in marks.ones() {
                let id = self.nodes.len() as Id;
                let in_house =
                    |kind: usize| (side + geometry.memberships[cell][kind].house()) * side + digit;
                let constraints = [cell, in_house(BOX), in_house(ROW), in_house(COLUMN)];
                constraints.iter().for_each(|&c| self.tallies[c].0 += Tally::ONE + u32::from(id));
                let constraints = constraints.map(|constraint| constraint as Constraint);
                self.nodes.push(Node { cell: cell as u8, digit: digit as u8, constraints });
                self.ids[16 * cell + digit] = id;
                self.members.push(id);
            }
            self.members.close();
        }
        for house in 0..3 * side {
            for digit in 0..side {
                for cell in geometry.cells(house, board.places(house, digit)) {
                    self.members.push(self.ids[16 * cell + digit]);
                }
                self.members.close();
            }
        }
        self.list_rivals();
    }

    fn list_rivals(&mut self) {
        self.rivals.clear();
        for (id, node) in (0..).zip(&self.nodes) {
            let [cell, block, row, column] = node.constraints;
            for constraint in [cell, block] {
                let others = self.members.get(constraint).iter().filter(|&&other| other != id);
                others.for_each(|&other| self.rivals.push(other));
            }
            for line in [row, column] {
                let is_new = |&&other: &&Id| self.nodes[usize::from(other)].constraints[1] != block;
                self.members
                    .get(line)
                    .iter()
                    .filter(is_new)
                    .for_each(|&other| self.rivals.push(other));
            }
            self.rivals.close();
        }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.nodes.len() as Id
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[usize::from(id)]
    }

    /// The number of a candidate that is on the board.
    pub fn id_of(&self, candidate: Candidate) -> Id {
        self.ids[16 * candidate.cell + candidate.index()]
    }

    pub fn candidate(&self, id: Id) -> Candidate {
        Candidate::at(self.node(id).cell.into(), self.node(id).digit.into())
    }

    /// The candidates of the same cell, with this one.
    #[inline]
    pub fn cell_of(&self, id: Id) -> &[Id] {
        self.members.get(self.node(id).constraints[0])
    }

    /// The rivals in other cells.
    #[inline]
    pub fn house_rivals(&self, id: Id) -> &[Id] {
        &self.rivals.get(id)[self.cell_of(id).len() - 1..]
    }

    /// The other member of a constraint that has two.
    #[inline]
    pub fn partner(&self, id: Id, constraint: Constraint) -> Option<Id> {
        self.tallies[usize::from(constraint)].without(id).last_member()
    }

    pub fn house_constraint(&self, house: usize, digit: usize) -> Constraint {
        ((self.side + house) * self.side + digit) as Constraint
    }

    /// The house of a constraint that is not a cell.
    pub fn house_of(&self, constraint: Constraint) -> Option<usize> {
        (usize::from(constraint) / self.side).checked_sub(self.side)
    }

    /// Why the last member of a constraint is true.
    pub fn reason(&self, constraint: Constraint) -> Reason {
        self.house_of(constraint).map_or(Reason::LastDigit, Reason::LastPlace)
    }

    pub fn inference(&self, literal: Literal, reason: Reason) -> Inference {
        Inference::about(self.candidate(literal.id()), literal.is_on(), reason)
    }

    /// The candidates that a literal strikes in its own cell.
    pub fn struck_by(&self, literal: Literal) -> impl Iterator<Item = Id> {
        let cell = self.cell_of(literal.id()).iter().copied();
        cell.filter(move |&id| (id == literal.id()) != literal.is_on())
    }

    /// The step that makes a literal so.
    pub fn step(&self, technique: Technique, literal: Literal) -> Step {
        let candidate = self.candidate(literal.id());
        match literal.is_on() {
            true => Step::placing(technique, candidate),
            false => Step::striking(technique, vec![candidate]),
        }
    }
}
