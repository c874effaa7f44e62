//! `sat` with another encoding.

use crate::sat::cnf::Cnf;
use crate::sat::solving;
use crate::tally::Tally;
use dokulab_encoders::cnf::Size;
use dokulab_engine::{Abilities, Answer, Grid, Puzzle, Request, Shape, Status, Strategy};
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Instant;

/// A formula that is being written. A literal is a variable's number, or its negative for "not".
pub struct Clauses {
    shape: Shape,
    size: Size,
    /// Each clause in turn, with a 0 after it.
    literals: Vec<i32>,
    unknown_literal: Option<i32>,
}

impl Clauses {
    /// The variable that is true if a cell, counted by rows from 0, holds a digit.
    pub fn holds(&self, cell: usize, digit: u8) -> i32 {
        (cell * self.shape.side() + usize::from(digit)) as i32
    }

    /// A further variable, whose meaning is up to the encoding.
    pub fn new_variable(&mut self) -> i32 {
        self.size.variables += 1;
        self.size.variables as i32
    }

    /// Says that at least one of these literals is true.
    pub fn add(&mut self, clause: &[i32]) {
        let known = 1..=self.size.variables;
        let unknown = clause.iter().find(|literal| !known.contains(&literal.unsigned_abs().into()));
        self.unknown_literal = self.unknown_literal.or(unknown.copied());
        self.literals.extend(clause.iter().chain(&[0]));
        self.size.clauses += 1;
        self.size.literals += clause.len() as u64;
    }
}

impl Cnf<Puzzle> for Clauses {
    fn size(&self) -> Size {
        self.size
    }

    fn clauses(&self, mut add: impl FnMut(&[i32]) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut ended = self.literals.split_inclusive(|&literal| literal == 0);
        ended.try_for_each(|clause| add(&clause[..clause.len() - 1]))
    }

    fn decode(&self, is_true: impl Fn(i32) -> bool) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for cell in 0..self.shape.cell_count() {
            let digit =
                (1..=self.shape.side() as u8).find(|&digit| is_true(self.holds(cell, digit)));
            grid.set(cell, digit.unwrap_or(0));
        }
        grid
    }

    fn exclude(&mut self, solution: &Grid) -> &[i32] {
        let cells = solution.cells().iter().enumerate();
        let clause: Vec<i32> = cells.map(|(cell, &digit)| -self.holds(cell, digit)).collect();
        let start = self.literals.len();
        self.add(&clause);
        &self.literals[start..][..clause.len()]
    }
}

/// The strategy `sat`, but on the clauses that `encode` writes. They must say all that the puzzle
/// does, its givens too. Every model is verified. The time limit cannot interrupt `encode` itself.
pub fn sat_with(encode: impl FnMut(&Puzzle, &mut Clauses) + Send + 'static) -> Box<dyn Strategy> {
    Box::new(WithEncoding(encode))
}

struct WithEncoding<E>(E);

impl<E: FnMut(&Puzzle, &mut Clauses) + Send> Strategy for WithEncoding<E> {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let started = Instant::now();
        let meter = RefCell::new(request.budget.start());
        let shape = puzzle.shape();
        let mut size = Size::default();
        size.variables = (shape.cell_count() * shape.side()) as u64;
        let mut clauses = Clauses { shape, size, literals: Vec::new(), unknown_literal: None };
        (self.0)(puzzle, &mut clauses);
        match clauses.unknown_literal {
            Some(literal) => Answer::undecided(Status::Error).with_note(format!(
                "the encoding used the literal {literal}, which is no variable's"
            )),
            None => solving::count(
                &mut clauses,
                puzzle,
                request,
                Tally::new(request.limit),
                &meter,
                started,
            ),
        }
    }
}
