//! What `auto` does with a cover.
//!
//! A tree search is the main line. It runs in rounds of growing length, and after each round the
//! memoised count and clause learning get a share of the work, by how promising they are.

use super::bits;
use super::both_rules::{BothRules, better};
use super::index::Index;
use super::memo::{self, MemoCount, Progress};
use super::search::TreeSearch;
use super::strategy::{Path, Structure, WithTree};
use super::tree::Tree;
use super::weights::Branching;
use crate::cdcl::CoverSearch;
use crate::memory;
use crate::tally::Tally;
use dokulab_engine::{Answer, Cover, Meter, Request, Selection};

/// Work in the first round: about half a millisecond.
const FIRST_ROUND: u64 = 1 << 14;
/// Rounds do not grow past this, about a tenth of a second.
const LONGEST_ROUND: u64 = 1 << 22;
/// The weighted search begins after this much work, which gives it its first weights.
const FIRST_RULE_ALONE: u64 = 1 << 16;
/// If a trial soon finds this many solutions, a list of them needs no better rule.
const TRIAL_SOLUTIONS: u64 = 16;
/// From this many solutions on, the pace at which a method finds them tells how far it is.
const TELLING_SOLUTIONS: f64 = 200.0;
/// Until then, the memoised count needs this share of known states to be the favourite.
const GOOD_HIT_RATE: f64 = 0.3;
/// The bit search is chosen unless the masks of its items have this many times as many words as
/// there are rivals of an option.
const WORDS_PER_RIVAL: u64 = 400;
const MOST_BITS_BYTES: u64 = 192 << 20;

pub fn solve(cover: &Cover, request: &Request, tally: Tally<Selection>) -> Answer<Selection> {
    let meter = &mut request.budget.start();
    let _claim = match memory::claim(
        Structure::Cells.bytes_for(cover, 2),
        &request.budget,
        meter,
        "allow more memory",
    ) {
        Ok(claim) => claim,
        Err(refusal) => return *refusal,
    };
    let index = Index::new(cover);
    let room = request.budget.memory.map_or(MOST_BITS_BYTES, |most| most / 4);
    let bits = Structure::Bits(Path::available()[0].1);
    let mask_words = (cover.primary_count() * cover.option_count().div_ceil(64)) as u64;
    let suits_bits = cover.primary_count() <= bits::MOST_ITEMS
        && bits.bytes_for(cover, 2) <= room
        && mask_words <= WORDS_PER_RIVAL * index.mean_rivals();
    let structure = if suits_bits { bits } else { Structure::Cells };
    // Each thread has a tree of its own for each rule.
    let threads = (1..=request.threads)
        .rfind(|&threads| structure.bytes_for(cover, 2 * threads) <= room)
        .unwrap_or(1);
    let request = &request.clone().with_threads(threads);
    structure.with_tree(
        &index,
        Branching::Fewest,
        Portfolio { name: structure.name(), index: &index, request, tally, meter },
    )
}

struct Portfolio<'a, 'b> {
    name: &'static str,
    index: &'a Index<'a>,
    request: &'a Request,
    tally: Tally<'b, Selection>,
    meter: &'a mut Meter,
}

/// A method beside the tree search.
enum Side<T> {
    NotBegun,
    Running(T),
    Dropped,
}

impl<T> Side<T> {
    fn running(&mut self, begin: impl FnOnce() -> Option<T>) -> Option<&mut T> {
        if matches!(self, Side::NotBegun) {
            *self = begin().map_or(Side::Dropped, Side::Running);
        }
        if let Side::Running(method) = self { Some(method) } else { None }
    }
}

