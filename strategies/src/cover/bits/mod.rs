//! The live options as one set of bits. Taking an option is an AND, an item's size is a population
//! count, and nothing is undone. When few options are left, they are renumbered into fewer words.

mod bulk;
mod kernel;
mod narrowing;
mod rivals;
mod table;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use kernel::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

use super::index::Index;
use super::tree::{Task, Tree};
use super::weights::{Branching, Weights};
use bulk::Bulk;
use dokulab_engine::{Bounds, Cover};
use kernel::{Kernel, LANE_MASK, LANES};
use narrowing::{Activity, History, Start};
use rivals::Rivals;
use table::{MOST_ROW_WORDS, Table};
use words::words_for;

/// The most primary items.
pub const MOST_ITEMS: usize = LANE_MASK as usize;

/// A node on the way down.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Where its state starts in [`Bits::states`].
    state: usize,
    table: usize,
    /// How many options were taken above it.
    taken: usize,
    /// It is there if the node might have been renumbered.
    start: Option<Start>,
}

/// What the sizes of the items with bounds 1:1 show.
enum Scan {
    /// This lane's item has no option.
    Starved(usize),
    /// Some have only one; see [`Bits::tight`].
    Tight,
    /// The lowest score, with its lane.
    Best(u32),
}

#[derive(Clone)]
pub struct Bits<'a, K> {
    kernel: K,
    index: &'a Index<'a>,
    rivals: Rivals<'a>,
    /// The table of the whole cover, and then ever narrower ones.
    tables: Vec<Table>,
    states: Vec<u64>,
    above: Vec<Level>,
    level: Level,
    taken: Vec<u32>,
    /// For each counted item, the options taken that use it.
    uses: Vec<u32>,
    /// The first lane of a block, and a bit for each of its items that has one option.
    tight: Vec<(usize, u8)>,
    ranks: Vec<usize>,
    activity: Activity,
    history: History,
    bulk: Bulk,
    weights: Weights,
    /// Each is about the time of counting one masked word.
    steps: u64,
}

/// About how much memory one thread needs.
pub fn bytes_for(cover: &Cover) -> u64 {
    let words = words_for(cover.option_count()) as u64;
    let rows = (2 * words * cover.option_count() as u64).min(MOST_ROW_WORDS as u64);
    8 * (2 * words * (cover.primary_count() as u64 + 8) + 4 * rows)
        + 24 * cover.option_count() as u64
}

