//! Where puzzles wait for a lane, and solutions for the way out. Both pass the gate in crowds.

use super::block::Search;
use super::gate::Gate;
use super::sweep::Sweeper;
use super::{Deliver, Job, lanes};
use crate::simd::vectors::{Bits, Isa, Wide};

pub struct Lobby<I: Isa> {
    isa: I,
    gate: Gate<I::Wide>,
    admitted: usize,
    /// Puzzles that their first sweeps did not decide, with their indices.
    ready: Vec<(Search, usize)>,
    /// The first solution of a puzzle, with its index.
    solved: Vec<(Search, usize)>,
}

impl<I: Isa> Lobby<I> {
    const LANES: usize = I::Wide::LANES;

    #[inline(always)]
    pub fn new(isa: I) -> Self {
        Lobby { isa, gate: Gate::new(), admitted: 0, ready: Vec::new(), solved: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.admitted = 0;
        self.ready.clear();
        self.solved.clear();
    }

    /// Admits puzzles until `wanted` are ready, or none is left.
    #[inline(always)]
    pub fn prepare(
        &mut self,
        wanted: usize,
        job: &mut Job<impl Deliver>,
        sweeper: &mut Sweeper<I>,
    ) {
        while self.ready.len() < wanted && self.admitted < job.puzzles.len() {
            self.isa.run(
                #[inline(always)]
                || self.admit(job, sweeper),
            );
        }
    }

    #[inline(always)]
    pub fn next_ready(&mut self) -> Option<(Search, usize)> {
        self.ready.pop()
    }

    #[inline(always)]
    pub fn add_solved(&mut self, search: Search, owner: usize) {
        self.solved.push((search, owner));
    }

    /// Delivers solutions while at least `least` are waiting.
    #[inline(always)]
    pub fn deliver(&mut self, least: usize, job: &mut Job<impl Deliver>) {
        while self.solved.len() >= least {
            self.isa.run(
                #[inline(always)]
                || self.release(job),
            );
        }
    }

    /// Sweeps a block of new puzzles while most gain by it. Easy ones end here.
    #[inline(always)]
    fn admit(&mut self, job: &mut Job<impl Deliver>, sweeper: &mut Sweeper<I>) {
        let (first, gate) = (self.admitted, &mut self.gate);
        self.admitted = job.puzzles.len().min(first + Self::LANES);
        gate.admit(&job.puzzles[first..self.admitted]);
        let mut sound = lanes::first::<I::Wide>(self.admitted - first);
        let unfinished = loop {
            sweeper.skim(&mut gate.block);
            sweeper.skim(&mut gate.block);
            let outcome = sweeper.sweep(&mut gate.block, false);
            sound = sound.without(outcome.faulty);
            if 2 * lanes::count(sound & outcome.advanced & outcome.unfinished) <= Self::LANES {
                break outcome.unfinished;
            }
        };
        let solved = sound.without(unfinished);
        let leave_at_once = 2 * lanes::count(solved) >= Self::LANES;
        if leave_at_once {
            gate.release();
        }
        gate.block.transpose();
        for lane in lanes::each(solved) {
            job.tallies[first + lane].solutions = 1;
            if leave_at_once {
                (job.deliver)(first + lane, &gate.solution(lane));
            } else {
                self.solved.push((gate.block.get(lane), first + lane));
            }
        }
        for lane in lanes::each(sound & unfinished) {
            self.ready.push((gate.block.get(lane), first + lane));
        }
    }

    /// Delivers as many waiting solutions as the gate takes.
    #[inline(always)]
    fn release(&mut self, job: &mut Job<impl Deliver>) {
        let rest = self.solved.len().saturating_sub(Self::LANES);
        for (lane, (search, _)) in self.solved[rest..].iter().enumerate() {
            self.gate.block.set(lane, search);
        }
        self.gate.block.transpose();
        self.gate.release();
        for (lane, (_, owner)) in self.solved.drain(rest..).enumerate() {
            (job.deliver)(owner, &self.gate.solution(lane));
        }
    }
}
