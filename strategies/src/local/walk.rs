//! The eviction search: place a digit, and take out whatever clashes with it.
//!
//! A *swap* evicts one digit, so the number of holes stays. A *kick* may evict two, and is as rare
//! as the [`Thermostat`] says. Swaps alternate between moving a hole and changing the digit that
//! its box lacks. Each kind undoes only itself, so a hole runs along a chain instead of dithering.

use super::partial::{BOX, Move, Partial, ROW};
use super::thermostat::{Advice, Thermostat};
use super::weights::Weights;
use crate::reduction::Openness;
use dokulab_engine::{Grid, Meter, Puzzle, Rng};
use std::cell::Cell;

/// Visits to holes between two observations of the thermostat.
const BURST: u64 = 256;
/// A visit takes about as long as three units of `cdcl`'s work.
const WORK_OF_BURST: u64 = 3 * BURST;
/// Swaps of each kind that a visit tries.
const CHAIN_LENGTH: usize = 2;

thread_local! {
    /// The tables of the last walk. New ones take longer to make than an easy grid takes to solve.
    static SPARE_TABLES: Cell<Option<(Partial, Weights)>> = const { Cell::new(None) };
}

pub struct Walk {
    puzzle: Puzzle,
    partial: Partial,
    thermostat: Thermostat,
    weights: Weights,
    /// Fitting the weights waits for this visit, so that an easy grid does not pay for it.
    weigh_at: u64,
    rng: Rng,
    pub visits: u64,
    pub kicks: u64,
    pub fewest_holes: usize,
}

impl Walk {
    /// A walk on `puzzle`, unless the givens clash.
    pub fn new(puzzle: Puzzle, openness: Openness, seed: u64) -> Option<Walk> {
        let (partial, weights) =
            SPARE_TABLES.take().unwrap_or_else(|| (Partial::unloaded(), Weights::even()));
        let partial = partial.loaded(&puzzle)?;
        Some(Walk {
            thermostat: Thermostat::new(puzzle.shape().side()),
            weights: weights.cleared(puzzle.shape().side()),
            weigh_at: openness.options.next_multiple_of(BURST),
            rng: Rng::new(seed),
            visits: 0,
            kicks: 0,
            fewest_holes: partial.holes().len(),
            puzzle,
            partial,
        })
    }

    /// Walks for about `slice` units of work, or until no hole is left or the meter runs out.
    pub fn run(&mut self, meter: &mut Meter, slice: u64) -> Option<Grid> {
        let pause_at = meter.spent().saturating_add(slice);
        if self.visits == 0 {
            self.fill_greedily(meter)?;
        }
        while !self.partial.holes().is_empty() {
            if meter.spent() >= pause_at || !meter.spend(WORK_OF_BURST) {
                return None;
            }
            if self.visits == self.weigh_at {
                self.weights.fit(&self.puzzle, &self.partial, meter)?;
            }
            self.burst();
        }
        self.fewest_holes = 0;
        Some(self.partial.grid(self.puzzle.givens()))
    }

    /// Ends the walk, and leaves its tables for the next one on this thread.
    pub fn discard(self) {
        SPARE_TABLES.set(Some((self.partial, self.weights)));
    }

    /// Places the digits of a grid that clash with nothing. The walk must not have begun.
    pub fn start_from(&mut self, grid: &Grid) {
        let side = grid.shape().side();
        for hole in self.partial.holes().to_vec() {
            let digit = grid.cells()[usize::from(hole.row) * side + usize::from(hole.column)];
            let step = digit.checked_sub(1).map(|digit| hole.with_digit(digit));
            if let Some(step) = step.filter(|&step| self.partial.rivals(step).count() == Some(0)) {
                self.partial.place(step);
            }
        }
        self.fewest_holes = self.partial.holes().len();
    }

    pub fn melts(&self) -> u64 {
        self.thermostat.melts
    }

    /// Gives each hole in turn a digit that clashes with nothing, where there is one.
    fn fill_greedily(&mut self, meter: &mut Meter) -> Option<()> {
        let mut holes = self.partial.holes().to_vec();
        holes.sort_unstable_by_key(|hole| (hole.row, hole.column));
        for hole in holes {
            let digits = self.partial.missing_digits(ROW, hole);
            let count = digits.len();
            let first = self.rng.below(digits.len());
            let steps = digits
                .clone()
                .skip(first)
                .chain(digits)
                .take(count)
                .map(|digit| hole.with_digit(digit));
            let free = { steps }.find(|&step| {
                self.partial.rivals(step).count() == Some(0) && self.is_candidate(step)
            });
            free.into_iter().for_each(|step| self.partial.place(step));
            meter.spend(1 + count as u64 / 16).then_some(())?;
        }
        Some(())
    }

