//! Renumbering the live options of a subtree into fewer words, where that is likely to pay.

use super::Bits;
use super::kernel::Kernel;
use super::table::Table;
use super::words::{self, words_for};
use crate::cover::weights::Branching;

/// Renumbering must divide the words of a state by this much.
const LEAST_DIVISOR: usize = 2;
/// A mean is taken over about this many recent subtrees.
const REMEMBERED: f32 = 64.0;
/// Live options are sorted into two classes for each doubling of their number.
const CLASSES: usize = 64;

/// How often the search has sized its items, and how often it has taken an option.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    pub scans: u64,
    pub takes: u64,
}

/// The start of a subtree.
#[derive(Clone, Copy)]
pub struct Start {
    class: usize,
    activity: Activity,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    subtrees: f32,
    scans: f32,
    takes: f32,
}

/// What recent subtrees took, by their numbers of live options.
#[derive(Clone)]
pub struct History([Mean; CLASSES]);

impl History {
    pub fn new() -> History {
        History([Mean::default(); CLASSES])
    }

    /// Notes a subtree that ends now.
    #[inline(always)]
    pub fn note(&mut self, start: Start, now: Activity) {
        let mean = &mut self.0[start.class];
        mean.subtrees = (mean.subtrees + 1.0).min(REMEMBERED);
        mean.scans += ((now.scans - start.activity.scans) as f32 - mean.scans) / mean.subtrees;
        mean.takes += ((now.takes - start.activity.takes) as f32 - mean.takes) / mean.subtrees;
    }
}

/// Whether a subtree like these saves more steps in a narrow table than that table and its rows cost.
#[inline(always)]
fn pays(table: &Table, live: usize, open: usize, usual: Mean) -> bool {
    let mask_words = table.masks.len() as f32 / table.blocks.len().max(1) as f32;
    let kept = words_for(live) as f32 / table.option_words as f32;
    let counted_steps = table.counted_masks.len() as f32;
    let scan_steps =
        (2.0 + mask_words) * (open as f32 / 4.0).min(table.blocks.len() as f32) + counted_steps;
    let saving =
        (1.0 - kept) * (usual.scans * scan_steps + usual.takes * table.state_words as f32 / 4.0);
    let rows = usual.takes.min(live as f32) * (8 + 3 * table.state_words) as f32;
    let masks = 3.0 * (open as f32 * (1.0 + mask_words) + counted_steps);
    usual.subtrees == 0.0 || saving > (40 + live) as f32 + masks + rows
}

impl<K: Kernel> Bits<'_, K> {
    /// Moves this node to a narrower table if that is worth it. Gives the new number of a lane.
    #[inline(always)]
    pub(super) fn narrow_if_worthwhile(&mut self, lane: usize) -> usize {
        let table = &self.tables[self.level.table];
        if table.option_words < LEAST_DIVISOR {
            return lane;
        }
        let state = &self.states[self.level.state..][..table.state_words];
        let (live, open) = state.split_at(table.option_words);
        let live_count = words::count(live);
        if live_count == 0 || words_for(live_count) * LEAST_DIVISOR > table.option_words {
            return lane;
        }
        let class = (live_count as u64).pow(2).ilog2() as usize;
        self.level.start = Some(Start { class, activity: self.activity });
        if !pays(table, live_count, words::count(open), self.history.0[class]) {
            return lane;
        }
        let earlier_in_word = open.get(lane / 64).map_or(0, |bits| bits & ((1 << (lane % 64)) - 1));
        let new_lane = words::count(&open[..lane / 64]) + earlier_in_word.count_ones() as usize;
        self.make_narrow_table();
        self.level.table += 1;
        let own = &mut self.tables[self.level.table];
        if self.weights.branching == Branching::Weighted {
            own.take_factors(&self.weights);
        }
        own.write_full_state(&mut self.states[self.level.state..]);
        new_lane
    }

    /// Makes the table after the current one that of the current state.
    #[inline(always)]
    pub(super) fn make_narrow_table(&mut self) {
        let number = self.level.table;
        if self.tables.len() == number + 1 {
            self.tables.push(Table::default());
        }
        let [above, own] = &mut self.tables[number..=number + 1] else {
            unreachable!("these are two")
        };
        let state = &self.states[self.level.state..][..above.state_words];
        own.narrow(self.kernel, above, state, &mut self.ranks);
        let mask_words = 1 + above.masks.len() / above.blocks.len().max(1);
        self.steps += (40 + own.options.len() + 3 * own.items.len() * mask_words) as u64;
    }
}
