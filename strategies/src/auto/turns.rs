//! Clause learning, belief propagation and local search take turns on one thread.

use super::neighbours::count_nearby;
use super::shares::{Method, Shares};
use crate::belief::{self, Annealing, Manner};
use crate::cdcl::{CdclSearch, Progress};
use crate::local::{self, Walk};
use crate::memory::{self, Claim};
use crate::pattern;
use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use crate::tally::Tally;
use dokulab_engine::{Answer, Counters, Grid, Meter, Request};

/// Work in one turn: about half a millisecond.
const TURN: u64 = 1 << 14;

/// A solution from a method that cannot count.
struct Found {
    grid: Grid,
    method: &'static str,
    /// The solutions that are known to lie near it, itself among them.
    nearby: u64,
}

pub struct Turns<'a> {
    reduced: &'a Reduced,
    request: &'a Request,
    seed: u64,
    shares: Shares,
    search: Option<CdclSearch>,
    annealing: Option<Annealing<'a>>,
    walk: Option<Walk>,
    claims: Vec<Claim>,
    tally: Tally<'static>,
    /// The tally will come to this solution again.
    found: Option<Found>,
    /// Whether clause learning has been pointed at that solution.
    follows_found: bool,
    /// Why clause learning cannot run, if so.
    refusal: Option<Answer>,
}

impl<'a> Turns<'a> {
    pub fn new(reduced: &'a Reduced, request: &'a Request, seed: u64, thread: usize) -> Turns<'a> {
        Turns {
            reduced,
            request,
            seed,
            shares: Shares::new(reduced, thread),
            search: None,
            annealing: None,
            walk: None,
            claims: Vec::new(),
            tally: Tally::new(request.limit),
            found: None,
            follows_found: false,
            refusal: None,
        }
    }

    /// `completed` is a solution from `pattern`, if that found one.
    pub fn answer(mut self, completed: Option<Grid>, meter: &mut Meter) -> Answer {
        if let Some(grid) = completed {
            self.accept(grid, pattern::NAME, meter);
        }
        let is_finished = self.take_turns(meter);
        let counters = self.counters();
        self.search.into_iter().for_each(CdclSearch::discard);
        self.walk.into_iter().for_each(Walk::discard);

        let limit = self.request.limit;
        let counted = self.tally.answer(is_finished).with_method("cdcl");
        let mut answer = match self.found {
            Some(found) if found.nearby >= limit => {
                Answer::counted(limit, Some(found.grid)).with_method(found.method)
            }
            Some(found) if found.nearby > counted.solutions && !is_finished => {
                Answer::timed_out(found.nearby, Some(found.grid))
            }
            _ => counted,
        };
        if let Some(refusal) =
            self.refusal.filter(|_| !answer.status.is_decided() && !meter.is_exhausted())
        {
            answer.status = refusal.status;
            answer.note = refusal.note;
        } else if answer.method == Some(pattern::NAME) {
            answer = pattern::noted(answer);
        }
        answer.with_counters(counters)
    }

    fn counters(&self) -> Counters {
        let learning = self.search.as_ref().map(CdclSearch::counters).unwrap_or_default();
        let [guesses, conflicts] =
            ["guesses", "conflicts"].map(|name| learning.get(name).unwrap_or(0));
        let (sweeps, later_visits) =
            self.annealing.as_ref().map_or((0, 0), |it| (it.sweeps, it.visits));
        let visits = self.walk.as_ref().map_or(0, |walk| walk.visits) + later_visits;
        Counters::new(
            &["guesses", "conflicts", "visits", "sweeps"],
            [guesses, conflicts, visits, sweeps],
        )
    }

    /// Goes on until enough solutions are known, the budget runs out, or this thread has nothing
    /// more to try. Says whether clause learning finished.
    fn take_turns(&mut self, meter: &mut Meter) -> bool {
        while self.found.as_ref().is_none_or(|found| found.nearby < self.request.limit) {
            let Some(method) = self.shares.next().filter(|_| !meter.is_exhausted()) else { break };
            let before = meter.spent();
            let found = match method {
                Method::Cdcl => match self.learn(meter) {
                    Progress::Finished => return true,
                    Progress::OutOfBudget => break,
                    Progress::Paused => None,
                },
                Method::Belief => self.anneal(meter),
                Method::Local => self.walk(meter).map(|grid| (grid, "local")),
            };
            self.shares.charge(method, meter.spent() - before);
            if let Some((grid, method)) = found {
                self.accept(grid, method, meter);
            }
        }
        false
    }

    /// From here on only clause learning can add anything.
    fn accept(&mut self, grid: Grid, method: &'static str, meter: &mut Meter) {
        let nearby = count_nearby(&self.reduced.puzzle, &grid, self.request.limit, meter);
        self.found = Some(Found { grid, method, nearby });
        self.shares.drop_out(Method::Belief);
        self.shares.drop_out(Method::Local);
    }

    /// Makes room for a method, or drops it.
    fn claim(&mut self, method: Method, bytes: u64) -> Result<(), Box<Answer>> {
        let claim = memory::try_claim(bytes, &self.request.budget, "allow more memory");
        self.claims.push(claim.inspect_err(|_| self.shares.drop_out(method))?);
        Ok(())
    }

    fn learn(&mut self, meter: &mut Meter) -> Progress {
        let search = match &mut self.search {
            Some(search) => search,
            None => {
                let Reduced { puzzle, openness, .. } = self.reduced;
                if let Err(refusal) =
                    self.claim(Method::Cdcl, CdclSearch::bytes_for(openness.options))
                {
                    self.refusal = Some(*refusal);
                    return Progress::Paused;
                }
                match CdclSearch::new(puzzle, self.seed, meter) {
                    Ok(search) => self.search.insert(search),
                    Err(Halt::Contradiction) => return Progress::Finished,
                    Err(Halt::OutOfBudget) => return Progress::OutOfBudget,
                }
            }
        };
        if let Some(found) = self.found.as_ref().filter(|_| !self.follows_found) {
            search.set_phases(&found.grid, meter);
            self.follows_found = true;
        }
        search.run(&mut self.tally, meter, TURN)
    }

    fn anneal(&mut self, meter: &mut Meter) -> Option<(Grid, &'static str)> {
        if self.annealing.is_none() {
            self.claim(Method::Belief, belief::bytes_for(self.reduced)).ok()?;
            let started = Annealing::new(self.reduced, Manner::USUAL, self.seed, meter);
            self.annealing = started.inspect_err(|_| self.shares.drop_out(Method::Belief)).ok();
        }
        self.annealing.as_mut()?.run(meter, TURN)
    }

    fn walk(&mut self, meter: &mut Meter) -> Option<Grid> {
        if self.walk.is_none() {
            self.walk = local::start(self.reduced, self.seed);
        }
        if self.walk.is_none() {
            self.shares.drop_out(Method::Local);
        }
        self.walk.as_mut()?.run(meter, TURN)
    }
}
