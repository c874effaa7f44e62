//! Choosing the givens of a full grid.

use dokulab_engine::{Budget, Grid, Puzzle, Rng, Status};
use dokulab_techniques::{Position, Solver};

/// A solution, and the orbits of cells that are given.
#[derive(Clone)]
pub struct Draft<'a> {
    solution: Grid,
    givens: Grid,
    /// In a random order.
    orbits: Vec<&'a [usize]>,
}

impl<'a> Draft<'a> {
    /// Gives random orbits until singles can do the rest. That takes one solve, at any size.
    pub fn build(
        solution: Grid,
        orbits: &'a [Vec<usize>],
        rng: &mut Rng,
        budget: &Budget,
    ) -> Option<Draft<'a>> {
        let mut orbits: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
        rng.shuffle(&mut orbits);
        let shape = solution.shape();
        let mut draft = Draft { solution, givens: Grid::empty(shape), orbits };
        // Singles get nowhere with less than this, so the first orbits need no watching.
        let share = (1.0 - 2.4 / (shape.side() as f64).sqrt()).clamp(0.0, 0.65);
        let unwatched = (draft.orbits.len() as f64 * share) as usize;
        (0..unwatched).for_each(|at| draft.give(at));
        let mut position = Position::new(&draft.puzzle());
        let mut singles = Vec::new();
        let mut meter = budget.start();
        let mut next = unwatched;
        while position.open_cells() > 0 {
            meter.spend(shape.side() as u64).then_some(())?;
            position.list_singles(&mut singles);
            singles.iter().for_each(|it| position.place(it.candidate.cell, it.candidate.digit));
            if singles.is_empty() {
                let is_open = |&cell: &usize| !position.candidates(cell).is_empty();
                next += draft.orbits[next..].iter().position(|orbit| orbit.iter().any(is_open))?;
                draft.give(next);
                draft.orbits[next]
                    .iter()
                    .for_each(|&at| position.place(at, draft.givens.cells()[at]));
            }
        }
        Some(draft)
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle::new(self.givens.clone())
    }

    fn is_given(&self, orbit: usize) -> bool {
        self.givens.cells()[self.orbits[orbit][0]] != 0
    }

    fn give(&mut self, orbit: usize) {
        self.orbits[orbit].iter().for_each(|&at| self.givens.set(at, self.solution.cells()[at]));
    }

    /// Takes away each orbit that `can_spare`, which sees the puzzle without it. `None` stops it.
    pub fn dig(
        &mut self,
        mut can_spare: impl FnMut(&Puzzle, &[usize]) -> Option<bool>,
    ) -> Option<()> {
        for orbit in 0..self.orbits.len() {
            if self.is_given(orbit) {
                self.orbits[orbit].iter().for_each(|&cell| self.givens.set(cell, 0));
                if !can_spare(&self.puzzle(), self.orbits[orbit])? {
                    self.give(orbit);
                }
            }
        }
        Some(())
    }

    /// Gives whole orbits back, of about this many cells in all. `None` if that fills the grid.
    pub fn refill(&mut self, cells: usize, rng: &mut Rng) -> Option<()> {
        let mut empty: Vec<usize> =
            (0..self.orbits.len()).filter(|&at| !self.is_given(at)).collect();
        rng.shuffle(&mut empty);
        let mut given = 0;
        while given < cells {
            let orbit = empty.pop()?;
            self.give(orbit);
            given += self.orbits[orbit].len();
        }
        (!empty.is_empty()).then_some(())
    }
}

/// Whether techniques that assume nothing fill `cells`. If they do, a puzzle that had one solution
/// with those cells given still has one. `None` if the budget runs out.
pub fn deduces(
    solver: &mut Solver,
    puzzle: &Puzzle,
    cells: &[usize],
    budget: &Budget,
) -> Option<bool> {
    let mut position = Position::new(puzzle);
    let mut singles = Vec::new();
    while cells.iter().any(|&cell| !position.candidates(cell).is_empty()) {
        position.list_singles(&mut singles);
        singles.iter().for_each(|it| position.place(it.candidate.cell, it.candidate.digit));
        if singles.is_empty() {
            match solver.next_step(&position, budget) {
                Ok(step) => position.apply(&step),
                Err(status) => return (status == Status::Stuck).then_some(false),
            }
        }
    }
    (!budget.cancel.is_cancelled()).then_some(true)
}
