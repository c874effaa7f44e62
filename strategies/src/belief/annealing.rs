//! Rounds of belief propagation, each of which hands its best grid to the eviction search.
//!
//! Beliefs close all but the last few holes far sooner than `local` does, and `local` closes those
//! far sooner than from a grid of its own.

use super::floats::dispatch;
use super::graph::Graph;
use super::schedule::Schedule;
use super::sweep::Sweep;
use crate::local::{self, Walk};
use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use dokulab_engine::{Grid, Meter, Rng};

/// Looking at the choices costs about as much as a sweep.
const SWEEPS_PER_LOOK: u64 = 6;
const SWEEPS_PER_ADDING_UP: u64 = 5 * SWEEPS_PER_LOOK;

/// A walk may go on without a gain for this many times the work of the round before it, if it has
/// a fair chance: few holes, or so many options a cell that solutions abound. Otherwise it is brief.
const WALK_PATIENCE: u64 = 12;
const FEW_HOLES: usize = 6;
const MANY_OPTIONS: f64 = 9.5;

/// How to run.
#[derive(Clone, Copy)]
pub struct Manner {
    pub is_portable: bool,
    /// Whether each round ends in a walk.
    pub walks: bool,
}

impl Manner {
    pub const USUAL: Manner = Manner { is_portable: false, walks: true };
}

pub struct Annealing<'a> {
    reduced: &'a Reduced,
    manner: Manner,
    graph: Graph,
    rng: Rng,
    schedule: Schedule,
    /// The grid of this round with the fewest holes, and their number.
    best: Option<(Grid, usize)>,
    round_work: u64,
    /// The walk that ends this round, and its work since its last gain.
    walk: Option<(Walk, u64)>,
    pub sweeps: u64,
    pub rounds: u64,
    pub visits: u64,
    pub fewest_holes: usize,
}

impl<'a> Annealing<'a> {
    pub fn new(
        reduced: &'a Reduced,
        manner: Manner,
        seed: u64,
        meter: &Meter,
    ) -> Result<Self, Halt> {
        let mut rng = Rng::new(seed);
        let mut graph = Graph::new(&reduced.puzzle, &mut rng, meter)?;
        graph.randomise(&mut rng);
        Ok(Annealing {
            reduced,
            manner,
            schedule: Schedule::new(reduced, 0),
            fewest_holes: graph.variables.len(),
            graph,
            rng,
            best: None,
            round_work: 0,
            walk: None,
            sweeps: 0,
            rounds: 1,
            visits: 0,
        })
    }

    /// Goes on for about `slice` units of work, or until the meter runs out. A solution comes with
    /// the name of the method that found it.
    pub fn run(&mut self, meter: &mut Meter, slice: u64) -> Option<(Grid, &'static str)> {
        let pause_at = meter.spent().saturating_add(slice);
        while meter.spent() < pause_at && meter.spend(0) {
            let found = match self.walk {
                Some(_) => self.go_on_walking(meter, slice).map(|grid| (grid, "belief+local")),
                None => self.sweep_and_look(meter).map(|grid| (grid, "belief")),
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    fn sweep_and_look(&mut self, meter: &mut Meter) -> Option<Grid> {
        let mut moved = 0;
        for left in (0..SWEEPS_PER_LOOK).rev() {
            meter.spend(self.graph.sweep_work()).then_some(())?;
            self.round_work += self.graph.sweep_work();
            self.sweeps += 1;
            let moved = (left == 0).then_some(&mut moved);
            dispatch(
                Sweep { graph: &mut self.graph, alpha: self.schedule.alpha, moved },
                self.manner.is_portable,
            );
        }
        if self.sweeps.is_multiple_of(SWEEPS_PER_ADDING_UP) {
            self.graph.add_up_totals();
        }
        let holes = self.graph.holes();
        self.fewest_holes = self.fewest_holes.min(holes);
        if holes == 0 {
            return Some(self.graph.grid());
        }
        let share = |count: usize| count as f32 / self.graph.variables.len() as f32;
        self.schedule.observe(share(holes), share(moved), SWEEPS_PER_LOOK);
        if self.schedule.has_condensed() && self.best.as_ref().is_none_or(|best| holes < best.1) {
            self.best = Some((self.graph.grid(), holes));
        }
        if self.schedule.is_over() {
            self.start_walk();
        }
        None
    }

    fn start_walk(&mut self) {
        let grid = self.best.take().map_or_else(|| self.graph.grid(), |(grid, _)| grid);
        match self.manner.walks.then(|| local::start(self.reduced, self.rng.next_u64())).flatten() {
            Some(mut walk) => {
                walk.start_from(&grid);
                self.walk = Some((walk, 0));
            }
            None => self.start_round(),
        }
    }

    fn go_on_walking(&mut self, meter: &mut Meter, slice: u64) -> Option<Grid> {
        let (walk, idle_work) = self.walk.as_mut()?;
        let holes_before = walk.fewest_holes;
        let visits_before = walk.visits;
        let spent_before = meter.spent();
        let found = walk.run(meter, slice);
        self.visits += walk.visits - visits_before;
        self.fewest_holes = self.fewest_holes.min(walk.fewest_holes);
        *idle_work = if walk.fewest_holes < holes_before {
            0
        } else {
            *idle_work + meter.spent() - spent_before
        };

        let has_chance = walk.fewest_holes <= FEW_HOLES
            || self.reduced.openness.options_per_cell() > MANY_OPTIONS;
        let patience =
            if has_chance { WALK_PATIENCE * self.round_work } else { self.round_work / 2 };
        if found.is_some() || *idle_work > patience {
            self.walk.take().into_iter().for_each(|(walk, _)| walk.discard());
            if found.is_none() {
                self.start_round();
            }
        }
        found
    }

    fn start_round(&mut self) {
        self.schedule = Schedule::new(self.reduced, self.rounds);
        self.rounds += 1;
        self.round_work = 0;
        self.graph.randomise(&mut self.rng);
    }
}
