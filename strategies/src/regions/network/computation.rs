//! One puzzle on a network: feeding the givens, and finding the end by counting.
//!
//! A region queues what a message causes before it answers that message. So once every message
//! sent has been answered, at one moment, nothing can ever happen again. This task runs on the
//! thread of our servers, and so reads all their counts at one moment. Counts read from external
//! regions are older, and are believed only when a second round finds them all unchanged.

use super::external::External;
use super::{Parts, verdict};
use crate::regions::Name;
use crate::regions::http::{Counts, Link};
use crate::regions::logic::Fact;
use crate::regions::node::{INIT, RegionStatus, STRIKE};
use dokulab_engine::{Answer, Counters, Meter, Puzzle, Status};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval};

/// How often to look at what cannot wake this task: the budget, and external regions.
const LOOK_EVERY: Duration = Duration::from_millis(5);

const COUNTERS: [&str; 4] = ["messages", "init_messages", "display_messages", "retries"];

enum Stop {
    Budget,
    Error(String),
}

/// Every count in the network, read while none of our messages was on its way.
#[derive(PartialEq)]
struct Round {
    /// Our links' messages, and what our regions and the display have received.
    ours: [u64; 3],
    theirs: Vec<Option<RegionStatus>>,
}

pub(super) struct Computation {
    parts: Arc<Parts>,
    puzzle: Puzzle,
    meter: Meter,
    /// The links count on from puzzle to puzzle.
    counted_before: [u64; 3],
}

impl Parts {
    fn links(&self) -> impl Iterator<Item = &Link> {
        self.nodes.values().flat_map(|node| node.links()).chain(&self.feeds)
    }

    fn counts(&self) -> Counts {
        self.links().map(Link::counts).sum()
    }

    /// Messages from our regions to their neighbours, messages of the feeds, and retries.
    fn totals(&self) -> [u64; 3] {
        [
            self.nodes.values().map(|node| node.to_neighbours().sent).sum(),
            self.feeds.iter().map(|feed| feed.counts().sent).sum(),
            self.counts().retries,
        ]
    }

    fn is_idle(&self) -> bool {
        let counts = self.counts();
        counts.sent == counts.delivered
    }

    /// Returns when a link has news, and at each tick.
    async fn next_look(&self, ticks: &mut Interval) {
        tokio::select! {
            biased;
            () = self.changed.notified() => {}
            _ = ticks.tick() => {}
        }
    }
}

impl Computation {
    pub fn new(parts: Arc<Parts>, puzzle: Puzzle, meter: Meter) -> Computation {
        Computation { counted_before: parts.totals(), parts, puzzle, meter }
    }

    pub async fn run(mut self) -> Answer {
        let parts = self.parts.clone();
        let mut ticks = interval(LOOK_EVERY);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let ending = self.compute(&mut ticks).await;
        let [messages, fed, retries] = self.counted();
        let counters = Counters::new(&COUNTERS, [messages, fed, parts.display.shown(), retries]);
        let answer = match ending {
            Ok(statuses) => verdict::of(&self.puzzle, &statuses, &parts),
            Err(Stop::Error(cause)) => Answer::undecided(Status::Error).with_note(cause),
            Err(Stop::Budget) => {
                self.drain(&mut ticks).await;
                Answer::timed_out(0, None)
            }
        };
        parts.display.end(answer.status);
        answer.with_counters(counters)
    }

    fn counted(&self) -> [u64; 3] {
        let totals = self.parts.totals();
        std::array::from_fn(|kind| totals[kind] - self.counted_before[kind])
    }

    /// The last status of each region that has one.
    async fn compute(
        &mut self,
        ticks: &mut Interval,
    ) -> Result<BTreeMap<Name, RegionStatus>, Stop> {
        let parts = self.parts.clone();
        let mut externals: Vec<External> = (parts.externals.iter())
            .map(|(&name, url)| External::new(name, url, parts.options.patience))
            .collect();
        for external in &mut externals {
            self.within_budget(external.check_unused()).await?;
        }
        self.feed();

        let mut last_change: Option<(Round, Instant)> = None;
        let theirs = loop {
            self.until_idle(ticks).await?;
            if externals.is_empty() {
                break Vec::new();
            }
            let received = parts.nodes.values().map(|node| node.status().received).sum();
            let ours = [parts.counts().sent, received, parts.display.shown()];
            let mut round = Round { ours, theirs: Vec::new() };
            for external in &mut externals {
                round.theirs.push(self.within_budget(external.status()).await?);
            }
            match &last_change {
                Some((earlier, since)) if *earlier == round => {
                    let idle = round.theirs.iter().flatten().all(|it| it.sent == it.delivered);
                    let all_counted = round.theirs.iter().all(Option::is_some);
                    if idle && (all_counted || since.elapsed() >= parts.options.quiet_period) {
                        break round.theirs;
                    }
                }
                _ => last_change = Some((round, Instant::now())),
            }
            ticks.tick().await;
        };
        let theirs = parts.externals.keys().zip(theirs).filter_map(|(&name, it)| Some((name, it?)));
        Ok(parts.nodes.iter().map(|(&name, node)| (name, node.status())).chain(theirs).collect())
    }

    fn feed(&self) {
        self.parts.nodes.values().for_each(|node| node.reset());
        self.parts.display.reset(self.puzzle.givens().clone());
        for (name, feed) in Name::all().zip(&self.parts.feeds) {
            for index in 0..9 {
                let cell = name.cell(index);
                match self.puzzle.givens().cells()[cell] {
                    0 => (1..=9)
                        .filter(|&digit| !self.puzzle.allowed(cell).contains(digit))
                        .for_each(|digit| feed.send(STRIKE, &Fact::at(index, digit))),
                    given => feed.send(INIT, &Fact::at(index, given)),
                }
            }
        }
    }

    async fn until_idle(&mut self, ticks: &mut Interval) -> Result<(), Stop> {
        loop {
            // The unit of work is a message between regions.
            let work = self.counted()[0] - self.meter.spent();
            if !self.meter.spend(work) || self.meter.is_exhausted() {
                return Err(Stop::Budget);
            } else if let Some(cause) = self.parts.links().find_map(Link::error) {
                return Err(Stop::Error(cause));
            } else if self.parts.is_idle() {
                return Ok(());
            }
            self.parts.next_look(ticks).await;
        }
    }

    async fn within_budget<T>(
        &self,
        step: impl Future<Output = Result<T, String>>,
    ) -> Result<T, Stop> {
        let exhausted = async {
            while !self.meter.is_exhausted() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        tokio::select! {
            result = step => result.map_err(Stop::Error),
            () = exhausted => Err(Stop::Budget),
        }
    }

    /// Lets the messages already on a wire arrive at halted regions, so that none of them reaches
    /// the next puzzle. With external regions there is no next puzzle.
    async fn drain(&self, ticks: &mut Interval) {
        self.parts.nodes.values().for_each(|node| node.halt());
        self.parts.feeds.iter().for_each(Link::discard);
        while self.parts.externals.is_empty() && !self.parts.is_idle() {
            self.parts.next_look(ticks).await;
        }
    }
}
