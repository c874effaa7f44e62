//! Hundreds of searches at once, one in each bit of a vector.
//!
//! ```text
//!                       lane 0   1   2   3  ...  255     (511 with AVX-512)
//!  r1c1 may be 1             1   0   1   1        0
//!  r1c1 may be 2             1   1   0   1        0      729 vectors make a block
//!   ...
//!  r9c9 may be 9             0   1   1   0        1
//!  owner (the puzzle)        7   7   9  12        7
//! ```
//!
//! Every rule is then plain logic on whole vectors. A lane has no stack: on a guess it *forks*,
//! and a free lane takes the other branch. With no free lane, the other branches are *shelved* as
//! a copy of the block, and taken back before any new puzzle is let in.

mod block;
mod choose;
mod gate;
mod lanes;
mod route;

use super::Findings;
use super::vectors::{Bits, Isa, Wide};
use super::whole_board::layout::{Words, words_where};
use block::{Block, Outcome};
use choose::Choice;
use dokulab_engine::Meter;
use gate::Gate;
use route::Route;

const MAX_LANES: usize = 512;

/// Sweeps between two rounds of guessing, at most.
const MAX_SWEEPS: usize = 8;
// Moving searches costs a pass over the block however few move, so each kind of move waits for a crowd.
const FREE_TO_ADMIT: usize = 48;
const FREE_TO_TAKE_BACK: usize = 64;
const STALLED_TO_FORK: usize = 16;
const EXCESS_TO_SHELVE: usize = 24;
/// So few searches are finished sooner one by one.
const STRAGGLERS: usize = 16;

/// When to stop working on a puzzle.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub solutions: u64,
    pub guesses: u64,
}

impl Bounds {
    #[inline(always)]
    fn allow(self, findings: &Findings) -> bool {
        (findings.solutions < self.solutions) & (findings.guesses < self.guesses)
    }
}

/// A block, with the lanes in use and the puzzle of each.
struct Searches<V> {
    block: Box<Block<V>>,
    busy: V,
    owners: [u32; MAX_LANES],
}

impl<V: Wide> Searches<V> {
    #[inline(always)]
    fn new() -> Searches<V> {
        Searches { block: Block::empty(), busy: lanes::none(), owners: [0; MAX_LANES] }
    }

    #[inline(always)]
    fn free(&self) -> V {
        lanes::all::<V>().without(self.busy)
    }

    #[inline(always)]
    fn owner(&self, lane: usize) -> usize {
        self.owners[lane % MAX_LANES] as usize
    }
}

pub struct Lockstep<I: Isa> {
    isa: I,
    active: Searches<I::Wide>,
    /// The first `shelved` are in use; the rest are kept for their memory.
    shelf: Vec<Searches<I::Wide>>,
    shelved: usize,
    gate: Gate<I::Wide>,
    choice: Choice<I::Wide>,
    unplaced: [[I::Wide; 9]; 9],
}

impl<I: Isa> Lockstep<I> {
    const LANES: usize = I::Wide::LANES;

    pub fn new(isa: I) -> Box<Self> {
        isa.run(
            #[inline(always)]
            || {
                let zero = lanes::none();
                let choice = Choice { cells: [zero; 81], two_digits: zero };
                Box::new(Lockstep {
                    isa,
                    active: Searches::new(),
                    shelf: Vec::new(),
                    shelved: 0,
                    gate: Gate::new(),
                    choice,
                    unplaced: [[zero; 9]; 9],
                })
            },
        )
    }

