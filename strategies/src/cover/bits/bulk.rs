//! Counting a small subtree whole, without naming its solutions.
//!
//! A depth-first walk loses most of its time to mispredicted jumps. Here nodes wait in a queue, and
//! each takes the same steps, so the processor works on several at once.

use super::Bits;
use super::kernel::{Kernel, LANE_BITS, LANE_MASK, LANES, MaskWords};
use super::words::{self, words_for};
use crate::cover::weights::Branching;
use std::hint::select_unpredictable;

/// Nodes that can wait. A subtree that needs more is walked a level further first.
const QUEUE: usize = 1 << 11;
const MOST_WORDS: usize = 8;
const MOST_ITEMS: usize = 128;
/// The words of masks that sizing all items may read, eight at a time.
const MOST_SCAN_STEPS: usize = 64;
/// Making a table reads the one above about as long as this many scans.
const SCANS_PER_TABLE: u64 = 24;
/// What one option adds to a score.
const ONE_OPTION: u32 = 1 << LANE_BITS;

/// A node that waits, apart from its live options.
#[derive(Clone, Copy, Default)]
struct Waiting {
    open: [u64; 2],
    /// The untried options and the lane of the item to branch on.
    score: u32,
}

#[derive(Clone)]
pub struct Bulk {
    /// Subtrees with more live options have proved too large.
    most_live: usize,
    /// The nodes of recent subtrees, which tell whether renumbering one will pay.
    usual_nodes: usize,
    live_sets: Vec<u64>,
    queue: Vec<Waiting>,
    /// The table's masks, with every word stored.
    masks: Vec<MaskWords>,
}

impl Bulk {
    pub fn new() -> Bulk {
        Bulk {
            most_live: 64 * MOST_WORDS,
            usual_nodes: QUEUE,
            live_sets: Vec::new(),
            queue: Vec::new(),
            masks: Vec::new(),
        }
    }
}

/// None if a table of this size cannot be counted in bulk.
fn scan_steps(options: usize, items: usize) -> Option<usize> {
    let steps = words_for(options) * items.div_ceil(LANES);
    (words_for(options) <= MOST_WORDS && items <= MOST_ITEMS && steps <= MOST_SCAN_STEPS)
        .then_some(steps)
}

