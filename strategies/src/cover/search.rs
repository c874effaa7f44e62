//! The search of one tree by several threads, which share one count.

use super::collectors::{Counting, Listing};
use super::tree::{Task, Tree};
use super::walker::Walker;
use crate::tally::{Tally, capped_answer};
use dokulab_engine::{Answer, Counters, Meter, Request, Selection};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Work between two looks at what the threads share: about a tenth of a millisecond.
const STEP: u64 = 1 << 12;
/// Further threads start only after this much work, which is worth what they cost.
const WORK_ALONE: u64 = 1 << 14;

pub struct TreeSearch<T> {
    walkers: Vec<Walker<T>>,
    threads: usize,
    limit: u64,
    work: u64,
    shared: Findings,
}

#[derive(Default)]
struct Findings {
    solutions: u64,
    first: Option<Selection>,
    /// The subtrees that no walker has begun.
    tasks: Vec<Task>,
}

/// What the threads share during one run.
struct Pool<'a> {
    findings: &'a mut Findings,
    meter: &'a mut Meter,
    pause_at: u64,
    limit: u64,
    /// The threads that have a subtree, and those that wait for one.
    busy: usize,
    waiting: usize,
    is_over: bool,
}

impl<T: Tree> TreeSearch<T> {
    pub fn new(tree: T, root: Task, request: &Request) -> TreeSearch<T> {
        TreeSearch {
            walkers: vec![Walker::new(tree)],
            threads: request.threads,
            limit: request.limit,
            work: 0,
            shared: Findings { tasks: vec![root], ..Findings::default() },
        }
    }

    /// The first thread's tree, with all that it has learnt.
    pub fn tree(&self) -> &T {
        &self.walkers[0].tree
    }

    pub fn solutions(&self) -> u64 {
        self.shared.solutions
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// A guess at the share of the tree that has been searched.
    pub fn share_done(&self) -> f64 {
        let begun = self.walkers.iter().map(Walker::share_left);
        (1.0 - begun.chain(self.shared.tasks.iter().map(|task| task.share)).sum::<f64>()).max(0.0)
    }

    pub fn is_finished(&self) -> bool {
        self.shared.solutions >= self.limit
            || (self.shared.tasks.is_empty() && !self.walkers.iter().any(|walker| walker.is_busy))
    }

    /// Searches for about `slice` units of work, or until it is finished or the budget is spent.
    pub fn run(&mut self, meter: &mut Meter, slice: u64) {
        let pause_at = meter.spent().saturating_add(slice);
        while !self.is_finished() && meter.spent() < pause_at && !meter.is_exhausted() {
            let before = meter.spent();
            if self.work < WORK_ALONE {
                self.run_walkers(meter, pause_at.min(before + WORK_ALONE));
            } else {
                let more = self.walkers.len()..self.threads;
                let more: Vec<_> = more.map(|_| Walker::new(self.tree().clone())).collect();
                self.walkers.extend(more);
                self.run_walkers(meter, pause_at);
            }
            self.work += meter.spent() - before;
        }
    }

    fn run_walkers(&mut self, meter: &mut Meter, pause_at: u64) {
        let limit = self.limit;
        let pool = Pool {
            findings: &mut self.shared,
            meter,
            pause_at,
            limit,
            busy: 0,
            waiting: 0,
            is_over: false,
        };
        let pool = Mutex::new(pool);
        let news = Condvar::new();
        // A busy walker comes first, so that there is progress even if no further thread can be had.
        self.walkers.sort_by_key(|walker| !walker.is_busy);
        let (first, others) = self.walkers.split_first_mut().expect("there is a walker");
        thread::scope(|scope| {
            let own = locked(&pool);
            for walker in others {
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, || serve(walker, locked(&pool), &pool, &news));
            }
            serve(first, own, &pool, &news);
        });
    }

    /// Shows the tally each solution, on one thread, so that their order is always the same.
    pub fn list(mut self, tally: Tally<Selection>, meter: &mut Meter) -> Answer<Selection> {
        let walker = &mut self.walkers[0];
        walker.start(self.shared.tasks.remove(0));
        let mut listing = Listing { tally, wants_more: true };
        while walker.is_busy {
            let work = walker.walk(STEP / 16, &mut listing);
            if !meter.spend(work) {
                break;
            }
        }
        listing.tally.answer(!walker.is_busy).with_counters(self.counters())
    }

    pub fn counters(&self) -> Counters {
        Counters::new(&["nodes"], [self.walkers.iter().map(|walker| walker.nodes).sum()])
    }

    pub fn answer(&self) -> Answer<Selection> {
        let Findings { solutions, first, .. } = &self.shared;
        capped_answer((*solutions).into(), first.clone(), self.is_finished(), self.limit)
            .with_counters(self.counters())
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's part of a run. It holds the lock except while it walks or waits.
fn serve<'a, 'b>(
    walker: &mut Walker<impl Tree>,
    mut pool: MutexGuard<'a, Pool<'b>>,
    mutex: &'a Mutex<Pool<'b>>,
    news: &Condvar,
) {
    while !pool.is_over {
        let task = if walker.is_busy { None } else { pool.findings.tasks.pop() };
        if !walker.is_busy && task.is_none() {
            if pool.busy == 0 {
                break;
            }
            pool.waiting += 1;
            pool = news.wait(pool).unwrap_or_else(PoisonError::into_inner);
            pool.waiting -= 1;
            continue;
        }
        let wanted = pool.limit - pool.findings.solutions;
        let step = STEP.min(pool.pause_at - pool.meter.spent());
        let needs_first = pool.findings.first.is_none();
        pool.busy += 1;
        drop(pool);

        task.into_iter().for_each(|task| walker.start(task));
        let mut counting = Counting { wanted, solutions: 0, needs_first, first: None };
        let work = walker.walk(step, &mut counting);

        pool = locked(mutex);
        pool.busy -= 1;
        pool.findings.solutions += counting.solutions;
        pool.findings.first = pool.findings.first.take().or(counting.first);
        pool.is_over |= !pool.meter.spend(work)
            || pool.meter.spent() >= pool.pause_at
            || pool.findings.solutions >= pool.limit;
        if walker.is_busy && pool.waiting > pool.findings.tasks.len() {
            pool.findings.tasks.extend(walker.split());
            news.notify_one();
        }
    }
    news.notify_all();
}
