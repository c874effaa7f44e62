//! The search loop, which can be paused and resumed.
//!
//! The first solutions are ruled out by clauses. Later ones would pile up, so from then on the
//! last decision is flipped and the levels up to it are pinned, as in plain backtracking.

use super::clauses::{Clauses, PERMANENT};
use super::decide::Decider;
use super::grid_matrix::GridMatrix;
use super::learn::Learner;
use super::literal::Literal;
use super::locked::Locks;
use super::matrix::{Matrix, drop_aside};
use super::schedule::{FIRST_WORD_LIMIT, Schedule};
use super::trail::{Reason, Trail};
use crate::propagate::candidates::Halt;
use crate::tally::Tally;
use dokulab_engine::{Counters, Grid, Meter, Puzzle};
use std::mem::take;

/// Solutions that are ruled out by a clause.
const BLOCKED_SOLUTIONS: u64 = 16;
const BYTES_PER_OPTION: u64 = 72;

/// Why [`CdclSearch::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The tally is full, or there is no further solution.
    Finished,
    /// The slice is used up. The search can go on.
    Paused,
    /// The meter ran out. The search cannot go on.
    OutOfBudget,
}

pub struct CdclSearch<M: Matrix = GridMatrix> {
    trail: Trail<M>,
    locks: Locks,
    clauses: Clauses,
    learner: Learner,
    decider: Decider,
    schedule: Schedule,
    /// Whether decisions follow the phases from the first restart on.
    pub(super) uses_phases: bool,
    /// How much of the trail the clauses have seen.
    propagated: usize,
    /// For each level that restarts and jumps must leave, whether its decision is a flipped one.
    pinned: Vec<bool>,
    solutions: u64,
    decisions: u64,
    conflicts: u64,
    ended: Option<Progress>,
}

impl CdclSearch {
    /// A search of any puzzle. The smaller its candidate sets, the faster the search.
    pub fn new(puzzle: &Puzzle, seed: u64, meter: &Meter) -> Result<CdclSearch, Halt> {
        CdclSearch::of_matrix(GridMatrix::new(puzzle, meter)?, seed, meter)
    }

    /// About how much memory a search of so many options comes to need.
    pub fn bytes_for(options: u64) -> u64 {
        BYTES_PER_OPTION * options + 4 * (FIRST_WORD_LIMIT as u64).min(1000 * options)
    }

    /// Starts again from the top, trying the digits of `grid` first. It may have holes and clashes.
    pub fn set_phases(&mut self, grid: &Grid, meter: &mut Meter) {
        self.ended = self.ended.or_else(|| self.backtrack(0, meter).err());
        self.decider.set_phases(&self.trail, self.trail.matrix.options_in(grid));
    }
}

impl<M: Matrix> CdclSearch<M> {
    pub(super) fn of_matrix(matrix: M, seed: u64, meter: &Meter) -> Result<CdclSearch<M>, Halt> {
        let trail = Trail::new(matrix, meter)?;
        let options = trail.matrix.option_count();
        Ok(CdclSearch {
            decider: Decider::new(&trail, seed),
            locks: Locks::new(&trail.matrix, meter)?,
            uses_phases: true,
            trail,
            clauses: Clauses::new(options),
            learner: Learner::new(options),
            schedule: Schedule::new(),
            propagated: 0,
            pinned: Vec::new(),
            solutions: 0,
            decisions: 0,
            conflicts: 0,
            ended: None,
        })
    }

    /// Adds the clauses that come with the problem, before the search begins.
    pub(super) fn add_rules(&mut self, rules: impl Iterator<Item = Vec<Literal>>) {
        for rule in rules {
            match rule[..] {
                [] => self.ended = Some(Progress::Finished),
                [only] if self.trail.is_false(only) => self.ended = Some(Progress::Finished),
                [only] if self.trail.is_true(only) => {}
                [only] => self.trail.assign(only, Reason::Decision),
                _ => _ = self.clauses.add(&rule, PERMANENT, 0),
            }
        }
        self.clauses.keep_as_rules();
    }

    /// Searches for about `slice` units of work, and adds each new solution to `tally`.
    /// A unit is one option placed or struck, or as much time spent on clauses.
    pub fn run(
        &mut self,
        tally: &mut Tally<M::Solution>,
        meter: &mut Meter,
        slice: u64,
    ) -> Progress {
        let pause_at = meter.spent().saturating_add(slice);
        while self.ended.is_none() && meter.spent() < pause_at {
            self.ended = self.step(tally, meter).err();
        }
        self.ended.unwrap_or(Progress::Paused)
    }

    pub fn counters(&self) -> Counters {
        let values = [self.decisions, self.conflicts, self.schedule.restarts];
        Counters::new(&["guesses", "conflicts", "restarts"], values)
    }

    /// Drops the search without making the caller wait for a large one's memory to be freed.
    pub fn discard(self) {
        let options = self.trail.matrix.option_count();
        drop_aside(self, options);
    }