impl<K: Kernel> Bits<'_, K> {
    /// The solutions and the nodes below the current node, which has branches. None if it is too large.
    #[inline(always)]
    pub(super) fn count_in_bulk(&mut self) -> Option<(u64, u64)> {
        // The queue keeps no uses of counted items, and the weighted rule must see each failure.
        if !self.uses.is_empty() || self.weights.branching == Branching::Weighted {
            return None;
        }
        let table = &self.tables[self.level.table];
        let state = &self.states[self.level.state..][..table.state_words];
        let (live, open) = state.split_at(table.option_words);
        let (live_count, open_count) = (words::count(live), words::count(open));
        if live_count > self.bulk.most_live {
            return None;
        }
        let narrow_steps = scan_steps(live_count, open_count)?;
        let present_steps = scan_steps(table.options.len(), table.items.len());
        let saving = present_steps.unwrap_or(table.masks.len() + MOST_SCAN_STEPS) - narrow_steps;
        let cost = live_count + open_count * table.option_words;
        let mut start = [0; MOST_WORDS + 2];
        let mut number = self.level.table;
        if self.bulk.usual_nodes * saving > cost {
            self.make_narrow_table();
            self.activity.scans += SCANS_PER_TABLE;
            number += 1;
            self.tables[number].write_full_state(&mut start);
        } else {
            present_steps?;
            start[..state.len()].copy_from_slice(state);
        }
        let (solutions, nodes) = match self.tables[number].option_words {
            1 => self.count_from::<1>(number, &start),
            2 => self.count_from::<2>(number, &start),
            3 => self.count_from::<3>(number, &start),
            4 => self.count_from::<4>(number, &start),
            5 => self.count_from::<5>(number, &start),
            6 => self.count_from::<6>(number, &start),
            7 => self.count_from::<7>(number, &start),
            _ => self.count_from::<MOST_WORDS>(number, &start),
        };
        self.steps += (20 + nodes * (4 + self.bulk.masks.len()) / 3) as u64;
        self.bulk.usual_nodes = (15 * self.bulk.usual_nodes + nodes).div_ceil(16);
        if solutions.is_none() {
            self.bulk.most_live = live_count - live_count.div_ceil(8);
        }
        Some((solutions?, nodes as u64))
    }

    /// The solutions below a state of a table, unless the queue overflows, and the nodes visited.
    #[inline(always)]
    fn count_from<const WORDS: usize>(
        &mut self,
        table: usize,
        start: &[u64],
    ) -> (Option<u64>, usize) {
        let mut live_sets = std::mem::take(&mut self.bulk.live_sets);
        let mut queue = std::mem::take(&mut self.bulk.queue);
        let mut masks = std::mem::take(&mut self.bulk.masks);
        live_sets.resize(QUEUE * MOST_WORDS, 0);
        queue.resize(QUEUE, Waiting::default());
        self.tables[table].write_whole_masks(&mut masks);
        let kernel = self.kernel;
        let outcome = kernel.run(
            #[inline(always)]
            || {
                let live_sets = &mut live_sets.as_chunks_mut::<WORDS>().0[..QUEUE];
                self.drain(table, start, masks.as_chunks().0, live_sets, &mut queue[..QUEUE])
            },
        );
        self.bulk = Bulk { live_sets, queue, masks, ..self.bulk };
        outcome
    }

    /// Each step takes one option of a waiting node. What is left of that node and the new node are
    /// both written to the queue, and each is kept only if it has an option to try.
    #[inline(always)]
    fn drain<const WORDS: usize>(
        &mut self,
        table: usize,
        start: &[u64],
        masks: &[[MaskWords; WORDS]],
        live_sets: &mut [[u64; WORDS]],
        queue: &mut [Waiting],
    ) -> (Option<u64>, usize) {
        let (live, open) = parts::<WORDS>(start);
        live_sets[0] = live;
        queue[0] = Waiting { open, score: lowest_score(self.kernel, masks, &live, open) };
        let (mut head, mut tail, mut solutions) = (0, 1, 0);
        while head < tail {
            if tail - head >= QUEUE - 2 {
                return (None, head);
            }
            let live = live_sets[head % QUEUE];
            let Waiting { open, score } = queue[head % QUEUE];
            head += 1;
            let option = first_option(masks, (score & LANE_MASK) as usize, &live);
            live_sets[tail % QUEUE] = live;
            words::remove(&mut live_sets[tail % QUEUE], option as usize);
            queue[tail % QUEUE] = Waiting { open, score: score - ONE_OPTION };
            tail += usize::from(score >= 2 * ONE_OPTION);

            self.need_row(table, option);
            let (kept, left_open) = parts::<WORDS>(self.tables[table].row(option));
            let live = std::array::from_fn(|word| live[word] & kept[word]);
            let open = [open[0] & left_open[0], open[1] & left_open[1]];
            let score = lowest_score(self.kernel, masks, &live, open);
            live_sets[tail % QUEUE] = live;
            queue[tail % QUEUE] = Waiting { open, score };
            tail += usize::from((ONE_OPTION..u32::MAX).contains(&score));
            solutions += u64::from(score == u32::MAX);
        }
        (Some(solutions), head)
    }
}

/// The options and the items of a state or a row.
#[inline(always)]
fn parts<const WORDS: usize>(state: &[u64]) -> ([u64; WORDS], [u64; 2]) {
    let (options, items) = state.split_first_chunk().expect("a state starts with its options");
    (*options, [items[0], items.get(1).copied().unwrap_or(0)])
}

/// The size and the lane of the open item with the fewest options; `u32::MAX` if none is open.
#[inline(always)]
fn lowest_score<K: Kernel, const WORDS: usize>(
    kernel: K,
    masks: &[[MaskWords; WORDS]],
    live: &[u64; WORDS],
    open: [u64; 2],
) -> u32 {
    let mut open = u128::from(open[1]) << 64 | u128::from(open[0]);
    let mut best = kernel.no_scores();
    for (number, block) in masks.iter().enumerate() {
        best = kernel.fewer(best, kernel.sizes(block, live), open as u8, (number * LANES) as u32);
        open >>= LANES;
    }
    kernel.lowest(best)
}

#[inline(always)]
fn first_option<const WORDS: usize>(
    masks: &[[MaskWords; WORDS]],
    lane: usize,
    live: &[u64; WORDS],
) -> u32 {
    let mut first = 0;
    for word in (0..WORDS).rev() {
        let bits = masks[lane / LANES][word].0[lane % LANES] & live[word];
        first = select_unpredictable(bits != 0, 64 * word as u32 + bits.trailing_zeros(), first);
    }
    first
}