impl WithTree for Portfolio<'_, '_> {
    fn run(mut self, tree: impl Tree) -> Answer<Selection> {
        if self.tally.is_listing() {
            return self.list(tree);
        }
        let mut trees = BothRules::new(tree, self.request);
        let mut memo: Side<Box<dyn MemoCount>> = Side::NotBegun;
        let mut learning: Side<CoverSearch> = Side::NotBegun;
        let mut round = FIRST_ROUND;
        let mut searched = 0;
        loop {
            trees.run(self.meter, round);
            searched += round;
            if trees.is_finished() || self.meter.is_exhausted() {
                break;
            }
            if self.run_memo(&mut memo, round, searched, trees.leader())
                || (!trees.has_solution() && self.run_learning(&mut learning, round, searched))
            {
                break;
            }
            if !trees.has_both() && searched >= FIRST_RULE_ALONE && self.is_worth_a_side(searched) {
                trees.add_weighted(&self.index.options, self.request, self.meter);
            }
            round = (searched / 2).clamp(FIRST_ROUND, LONGEST_ROUND);
        }
        let mut answer = trees.answer().with_method(self.name);
        if let Side::Running(memo) = memo {
            answer = better(answer, memo.answer().with_method("memo"));
        }
        if let Side::Running(learning) = learning {
            answer = better(answer, learning.answer().with_method("cdcl"));
        }
        answer
    }
}

impl<'a> Portfolio<'a, '_> {
    /// Solutions that have been shown cannot be taken back, so it chooses a rule first and keeps to it.
    fn list(self, tree: impl Tree) -> Answer<Selection> {
        let brief = &Request::new(self.request.limit.min(TRIAL_SOLUTIONS));
        let mut trial = BothRules::new(tree, brief);
        trial.run(self.meter, FIRST_RULE_ALONE);
        if !trial.is_finished() {
            trial.add_weighted(&self.index.options, brief, self.meter);
            trial.run(self.meter, 2 * FIRST_RULE_ALONE);
        }
        trial.restart(self.request).list(self.tally, self.meter).with_method(self.name)
    }

    /// Setting a side method up reads the whole cover several times, so the search must be worth that.
    fn is_worth_a_side(&self, searched: u64) -> bool {
        searched > self.index.cover.use_count() as u64
    }

    fn run_memo(
        &mut self,
        memo: &mut Side<Box<dyn MemoCount>>,
        round: u64,
        searched: u64,
        search: &TreeSearch<impl Tree>,
    ) -> bool {
        if !self.is_worth_a_side(searched) {
            return false;
        }
        let Some(count) = memo.running(|| memo::start(self.index, self.request, self.meter).ok())
        else {
            return false;
        };
        // Hits come only once some states have been finished, so a young count always gets a fair share.
        let first_share = if searched <= FIRST_RULE_ALONE { round / 2 } else { round / 24 };
        if count.run(self.meter, first_share) {
            return true;
        }
        count.run(self.meter, further_rounds(&count.progress(), search) * round)
    }

    fn run_learning(
        &mut self,
        learning: &mut Side<CoverSearch<'a>>,
        round: u64,
        searched: u64,
    ) -> bool {
        if !self.is_worth_a_side(searched / 4) {
            return false;
        }
        let begin = || {
            CoverSearch::new(
                self.index.cover,
                self.request,
                Tally::new(self.request.limit),
                self.meter,
            )
            .ok()
        };
        let Some(search) = learning.running(begin) else { return false };
        // Once it has found a solution, it is a slow way to count them.
        let is_counting = search.solutions() > 0 && self.request.limit > 16;
        let share = if is_counting { 0 } else { round / 4 / self.request.threads as u64 };
        search.run(self.meter, share)
    }
}

/// The rounds of work that the memoised count earns, by how its pace compares with the search's.
fn further_rounds(memo: &Progress, search: &TreeSearch<impl Tree>) -> u64 {
    let for_equal_work = memo.work / search.work().max(1) as f64;
    let solutions = search.solutions() as f64 * for_equal_work;
    if memo.solutions.max(solutions) < TELLING_SOLUTIONS {
        let is_ahead = memo.share_done >= search.share_done() * for_equal_work;
        return if is_ahead && memo.hit_rate >= GOOD_HIT_RATE { 4 } else { 0 };
    }
    match memo.solutions / solutions {
        4.0.. => 16,
        1.0.. => 4,
        _ => 0,
    }
}