    /// Searches every puzzle within `bounds`, into the findings of the same index. A unit of work
    /// is one guess.
    ///
    /// The last few searches are not worth a whole block, and are returned with their owners.
    /// Returns `None` if the budget ran out.
    pub fn run(
        &mut self,
        puzzles: &[&[u8; 81]],
        findings: &mut [Findings],
        bounds: Bounds,
        meter: &mut Meter,
    ) -> Option<Vec<(usize, Words)>> {
        self.isa.run(
            #[inline(always)]
            || {
                (self.active.busy, self.shelved) = (lanes::none(), 0);
                let mut admitted = 0;
                loop {
                    while self.shelved > 0 && lanes::count(self.active.free()) >= FREE_TO_TAKE_BACK
                    {
                        if !self.take_back(findings, bounds) {
                            break;
                        }
                    }
                    let busy = lanes::count(self.active.busy);
                    if self.shelved == 0
                        && admitted < puzzles.len()
                        && Self::LANES - busy >= FREE_TO_ADMIT
                    {
                        self.admit(puzzles, &mut admitted);
                    } else if self.shelved == 0
                        && admitted == puzzles.len()
                        && (busy <= STRAGGLERS && bounds.guesses != u64::MAX || busy == 0)
                    {
                        return Some(self.stragglers());
                    }
                    let outcome = self.propagate();
                    let stalled = self.active.busy.without(outcome.advanced);
                    self.collect(stalled.without(outcome.unfinished), findings);
                    let guesses = self.branch(stalled & outcome.unfinished, findings, bounds);
                    if !meter.spend(guesses as u64 + 1) {
                        return None;
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn admit(&mut self, puzzles: &[&[u8; 81]], admitted: &mut usize) {
        let new = lanes::filter(
            self.active.free(),
            #[inline(always)]
            |lane| {
                let Some(cells) = puzzles.get(*admitted) else { return false };
                self.gate.stage(lane, cells);
                self.active.owners[lane % MAX_LANES] = *admitted as u32;
                *admitted += 1;
                true
            },
        );
        self.gate.admit(&mut self.active.block, new);
        self.active.busy = self.active.busy | new;
    }

    /// Sweeps while enough lanes gain by it, and frees the lanes that died.
    #[inline(always)]
    fn propagate(&mut self) -> Outcome<I::Wide> {
        let (mut sweeps, started) = (0, lanes::count(self.active.busy));
        loop {
            let outcome = self.active.block.sweep(&mut self.unplaced);
            self.active.busy = self.active.busy & outcome.sound;
            sweeps += 1;
            let advancing = lanes::count(self.active.busy & outcome.advanced);
            if advancing * 8 <= started * 5 || sweeps == MAX_SWEEPS {
                return outcome;
            }
        }
    }

    /// Counts the solutions in `solved`, keeps each puzzle's first, and frees the lanes.
    #[inline(always)]
    fn collect(&mut self, solved: I::Wide, findings: &mut [Findings]) {
        let active = &mut self.active;
        let firsts = lanes::filter(
            solved,
            #[inline(always)]
            |lane| {
                let solutions = &mut findings[active.owner(lane)].solutions;
                *solutions += 1;
                *solutions == 1
            },
        );
        self.gate.release(
            &active.block,
            firsts,
            #[inline(always)]
            |lane, cells| findings[active.owner(lane)].first = cells,
        );
        active.busy = active.busy.without(solved);
    }

    /// Guesses in the lanes of `stalled`, and returns how many did. The rest wait for a free lane.
    #[inline(always)]
    fn branch(&mut self, stalled: I::Wide, findings: &mut [Findings], bounds: Bounds) -> usize {
        let active = &mut self.active;
        let wanted = lanes::filter(
            stalled,
            #[inline(always)]
            |lane| bounds.allow(&findings[active.owner(lane)]),
        );
        active.busy = active.busy.without(stalled) | wanted;
        let wanting = lanes::count(wanted);
        if wanting == 0 || wanting < STALLED_TO_FORK && 2 * wanting < lanes::count(active.busy) {
            return 0;
        }
        self.choice.make(&active.block);
        if wanting >= lanes::count(active.free()) + EXCESS_TO_SHELVE {
            self.shelve(wanted, findings);
            return wanting;
        }
        let route = Route::plan(
            wanted,
            active.free(),
            #[inline(always)]
            |source, target| {
                let owner = active.owner(source);
                active.owners[target % MAX_LANES] = owner as u32;
                findings[owner].guesses += 1;
            },
        );
        if lanes::count(route.sources) == 0 {
            self.shelve(wanted, findings);
            return wanting;
        }
        route.fork(&mut active.block, &self.choice);
        active.busy = active.busy | route.targets;
        lanes::count(route.sources)
    }

    /// Guesses in the lanes of `wanted`, and puts all their other branches on the shelf.
    #[inline(always)]
    fn shelve(&mut self, wanted: I::Wide, findings: &mut [Findings]) {
        if self.shelved == self.shelf.len() {
            self.shelf.push(Searches::new());
        }
        let (active, copy, zero) = (&mut self.active, &mut self.shelf[self.shelved], lanes::none());
        self.shelved += 1;
        (copy.busy, copy.owners) = (wanted, active.owners);
        lanes::for_each(
            wanted,
            #[inline(always)]
            |lane| findings[active.owner(lane)].guesses += 1,
        );
        for (cell, &chosen) in self.choice.cells.iter().enumerate() {
            let (mut digits, mut open) = (active.block.candidates[cell], active.block.open[cell]);
            route::guess(&mut digits, &mut open, zero, chosen, self.choice.two_digits);
            (copy.block.candidates[cell], copy.block.open[cell]) = (digits, open);
            route::guess(
                &mut active.block.candidates[cell],
                &mut active.block.open[cell],
                chosen & wanted,
                zero,
                zero,
            );
        }
    }

    /// Moves searches from the top of the shelf into free lanes, and says whether that emptied it.
    #[inline(always)]
    fn take_back(&mut self, findings: &[Findings], bounds: Bounds) -> bool {
        let (active, top) = (&mut self.active, &mut self.shelf[self.shelved - 1]);
        let waiting = lanes::filter(
            top.busy,
            #[inline(always)]
            |lane| bounds.allow(&findings[top.owner(lane)]),
        );
        let route = Route::plan(
            waiting,
            active.free(),
            #[inline(always)]
            |source, target| active.owners[target % MAX_LANES] = top.owner(source) as u32,
        );
        route.copy(&top.block, &mut active.block);
        active.busy = active.busy | route.targets;
        top.busy = waiting.without(route.sources);
        let emptied = lanes::count(top.busy) == 0;
        self.shelved -= usize::from(emptied);
        emptied
    }

    #[inline(always)]
    fn stragglers(&self) -> Vec<(usize, Words)> {
        let mut stragglers = Vec::new();
        lanes::for_each(
            self.active.busy,
            #[inline(always)]
            |lane| {
                let words = words_where(|cell, digit| {
                    lanes::contains(&self.active.block.candidates[cell][digit], lane)
                });
                stragglers.push((self.active.owner(lane), words));
            },
        );
        stragglers
    }
}