    fn step(&mut self, tally: &mut Tally<M::Solution>, meter: &mut Meter) -> Result<(), Progress> {
        if let Some(conflict) = self.propagate(meter)? {
            self.conflicts += 1;
            return self.learn(conflict, meter);
        }
        if self.trail.len() == self.trail.matrix.option_count() {
            return self.record(tally, meter);
        }
        if self.schedule.restart_is_due(self.conflicts) {
            self.schedule.restarted(self.conflicts);
            self.decider.follows_phases |= self.uses_phases;
            if self.schedule.record_has_expired() {
                self.decider.forget_record();
            }
            self.backtrack(0, meter)?;
        }
        if self.schedule.reduction_is_due(&self.clauses) {
            self.clauses.reduce(&mut self.trail, self.conflicts as u32);
            self.schedule.reduced(&self.clauses);
        }
        self.decisions += 1;
        let option = self.decider.pick(&self.trail);
        self.trail.decide(Literal::placed(option));
        Ok(())
    }

    /// Draws every consequence, the cheapest first. Gives the constraint that fails, if any.
    fn propagate(&mut self, meter: &mut Meter) -> Result<Option<Reason>, Progress> {
        let mut charged = self.propagated;
        loop {
            let end = self.trail.len();
            let visits = take(&mut self.clauses.visits) + take(&mut self.locks.visits) / 4;
            spend(meter, (end - charged) as u64 + visits)?;
            charged = end;
            match self.trail.place_a_single() {
                Err(item) => return Ok(Some(Reason::Item(item))),
                Ok(true) => continue,
                Ok(false) if self.propagated < end => {}
                Ok(false) if M::IS_GRID && self.locks.propagate(&mut self.trail) => continue,
                Ok(false) => return Ok(None),
            }
            while self.propagated < end && self.trail.len() == end {
                let falsified = !self.trail.at(self.propagated);
                self.propagated += 1;
                if let Err(address) = self.clauses.propagate(falsified, &mut self.trail) {
                    return Ok(Some(Reason::Clause(address)));
                }
            }
        }
    }

    fn learn(&mut self, conflict: Reason, meter: &mut Meter) -> Result<(), Progress> {
        if self.trail.level() as usize == self.pinned.len() {
            return self.flip(meter);
        }
        let now = self.conflicts as u32;
        self.learner.analyse(conflict, &self.trail, &mut self.clauses, now);
        self.decider.activity.bump(self.learner.involved());
        spend(meter, self.learner.involved().len() as u64 + self.decider.save_phases(&self.trail))?;
        self.backtrack(self.learner.jump_level, meter)?;
        let address = self.clauses.add(&self.learner.clause, self.learner.glue, now);
        self.trail.assign(self.learner.clause[0], Reason::Clause(address));
        Ok(())
    }

    /// Counts the solution on the trail, and moves on from it.
    fn record(
        &mut self,
        tally: &mut Tally<M::Solution>,
        meter: &mut Meter,
    ) -> Result<(), Progress> {
        self.solutions += 1;
        let level = self.trail.level();
        if !tally.record(|| self.trail.matrix.solution(self.trail.placements())) || level == 0 {
            return Err(Progress::Finished);
        }
        if self.solutions > BLOCKED_SOLUTIONS {
            return self.flip(meter);
        }
        let clause: Vec<Literal> =
            (1..=level).rev().map(|level| !self.trail.decision(level)).collect();
        self.backtrack(level - 1, meter)?;
        let address = self.clauses.add(&clause, PERMANENT, 0);
        self.trail.assign(clause[0], Reason::Clause(address));
        Ok(())
    }

    /// Leaves a branch that has no further solution, for the nearest one not yet tried.
    fn flip(&mut self, meter: &mut Meter) -> Result<(), Progress> {
        self.pinned.resize(self.trail.level() as usize, false);
        let kept = self.pinned.iter().rposition(|flipped| !flipped).ok_or(Progress::Finished)?;
        let decision = self.trail.decision(kept as u32 + 1);
        self.pinned.truncate(kept);
        self.backtrack(kept as u32, meter)?;
        self.pinned.push(true);
        self.trail.decide(!decision);
        Ok(())
    }

    /// Goes back to a level, or as near to it as the pinned ones allow.
    fn backtrack(&mut self, level: u32, meter: &mut Meter) -> Result<(), Progress> {
        while self.trail.level() > level.max(self.pinned.len() as u32) {
            let before = self.trail.len();
            self.trail.pop_level(|literal| self.decider.activity.restore(literal.option()));
            self.propagated = self.trail.len();
            self.locks.seen = self.trail.len();
            spend(meter, (before - self.trail.len()) as u64 / 4)?;
        }
        Ok(())
    }
}

#[inline]
fn spend(meter: &mut Meter, work: u64) -> Result<(), Progress> {
    if meter.spend(work) { Ok(()) } else { Err(Progress::OutOfBudget) }
}
