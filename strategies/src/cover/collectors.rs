//! The two uses of a walk: counting its solutions, and listing them.

use super::walker::Collector;
use crate::tally::Tally;
use dokulab_engine::Selection;

/// For fewer solutions than this, a count of whole subtrees would mostly overshoot.
const FEWEST_IN_BULK: u64 = 1 << 10;

pub struct Counting {
    pub wanted: u64,
    pub solutions: u64,
    pub needs_first: bool,
    pub first: Option<Selection>,
}

impl Collector for Counting {
    #[inline(always)]
    fn add(&mut self, options: &[u32]) {
        if std::mem::take(&mut self.needs_first) {
            self.first = Some(Selection::new(options.to_vec()));
        }
        self.solutions += 1;
    }

    #[inline(always)]
    fn wants_more(&self) -> bool {
        self.solutions < self.wanted
    }

    #[inline(always)]
    fn takes_counts(&self) -> bool {
        self.wanted >= FEWEST_IN_BULK
    }

    #[inline(always)]
    fn add_count(&mut self, solutions: u64) -> bool {
        if self.needs_first && solutions > 0 {
            return false;
        }
        self.solutions += solutions;
        true
    }
}

pub struct Listing<'a> {
    pub tally: Tally<'a, Selection>,
    pub wants_more: bool,
}

impl Collector for Listing<'_> {
    fn add(&mut self, options: &[u32]) {
        self.wants_more = self.tally.record(|| Selection::new(options.to_vec()));
    }

    fn wants_more(&self) -> bool {
        self.wants_more
    }
}
