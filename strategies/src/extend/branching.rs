//! `propagate` with another branching rule.

use crate::geometry::Choice;
use crate::propagate::candidates::{Candidates, Rules};
use crate::propagate::search;
use crate::tally::Tally;
use dokulab_engine::{Abilities, Answer, Digits, Puzzle, Request, Rng, Shape, Status, Strategy};

/// A digit to try in a cell. If that leads nowhere, the digit is struck and the rule is asked again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The cell, counted by rows from 0.
    pub cell: usize,
    /// One of its candidates.
    pub digit: u8,
}

/// A grid on which propagation has stalled. It has an open cell, and no contradiction shows.
pub struct SearchState<'a> {
    candidates: &'a Candidates,
    depth: usize,
}

impl SearchState<'_> {
    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.candidates.geometry.shape
    }

    /// The number of guesses that this state rests on.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The cells that are not filled yet, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.shape().cell_count()).filter(|&cell| self.candidates.size(cell).is_some())
    }

    /// The digits that a cell can still hold; none if it is filled.
    pub fn candidates(&self, cell: usize) -> Digits {
        self.candidates.digits(cell)
    }

    /// The number of cells of a house that can still hold a digit; 0 if it is placed there.
    /// Houses are numbered as by [`Shape::houses_of`].
    pub fn places(&self, house: usize, digit: u8) -> usize {
        let side = self.shape().side();
        self.candidates.size((side + house) * side + usize::from(digit) - 1).unwrap_or(0)
    }

    /// What `propagate` would try: the first option of the first cell or digit with the fewest.
    pub fn usual_guess(&self) -> Guess {
        let choice = self.candidates.branch().expect("a cell is open");
        Guess { cell: self.candidates.geometry.cell(choice), digit: choice.digit + 1 }
    }

    fn choice_of(&self, Guess { cell, digit }: Guess) -> Option<Choice> {
        let side = self.shape().side();
        let is_open = cell < side * side && self.candidates(cell).contains(digit);
        is_open.then(|| Choice {
            row: (cell / side) as u8,
            column: (cell % side) as u8,
            digit: digit - 1,
        })
    }
}

/// The strategy `propagate`, but with `rule` choosing each guess. Its generator is seeded from the
/// request. Whatever it chooses, the search stays complete.
pub fn propagate_with(
    rule: impl FnMut(&SearchState, &mut Rng) -> Guess + Send + 'static,
) -> Box<dyn Strategy> {
    Box::new(WithRule(rule))
}

struct WithRule<R>(R);

impl<R: FnMut(&SearchState, &mut Rng) -> Guess + Send> Strategy for WithRule<R> {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut rng = Rng::new(request.seed);
        let mut bad_guess = None;
        let mut request = request.clone();
        request.budget.cancel = request.budget.cancel.child();
        let answer = search::answer(
            puzzle,
            &request,
            Rules::ALL,
            Tally::new(request.limit),
            |candidates, depth| {
                if candidates.is_full() {
                    return None;
                }
                let state = SearchState { candidates, depth };
                let guess = (self.0)(&state, &mut rng);
                state.choice_of(guess).or_else(|| {
                    bad_guess = Some(guess);
                    request.budget.cancel.cancel();
                    candidates.branch()
                })
            },
        );
        bad_guess.map_or(answer, |guess| {
            Answer::undecided(Status::Error).with_note(format!(
                "the branching rule chose {guess:?}, which is no candidate of an open cell"
            ))
        })
    }
}