    fn burst(&mut self) {
        let kick_chance = self.thermostat.kick_chance();
        self.visits += BURST;
        for _ in 0..BURST {
            let holes = self.partial.holes().len();
            let random = self.rng.next_u64();
            if holes == 0 {
                return;
            }
            let slot = (((random >> 32) * holes as u64) >> 32) as usize;
            if (random as u32) < kick_chance {
                self.kick(slot);
            } else {
                self.follow_chain(slot);
            }
        }
        let holes = self.partial.holes().len();
        self.fewest_holes = self.fewest_holes.min(holes);
        match self.thermostat.observe(holes) {
            Advice::GoOn => {}
            Advice::Save => self.partial.save(),
            Advice::Restore => self.partial.restore(),
        }
    }

    #[inline(always)]
    fn follow_chain(&mut self, slot: usize) {
        let hole = self.partial.holes()[slot];
        let [line, pick, chance, ..] = self.rng.next_u64().to_le_bytes();
        self.try_swap(
            hole.with_digit(self.partial.missing_digit(usize::from(line % 2), hole, pick)),
            chance,
        );
        for _ in 0..CHAIN_LENGTH {
            let [digit, row, column, first_chance, second_chance, ..] =
                self.rng.next_u64().to_le_bytes();
            let Some(&hole) = self.partial.holes().get(slot) else { return };
            let vacancy = self.partial.vacancy(hole, [digit, row, column]);
            let occupant = self.partial.occupant(vacancy);
            let mut lacking = vacancy.digit;
            if occupant.at_most_one() && self.is_candidate(vacancy) {
                let Some(old) = occupant.any() else { return self.partial.place(vacancy) };
                // Naming the old option by the new one's cell lets that cell's weight cancel.
                if self.weights.accept(vacancy, vacancy.with_digit(old.digit), first_chance) {
                    self.partial.replace(old, vacancy);
                    lacking = old.digit;
                }
            }
            self.try_swap(hole.with_digit(lacking), second_chance);
        }
    }

    #[inline(always)]
    fn try_swap(&mut self, step: Move, chance: u8) {
        let rivals = self.partial.rivals(step);
        if rivals.at_most_one() && self.is_candidate(step) {
            match rivals.any() {
                Some(rival) if !self.weights.accept(step, rival, chance) => return,
                Some(rival) => self.partial.evict(rival),
                None => {}
            }
            self.partial.place(step);
        }
    }

    /// Tries a move that meets a hole or a missing digit, and is likely to have two rivals.
    #[inline(never)]
    fn kick(&mut self, slot: usize) {
        let hole = self.partial.holes()[slot];
        let [kind, first, second, third, ..] = self.rng.next_u64().to_le_bytes();
        let (step, most_rivals) = match kind % 64 {
            // Any digit at all: without it, some grids could not be reached.
            0 => (hole.with_digit(self.rng.below(self.partial.geometry.side) as u8), 3),
            1..=12 => (self.neighbour(self.partial.vacancy(hole, [first, second, third])), 2),
            13..=24 => {
                let neighbour = self.neighbour(hole);
                let Some(digit) = self.partial.movable_digit(neighbour) else { return };
                (hole.with_digit(digit), 2)
            }
            house => (
                hole.with_digit(self.partial.missing_digit(
                    usize::from(house) % (BOX + 1),
                    hole,
                    first,
                )),
                2,
            ),
        };
        if self.partial.rivals(step).count().is_some_and(|count| count <= most_rivals)
            && self.is_candidate(step)
        {
            while let Some(rival) = self.partial.rivals(step).any() {
                self.partial.evict(rival);
            }
            self.partial.place(step);
            self.kicks += 1;
        }
    }

    /// A random cell of the same box, in the same row or the same column.
    fn neighbour(&mut self, cell: Move) -> Move {
        let geometry = &self.partial.geometry;
        let height = geometry.shape.box_height();
        let width = geometry.shape.box_width();
        let pick = self.rng.below(height + width);
        match pick.checked_sub(height) {
            None => {
                Move { row: cell.row - geometry.by_height(cell.row).offset + pick as u8, ..cell }
            }
            Some(offset) => Move {
                column: cell.column - geometry.by_width(cell.column).offset + offset as u8,
                ..cell
            },
        }
    }

    /// Givens show up as rivals, so only a puzzle with candidates of its own needs this.
    #[inline(always)]
    fn is_candidate(&self, step: Move) -> bool {
        let cell = || usize::from(step.row) * self.partial.geometry.side + usize::from(step.column);
        !self.puzzle.has_candidates() || self.puzzle.allowed(cell()).contains(step.digit + 1)
    }
}
