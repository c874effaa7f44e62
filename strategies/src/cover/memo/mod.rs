//! Counting with memoisation. The items are taken in a fixed order, and the count of each state is
//! kept, so that choices which leave the same problem are counted once.

mod counter;
mod order;
mod plan;
mod table;

use super::index::Index;
use super::search::locked;
use crate::memory::{self, Claim};
use crate::tally::capped_answer;
use counter::Counter;
use dokulab_engine::{Answer, BigUint, Counters, Meter, Request, Selection, Status};
use plan::{Layout, MOST_WORDS, Plan};
use std::sync::Mutex;
use std::thread;
use table::{Count, Table};

/// The table's size unless the budget names a memory. With all else, a count stays under 1 GiB.
const USUAL_TABLE_BYTES: u64 = 704 << 20;
/// Work between two looks at the budget.
const STEP: u64 = 1 << 12;
/// Further threads start only after this much work.
const WORK_ALONE: u64 = 1 << 16;

pub struct Progress {
    pub solutions: f64,
    pub share_done: f64,
    pub work: f64,
    /// The share of the states that were known when they were met. It is 0 once the table is full.
    pub hit_rate: f64,
}

/// A count that can be paused and resumed, whatever the length of its states.
pub trait MemoCount {
    /// Counts for about `slice` units of work, and says whether it is finished.
    fn run(&mut self, meter: &mut Meter, slice: u64) -> bool;

    fn progress(&self) -> Progress;

    fn answer(&self) -> Answer<Selection>;
}

/// The error is the answer if it cannot start.
pub fn start(
    index: &Index,
    request: &Request,
    meter: &mut Meter,
) -> Result<Box<dyn MemoCount>, Box<Answer<Selection>>> {
    let Some(layout) = Layout::new(index, meter) else {
        let note = format!(
            "no order was found that keeps the state within {} bits; try -s auto",
            64 * MOST_WORDS
        );
        return Err(Box::new(match meter.is_exhausted() {
            true => Answer::without_verdict(Status::Timeout),
            false => Answer::without_verdict(Status::Unsupported).with_note(note),
        }));
    };
    let plan_bytes = (24 * layout.words.next_power_of_two() + 64)
        * (index.options.len() + index.cover.primary_count());
    let claim = memory::try_claim(plan_bytes as u64, &request.budget, "try -s cells")?;
    let wanted = request.budget.memory.map_or(USUAL_TABLE_BYTES, |most| most / 4 * 3);
    let room = memory::claim_up_to(wanted.saturating_sub(plan_bytes as u64).max(wanted / 4));
    let claims = [claim, room];
    Ok(match layout.words {
        ..=1 => Memo::<1>::boxed(&layout, index, request, claims),
        2 => Memo::<2>::boxed(&layout, index, request, claims),
        3..=4 => Memo::<4>::boxed(&layout, index, request, claims),
        5..=8 => Memo::<8>::boxed(&layout, index, request, claims),
        _ => Memo::<MOST_WORDS>::boxed(&layout, index, request, claims),
    })
}

struct Memo<const WORDS: usize> {
    plan: Plan<WORDS>,
    table: Table,
    counters: Vec<Counter<WORDS>>,
    limit: u64,
    work: u64,
    _claims: [Claim; 2],
}

fn to_number(count: &Count) -> BigUint {
    BigUint::new(count.iter().flat_map(|&digit| [digit as u32, (digit >> 32) as u32]).collect())
}

fn is_done<const WORDS: usize>(counter: &Counter<WORDS>, limit: u64) -> bool {
    counter.total.is_some()
        || (limit != Request::ALL && to_number(&counter.found()) >= limit.into())
}

impl<const WORDS: usize> Memo<WORDS> {
    fn boxed(
        layout: &Layout,
        index: &Index,
        request: &Request,
        claims: [Claim; 2],
    ) -> Box<dyn MemoCount> {
        let plan: Plan<WORDS> = layout.plan(index);
        Box::new(Memo {
            table: Table::new(plan.moves.len(), request.threads, claims[1].bytes()),
            plan,
            counters: (0..request.threads.max(1)).map(Counter::new).collect(),
            limit: request.limit,
            work: 0,
            _claims: claims,
        })
    }

    fn is_finished(&self) -> bool {
        self.counters.iter().any(|counter| is_done(counter, self.limit))
    }

    fn run_threads(&mut self, threads: usize, meter: &mut Meter, pause_at: u64) {
        let Memo { plan, table, counters, limit, .. } = self;
        // The meter, and whether all should stop.
        let shared = Mutex::new((meter, false));
        let step = if *limit < 1 << 10 { STEP / 16 } else { STEP };
        let count = |counter: &mut Counter<WORDS>| loop {
            let work = counter.run(plan, table, step);
            let is_done = is_done(counter, *limit);
            let (meter, is_over) = &mut *locked(&shared);
            *is_over |= !meter.spend(work) || is_done || meter.spent() >= pause_at;
            if *is_over {
                break;
            }
        };
        let (first, others) = counters[..threads].split_first_mut().expect("there is a thread");
        thread::scope(|scope| {
            for counter in others {
                // A thread that cannot be had is only a helper less.
                let _ = thread::Builder::new().spawn_scoped(scope, || count(counter));
            }
            count(first);
        });
    }
}

impl<const WORDS: usize> MemoCount for Memo<WORDS> {
    fn run(&mut self, meter: &mut Meter, slice: u64) -> bool {
        let pause_at = meter.spent().saturating_add(slice);
        while !self.is_finished() && meter.spent() < pause_at && !meter.is_exhausted() {
            let before = meter.spent();
            match self.work < WORK_ALONE {
                true => self.run_threads(1, meter, pause_at.min(before + WORK_ALONE)),
                false => self.run_threads(self.counters.len(), meter, pause_at),
            }
            self.work += meter.spent() - before;
        }
        self.is_finished()
    }

    fn progress(&self) -> Progress {
        let Counter { hits, nodes, .. } = self.counters[0];
        let digits = self.counters[0].found();
        Progress {
            solutions: digits.iter().rfold(0.0, |sum, &digit| sum * 2f64.powi(64) + digit as f64),
            share_done: self.counters[0].share_done(),
            work: self.work as f64 / self.counters.len() as f64,
            hit_rate: if self.table.is_full() {
                0.0
            } else {
                hits as f64 / (hits + nodes).max(1) as f64
            },
        }
    }

    fn answer(&self) -> Answer<Selection> {
        let total = self
            .counters
            .iter()
            .map(|counter| to_number(&counter.found()))
            .max()
            .unwrap_or_default();
        let first = self.counters.iter().find_map(|counter| counter.first.clone());
        let sum = |value: fn(&Counter<WORDS>) -> u64| self.counters.iter().map(value).sum();
        let counters = Counters::new(&["states", "hits"], [sum(|it| it.nodes), sum(|it| it.hits)]);
        capped_answer(total, first, self.is_finished(), self.limit).with_counters(counters)
    }
}
