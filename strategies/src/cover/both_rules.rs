//! A search of the whole tree under each branching rule. Most work goes to the one that seems
//! nearer its end, since neither rule always wins and a short trial cannot tell them apart.

use super::lookahead::drop_hopeless;
use super::search::TreeSearch;
use super::tree::{Task, Tree};
use super::weights::Branching;
use dokulab_engine::{Answer, Counters, Meter, Request, Selection};

/// A search that has done less than this share of its tree cannot tell how far it has to go.
const LEAST_TELLING_SHARE: f64 = 1e-9;
/// From this share on, the first search does not start again to gain by dropped options.
const SHARE_WORTH_KEEPING: f64 = 0.2;
/// The search that trails gets work in step with the square root of the leader's: as much as the
/// leader at this point, and a tenth as much at a hundred times this.
const EQUAL_WORK: f64 = (1 << 16) as f64;

pub struct BothRules<T> {
    /// The leader comes first. At the start there is only one.
    searches: Vec<TreeSearch<T>>,
    /// The whole tree, less the hopeless options.
    root: Task,
    /// What was found before a new start.
    earlier: Answer<Selection>,
}

impl<T: Tree> BothRules<T> {
    pub fn new(tree: T, request: &Request) -> BothRules<T> {
        BothRules {
            searches: vec![TreeSearch::new(tree, Task::default(), request)],
            root: Task::default(),
            earlier: Answer::of_search(0, None, false),
        }
    }

    pub fn leader(&self) -> &TreeSearch<T> {
        &self.searches[0]
    }

    pub fn has_both(&self) -> bool {
        self.searches.len() > 1
    }

    pub fn is_finished(&self) -> bool {
        self.searches.iter().any(TreeSearch::is_finished)
    }

    pub fn has_solution(&self) -> bool {
        self.earlier.solutions > 0 || self.searches.iter().any(|search| search.solutions() > 0)
    }

    /// Drops hopeless ones among `options`, and begins the weighted search with the weights so far.
    pub fn add_weighted(&mut self, options: &[u32], request: &Request, meter: &mut Meter) {
        let mut tree = self.leader().tree().clone();
        self.root = drop_hopeless(&mut tree, options, meter, self.searches[0].work());
        if !self.root.dropped.is_empty() && self.leader().share_done() < SHARE_WORTH_KEEPING {
            self.earlier = self.leader().answer();
            self.searches[0] = TreeSearch::new(tree.clone(), self.root.clone(), request);
        }
        tree.weights().branching = Branching::Weighted;
        self.searches.push(TreeSearch::new(tree, self.root.clone(), request));
    }

    /// Gives the leader about `slice` units of work, and the other search what it is due.
    pub fn run(&mut self, meter: &mut Meter, slice: u64) {
        self.searches[0].run(meter, slice);
        let [leader, other] = &mut self.searches[..] else { return };
        if leader.is_finished() {
            return;
        }
        let due = match leader.share_done().max(other.share_done()) < LEAST_TELLING_SHARE {
            true => leader.work(),
            false => (leader.work() as f64 * EQUAL_WORK).sqrt() as u64,
        };
        other.run(meter, due.saturating_sub(other.work()).min(slice));
        if work_left(other) < work_left(leader) {
            self.searches.swap(0, 1);
        }
    }

    /// A new search of the whole tree by the leader's rule.
    pub fn restart(self, request: &Request) -> TreeSearch<T> {
        TreeSearch::new(self.leader().tree().clone(), self.root, request)
    }

    pub fn answer(self) -> Answer<Selection> {
        self.searches.iter().map(TreeSearch::answer).fold(self.earlier, better)
    }
}

fn work_left(search: &TreeSearch<impl Tree>) -> f64 {
    search.work() as f64 * (1.0 / search.share_done().max(LEAST_TELLING_SHARE) - 1.0)
}

/// The answer that settles the count or has come furthest, with the counters of both.
pub fn better(first: Answer<Selection>, second: Answer<Selection>) -> Answer<Selection> {
    let counters = Counters::from_pairs(first.counters.iter().chain(second.counters.iter()));
    let merit = |answer: &Answer<Selection>| (answer.exact, answer.total());
    if merit(&first) > merit(&second) { first } else { second }.with_counters(counters)
}
