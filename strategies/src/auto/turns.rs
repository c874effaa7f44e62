//! Clause learning and local search take turns on one thread.
//!
//! With few options in a cell there are few solutions, and clause learning wins. With many, it
//! drowns, and local search wins. The likely loser still gets a share: that keeps `auto` complete.

use super::neighbours::count_nearby;
use crate::cdcl::{CdclSearch, Progress};
use crate::local::{self, Walk};
use crate::memory;
use crate::propagate::candidates::Halt;
use crate::reduction::Reduced;
use crate::tally::Tally;
use dokulab_engine::{Answer, Counters, Grid, Meter, Request};

/// Work in one turn: about half a millisecond.
const TURN: u64 = 1 << 14;
/// Setting either search up costs about this much for each option.
const SET_UP_WORK: u64 = 2;

/// Clause learning's share of the work, by options for each empty cell.
fn share_of_learning(options_per_cell: f64) -> f64 {
    match options_per_cell {
        ..4.5 => 0.95,
        ..6.0 => 0.6,
        ..7.5 => 0.2,
        _ => 0.02,
    }
}

pub struct Turns<'a> {
    reduced: &'a Reduced,
    request: &'a Request,
    seed: u64,
    /// The part of the work that is owed to clause learning.
    share: f64,
    search: Option<CdclSearch>,
    walk: Option<Walk>,
    tally: Tally,
    /// The walk's solution. The tally will come to it again.
    found: Option<Grid>,
    /// Whether clause learning has been pointed at that solution.
    follows_walk: bool,
    /// Why clause learning cannot run, if so.
    refusal: Option<Answer>,
}

impl<'a> Turns<'a> {
    /// Threads after the first leave clause learning to it, unless that is likely to win.
    pub fn new(reduced: &'a Reduced, request: &'a Request, seed: u64, thread: usize) -> Turns<'a> {
        let share = share_of_learning(reduced.openness.options_per_cell());
        let share = if thread > 0 && share < 0.5 { 0.0 } else { share };
        Turns {
            reduced,
            request,
            seed,
            share,
            search: None,
            walk: None,
            tally: Tally::new(request.limit),
            found: None,
            follows_walk: false,
            refusal: None,
        }
    }

    pub fn answer(mut self, meter: &mut Meter) -> Answer {
        let verdict = self.take_turns(meter);
        let learning = self.search.as_ref().map(CdclSearch::counters).unwrap_or_default();
        let [guesses, conflicts] =
            ["guesses", "conflicts"].map(|name| learning.get(name).unwrap_or(0));
        let visits = self.walk.map_or(0, |walk| walk.visits);
        self.search.into_iter().for_each(CdclSearch::discard);
        let answer = verdict.unwrap_or_else(|| match self.tally.answer(false) {
            answer if answer.solutions == 0 && self.found.is_some() => {
                Answer::timed_out(1, self.found)
            }
            answer => answer,
        });
        answer.with_counters(Counters::new(
            &["guesses", "conflicts", "visits"],
            [guesses, conflicts, visits],
        ))
    }

    /// Returns `None` if the budget ran out, or this thread has nothing more to try.
    fn take_turns(&mut self, meter: &mut Meter) -> Option<Answer> {
        // The likely loser is set up only once the other has had time to pay for that.
        let set_up = (TURN + SET_UP_WORK * self.reduced.openness.options) as f64;
        let [mut learning, mut walking] =
            if self.share > 0.5 { [0.0, set_up] } else { [set_up, 0.0] };
        let mut can_walk = true;
        while !meter.is_exhausted() {
            let before = meter.spent();
            let can_learn = self.share > 0.0 && self.refusal.is_none();
            if can_learn && (!can_walk || learning * (1.0 - self.share) <= walking * self.share) {
                match self.learn(meter) {
                    Progress::Finished => {
                        return Some(
                            std::mem::replace(&mut self.tally, Tally::new(0)).answer(true),
                        );
                    }
                    Progress::OutOfBudget => return None,
                    Progress::Paused => learning += (meter.spent() - before) as f64,
                }
            } else if can_walk {
                if self.walk.is_none() {
                    self.walk = local::start(self.reduced, self.seed);
                }
                self.found = self.walk.as_mut().and_then(|walk| walk.run(meter, TURN));
                let limit = self.request.limit;
                if self.found.as_ref().is_some_and(|found| {
                    count_nearby(&self.reduced.puzzle, found, limit, meter) >= limit
                }) {
                    return Some(Answer::counted(limit, self.found.take()));
                }
                can_walk = self.walk.is_some() && self.found.is_none();
                walking += (meter.spent() - before) as f64;
            } else {
                return self.refusal.take();
            }
        }
        None
    }

    fn learn(&mut self, meter: &mut Meter) -> Progress {
        let search = match &mut self.search {
            Some(search) => search,
            None => {
                let copies = if self.share > 0.5 { self.request.threads as u64 } else { 1 };
                let bytes = copies * CdclSearch::bytes_for(&self.reduced.puzzle);
                self.refusal = memory::refusal(bytes, &self.request.budget, "allow more memory");
                if self.refusal.is_some() {
                    return Progress::Paused;
                }
                match CdclSearch::new(&self.reduced.puzzle, self.seed, meter) {
                    Ok(search) => self.search.insert(search),
                    Err(Halt::Contradiction) => return Progress::Finished,
                    Err(Halt::OutOfBudget) => return Progress::OutOfBudget,
                }
            }
        };
        if let Some(found) = self.found.as_ref().filter(|_| !self.follows_walk) {
            search.set_phases(found, meter);
            self.follows_walk = true;
        }
        search.run(&mut self.tally, meter, TURN)
    }
}