impl<'a, K: Kernel> Bits<'a, K> {
    pub fn new(kernel: K, index: &'a Index, branching: Branching) -> Bits<'a, K> {
        // Options of one item then lie together, so a block's masks span fewer words.
        let mut order = index.options.clone();
        order.sort_by_cached_key(|&option| {
            index.cover.option(option).iter().map(|used| used.item).min()
        });
        let rivals = Rivals::new(index, &order);
        Bits {
            kernel,
            index,
            tables: vec![Table::of_cover(index, order, &rivals.numbers)],
            rivals,
            states: Vec::new(),
            above: Vec::new(),
            level: Level::default(),
            taken: Vec::new(),
            uses: vec![0; index.counted_items.len()],
            tight: Vec::new(),
            ranks: Vec::new(),
            activity: Activity::default(),
            history: History::new(),
            bulk: Bulk::new(),
            weights: Weights::new(index.cover.primary_count(), branching),
            steps: 0,
        }
    }

    /// Makes sure that an option has its row in a table.
    #[inline(always)]
    fn need_row(&mut self, table: usize, option: u32) {
        if !self.tables[table].has_row(option) {
            self.make_row(table, option);
        }
    }

    #[inline(never)]
    fn make_row(&mut self, table: usize, option: u32) {
        let Table { option_words, ref options, ref numbers_above, .. } = self.tables[table];
        if table == 0 {
            let original = options[option as usize];
            self.steps +=
                self.rivals.fill_row(original, self.tables[0].new_row(option), option_words);
            return;
        }
        let number_above = numbers_above[option as usize];
        if !self.tables[table - 1].has_row(number_above) {
            self.make_row(table - 1, number_above);
        }
        let [above, own] = &mut self.tables[table - 1..=table] else {
            unreachable!("these are two")
        };
        self.steps += 8 + 3 * above.state_words as u64;
        let kernel = self.kernel;
        kernel.run(
            #[inline(always)]
            || own.narrow_row(kernel, above, option),
        );
    }

    /// Takes a live option into the current state.
    #[inline(always)]
    fn take(&mut self, option: u32) {
        self.need_row(self.level.table, option);
        let row = self.tables[self.level.table].row(option);
        self.states[self.level.state..].iter_mut().zip(row).for_each(|(word, kept)| *word &= kept);
        self.note_taken(option);
    }

    #[inline(always)]
    fn note_taken(&mut self, option: u32) {
        let table = &self.tables[self.level.table];
        let original = table.options[option as usize];
        self.taken.push(original);
        self.activity.takes += 1;
        self.steps += 6 + table.state_words as u64 / 4;
        if self.uses.is_empty() {
            return;
        }
        for (counted, bounds) in counted_uses(self.index.cover, &self.rivals.places, original) {
            self.steps += 2;
            self.uses[counted] += 1;
            if self.uses[counted] == bounds.upper {
                self.states[self.level.state..]
                    .iter_mut()
                    .zip(table.counted_mask(counted))
                    .for_each(|(word, full)| *word &= !full);
            }
        }
    }

    #[inline(always)]
    fn scan(&mut self) -> Scan {
        let kernel = self.kernel;
        let table = &self.tables[self.level.table];
        let (live, open) = self.states[self.level.state..].split_at(table.option_words);
        let mut best = kernel.no_scores();
        self.activity.scans += 1;
        self.tight.clear();
        for (number, block) in table.blocks.iter().enumerate() {
            let open = (open[number / 8] >> (number % 8 * LANES)) as u8;
            if open == 0 {
                continue;
            }
            let sizes = kernel.sizes(table.block_masks(block), &live[block.first_word as usize..]);
            self.steps += 2 + u64::from(block.words);
            let short = kernel.below(sizes, 2) & open;
            if short != 0 {
                match kernel.below(sizes, 1) & open {
                    0 => self.tight.push((number * LANES, short)),
                    starved => {
                        return Scan::Starved(number * LANES + starved.trailing_zeros() as usize);
                    }
                }
            }
            best = kernel.better(best, sizes, &block.factors, (number * LANES) as u32);
        }
        if self.tight.is_empty() { Scan::Best(kernel.lowest(best)) } else { Scan::Tight }
    }

    /// Takes the last option of each tight item. The lane of an item that loses it is the error.
    #[inline(always)]
    fn take_forced(&mut self) -> Result<(), usize> {
        for place in 0..self.tight.len() {
            let (first, lanes) = self.tight[place];
            for lane in words::members(0, lanes.into()).map(|lane| first + lane) {
                let table = &self.tables[self.level.table];
                let (live, open) = self.states[self.level.state..].split_at(table.option_words);
                if words::has(open, lane) {
                    let (first_word, mask) = table.mask(lane);
                    let (word, bits) = (first_word..)
                        .zip(mask)
                        .map(|(word, mask)| (word, mask & live[word]))
                        .find(|(_, bits)| *bits != 0)
                        .ok_or(lane)?;
                    self.take(64 * word as u32 + bits.trailing_zeros());
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn blame(&mut self, lane: usize) {
        let table = &mut self.tables[self.level.table];
        self.weights.blame(table.items[lane]);
        table.blocks[lane / LANES].factors[lane % LANES] = self.weights.factor(table.items[lane]);
    }

    /// The counted item with the lowest score, as that score, the item and its branches. It is none
    /// if all have enough, and has no branches if it has too few options.
    #[inline(always)]
    fn best_counted(&mut self) -> Option<(u32, usize, usize)> {
        let table = &self.tables[self.level.table];
        let live = &self.states[self.level.state..];
        let mut best: Option<(u32, usize, usize)> = None;
        for (counted, (&item, &uses)) in self.index.counted_items.iter().zip(&self.uses).enumerate()
        {
            let lower = self.index.cover.bounds(item).map_or(0, |bounds| bounds.lower);
            if uses >= lower {
                continue;
            }
            let size: u32 = table
                .counted_mask(counted)
                .iter()
                .zip(live)
                .map(|(mask, live)| (mask & live).count_ones())
                .sum();
            self.steps += 3 + table.option_words as u64;
            let branches = (size + 1).saturating_sub(lower - uses);
            if branches == 0 {
                self.weights.blame(item);
                return Some((0, counted, 0));
            }
            let score = (branches as f32 * self.weights.factor(item)).to_bits();
            if best.is_none_or(|(lowest, ..)| score < lowest) {
                best = Some((score, counted, branches as usize));
            }
        }
        best
    }

    /// Appends the live options of a mask that starts at some word.
    #[inline(always)]
    fn push_live(
        &self,
        (first_word, mask): (usize, impl Iterator<Item = u64>),
        branches: &mut Vec<u32>,
    ) {
        let live = &self.states[self.level.state..];
        for (word, mask) in (first_word..).zip(mask) {
            words::members(word, mask & live[word]).for_each(|option| branches.push(option as u32));
        }
    }
}

/// The counted items of an option of the cover, by their numbers among those.
#[inline(always)]
fn counted_uses(
    cover: &Cover,
    places: &[u32],
    option: u32,
) -> impl Iterator<Item = (usize, Bounds)> {
    cover.option(option).iter().filter_map(move |used| {
        let bounds = cover.bounds(used.item).filter(|&bounds| bounds != Bounds::ONCE)?;
        Some((places[used.item as usize] as usize, bounds))
    })
}

impl<K: Kernel> Tree for Bits<'_, K> {
    fn start(&mut self, task: &Task) {
        self.above.clear();
        self.level = Level::default();
        self.taken.clear();
        self.uses.fill(0);
        self.tables[0].take_factors(&self.weights);
        self.states.resize(self.states.len().max(self.tables[0].state_words), 0);
        self.tables[0].write_full_state(&mut self.states);
        self.steps += (task.dropped.len() + self.tables[0].items.len()) as u64;
        task.dropped.iter().for_each(|&option| self.drop_branch(self.branch_of(option)));
        task.taken.iter().for_each(|&option| self.take(self.branch_of(option)));
    }

    #[inline(always)]
    fn examine(&mut self, branches: &mut Vec<u32>) -> bool {
        let best = loop {
            let starved = match self.scan() {
                Scan::Best(best) => break best,
                Scan::Starved(lane) => lane,
                Scan::Tight => match self.take_forced() {
                    Ok(()) => continue,
                    Err(lane) => lane,
                },
            };
            self.blame(starved);
            return false;
        };
        match self.best_counted().filter(|&(score, ..)| score < best & !LANE_MASK) {
            Some((_, _, 0)) => {}
            Some((_, counted, count)) => {
                self.narrow_if_worthwhile(0);
                let end = branches.len() + count;
                self.push_live(
                    (0, self.tables[self.level.table].counted_mask(counted).iter().copied()),
                    branches,
                );
                branches.truncate(end);
            }
            None if best == u32::MAX => {
                if !self.uses.is_empty() {
                    self.push_live(
                        (
                            0,
                            std::iter::repeat_n(
                                u64::MAX,
                                self.tables[self.level.table].option_words,
                            ),
                        ),
                        branches,
                    );
                }
                return true;
            }
            None => {
                let lane = self.narrow_if_worthwhile((best & LANE_MASK) as usize);
                self.push_live(self.tables[self.level.table].mask(lane), branches);
            }
        }
        false
    }

    #[inline(always)]
    fn count_below(&mut self) -> Option<(u64, u64)> {
        self.count_in_bulk()
    }

    #[inline(always)]
    fn descend(&mut self, option: u32) {
        self.need_row(self.level.table, option);
        let row = self.tables[self.level.table].row(option);
        let start = self.level.state;
        let end = start + 2 * row.len();
        if self.states.len() < end {
            self.states.resize(2 * end, 0);
        }
        let (state, child) = self.states[start..end].split_at_mut(row.len());
        child
            .iter_mut()
            .zip(state)
            .zip(row)
            .for_each(|((child, word), kept)| *child = *word & kept);
        self.above.push(self.level);
        self.level = Level {
            state: start + row.len(),
            table: self.level.table,
            taken: self.taken.len(),
            start: None,
        };
        self.note_taken(option);
    }

    #[inline(always)]
    fn ascend(&mut self) {
        let below = std::mem::replace(&mut self.level, self.above.pop().expect("it has descended"));
        if !self.uses.is_empty() {
            for &option in &self.taken[below.taken..] {
                counted_uses(self.index.cover, &self.rivals.places, option)
                    .for_each(|(counted, _)| self.uses[counted] -= 1);
            }
        }
        self.taken.truncate(below.taken);
        if let Some(start) = below.start {
            self.history.note(start, self.activity);
        }
        if below.table != self.level.table && self.weights.branching == Branching::Weighted {
            self.tables[self.level.table].take_factors(&self.weights);
        }
    }

    #[inline(always)]
    fn drop_branch(&mut self, option: u32) {
        words::remove(&mut self.states[self.level.state..], option as usize);
    }

    fn branch_of(&self, option: u32) -> u32 {
        self.rivals.numbers[option as usize]
    }

    fn option_of(&self, depth: usize, option: u32) -> u32 {
        self.tables[self.above[depth].table].options[option as usize]
    }

    #[inline(always)]
    fn taken(&self) -> &[u32] {
        &self.taken
    }

    #[inline(always)]
    fn take_work(&mut self) -> u64 {
        1 + std::mem::take(&mut self.steps) / 16
    }

    fn weights(&mut self) -> &mut Weights {
        &mut self.weights
    }

    #[inline(always)]
    fn with_instructions<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        self.kernel.run(
            #[inline(always)]
            || run(self),
        )
    }
}
