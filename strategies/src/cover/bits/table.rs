//! The options and items of a subtree, numbered densely, with their masks.
//!
//! A *state* has a bit for each live option and then, from a new word on, a bit for each item that
//! is still open. An option's *row* is the state that would remain if it alone were taken.

use super::kernel::{Kernel, LANES, MaskWords};
use super::words::{self, words_for};
use crate::cover::index::Index;
use crate::cover::weights::Weights;
use dokulab_engine::Bounds;

/// The words of all rows of a table. If there are more rows than fit, they share places.
pub const MOST_ROW_WORDS: usize = 1 << 21;
const NO_ROW: u32 = u32::MAX;

/// Eight items. Their masks are stored only over the words in which one of them has an option.
#[derive(Clone, Copy)]
pub struct Block {
    pub factors: [f32; LANES],
    pub first_word: u32,
    pub words: u32,
    /// Where they start in [`Table::masks`].
    pub start: u32,
}

#[derive(Clone, Default)]
pub struct Table {
    /// For each option, its number in the cover and in the table above.
    pub options: Vec<u32>,
    pub numbers_above: Vec<u32>,
    /// The cover's number of each item with bounds 1:1.
    pub items: Vec<u32>,
    pub blocks: Vec<Block>,
    pub masks: Vec<MaskWords>,
    /// For each counted item in turn, a whole mask.
    pub counted_masks: Vec<u64>,
    /// The state of the table above from which this one was made.
    pub selector: Vec<u64>,
    pub option_words: usize,
    pub state_words: usize,
    /// Rows are made when they are first needed. Each place notes whose it holds.
    rows: Vec<u64>,
    row_owners: Vec<u32>,
}

impl Table {
    /// The table of a whole cover, with its options in this order.
    pub fn of_cover(index: &Index, options: Vec<u32>, numbers: &[u32]) -> Table {
        let items: Vec<u32> = index
            .primary_items()
            .filter(|&item| index.cover.bounds(item) == Some(Bounds::ONCE))
            .collect();
        let members =
            |item: u32| index.users(item).iter().map(|user| numbers[user.option as usize] as usize);
        let mut table = Table { options, ..Table::default() };
        for eight in items.chunks(LANES) {
            let words = || eight.iter().flat_map(|&item| members(item)).map(|member| member / 64);
            let first_word = words().min().unwrap_or(0);
            let start = table.push_block(first_word, words().max().map_or(0, |last| last + 1));
            for (lane, &item) in eight.iter().enumerate() {
                members(item).for_each(|member| {
                    table.masks[start + member / 64 - first_word].0[lane] |= 1 << (member % 64)
                });
            }
        }
        table.items = items;
        table.size_rows();
        table.counted_masks = vec![0; index.counted_items.len() * table.option_words];
        for (counted, &item) in index.counted_items.iter().enumerate() {
            members(item).for_each(|member| {
                words::insert(&mut table.counted_masks[counted * table.option_words..], member)
            });
        }
        table
    }

    /// Becomes the table of what is left in a state of `above`.
    #[inline(always)]
    pub fn narrow<K: Kernel>(
        &mut self,
        kernel: K,
        above: &Table,
        state: &[u64],
        ranks: &mut Vec<usize>,
    ) {
        let (live, open) = state.split_at(above.option_words);
        self.selector.clear();
        self.selector.extend_from_slice(state);
        self.numbers_above.clear();
        ranks.clear();
        for (word, &bits) in live.iter().enumerate() {
            ranks.push(self.numbers_above.len());
            self.numbers_above.extend(words::members(word, bits).map(|number| number as u32));
        }
        ranks.push(self.numbers_above.len());
        self.options.clear();
        self.options
            .extend(self.numbers_above.iter().map(|&number| above.options[number as usize]));

        self.items.clear();
        for (word, &bits) in open.iter().enumerate() {
            self.items.extend(words::members(word, bits).map(|lane| lane as u32));
        }
        self.blocks.clear();
        self.masks.clear();
        for first in (0..self.items.len()).step_by(LANES) {
            self.narrow_block(kernel, above, first, live, ranks);
        }
        self.items.iter_mut().for_each(|item| *item = above.items[*item as usize]);
        self.size_rows();

        self.counted_masks.clear();
        for mask in above.counted_masks.chunks_exact(above.option_words) {
            let start = self.counted_masks.len();
            self.counted_masks.resize(start + self.option_words, 0);
            words::pack(kernel, mask.iter().copied(), live, 0, |word, bits| {
                self.counted_masks[start + word] |= bits
            });
        }
    }

    /// Adds the block of the items from `first` on, which are still given by their lanes above.
    #[inline(always)]
    fn narrow_block<K: Kernel>(
        &mut self,
        kernel: K,
        above: &Table,
        first: usize,
        live: &[u64],
        ranks: &[usize],
    ) {
        let lanes = first..self.items.len().min(first + LANES);
        let mut first_bit = usize::MAX;
        let mut end_bit = 0;
        for &lane_above in &self.items[lanes.clone()] {
            let block = &above.blocks[lane_above as usize / LANES];
            first_bit = first_bit.min(ranks[block.first_word as usize]);
            end_bit = end_bit.max(ranks[(block.first_word + block.words) as usize]);
        }
        let first_word = first_bit / 64;
        let start = self.push_block(first_word, words_for(end_bit));
        let masks = &mut self.masks[start..];
        for (lane, &lane_above) in self.items[lanes].iter().enumerate() {
            let (word_above, mask) = above.mask(lane_above as usize);
            words::pack(kernel, mask, &live[word_above..], ranks[word_above], |word, bits| {
                masks[word - first_word].0[lane] |= bits
            });
        }
    }

    #[inline(always)]
    fn push_block(&mut self, first_word: usize, end_word: usize) -> usize {
        let start = self.masks.len();
        let words = end_word - first_word;
        self.masks.resize(start + words, MaskWords::default());
        self.blocks.push(Block {
            factors: [1.0; LANES],
            first_word: first_word as u32,
            words: words as u32,
            start: start as u32,
        });
        start
    }

    #[inline(always)]
    fn size_rows(&mut self) {
        self.option_words = words_for(self.options.len());
        self.state_words = self.option_words + words_for(self.items.len());
        let fitting = 1 << (MOST_ROW_WORDS / self.state_words.max(1)).max(1).ilog2();
        let places = self.options.len().next_power_of_two().min(fitting);
        self.row_owners.clear();
        self.row_owners.resize(places, NO_ROW);
        if self.rows.len() < places * self.state_words {
            self.rows = vec![0; places * self.state_words];
        }
    }

    /// Writes the state in which nothing is taken.
    pub fn write_full_state(&self, state: &mut [u64]) {
        let (live, open) = state[..self.state_words].split_at_mut(self.option_words);
        words::fill_with_all(live, self.options.len());
        words::fill_with_all(open, self.items.len());
    }

    /// Writes the masks of each block in turn, over all words.
    #[inline(always)]
    pub fn write_whole_masks(&self, whole: &mut Vec<MaskWords>) {
        whole.clear();
        whole.resize(self.blocks.len() * self.option_words, MaskWords::default());
        for (block, whole) in self.blocks.iter().zip(whole.chunks_exact_mut(self.option_words)) {
            whole[block.first_word as usize..][..block.words as usize]
                .copy_from_slice(self.block_masks(block));
        }
    }

    pub fn take_factors(&mut self, weights: &Weights) {
        for (block, items) in self.blocks.iter_mut().zip(self.items.chunks(LANES)) {
            block
                .factors
                .iter_mut()
                .zip(items)
                .for_each(|(factor, &item)| *factor = weights.factor(item));
        }
    }

    /// The first word that an item has a mask for, and the mask from there on.
    #[inline(always)]
    pub fn mask(&self, lane: usize) -> (usize, impl Iterator<Item = u64>) {
        let block = &self.blocks[lane / LANES];
        (
            block.first_word as usize,
            self.block_masks(block).iter().map(move |masks| masks.0[lane % LANES]),
        )
    }

    #[inline(always)]
    pub fn block_masks(&self, block: &Block) -> &[MaskWords] {
        &self.masks[block.start as usize..][..block.words as usize]
    }

    #[inline(always)]
    pub fn counted_mask(&self, counted: usize) -> &[u64] {
        &self.counted_masks[counted * self.option_words..][..self.option_words]
    }

    #[inline(always)]
    fn place(&self, option: u32) -> usize {
        option as usize & (self.row_owners.len() - 1)
    }

    #[inline(always)]
    pub fn has_row(&self, option: u32) -> bool {
        self.row_owners[self.place(option)] == option
    }

    /// The row of an option that has one.
    #[inline(always)]
    pub fn row(&self, option: u32) -> &[u64] {
        &self.rows[self.place(option) * self.state_words..][..self.state_words]
    }

    /// Room for an option's row, which the caller must fill.
    #[inline(always)]
    pub fn new_row(&mut self, option: u32) -> &mut [u64] {
        let place = self.place(option);
        self.row_owners[place] = option;
        &mut self.rows[place * self.state_words..][..self.state_words]
    }

    /// Makes an option's row from its row in the table above.
    #[inline(always)]
    pub fn narrow_row<K: Kernel>(&mut self, kernel: K, above: &Table, option: u32) {
        let selector = std::mem::take(&mut self.selector);
        let (live, open) = selector.split_at(above.option_words);
        let (options, items) =
            above.row(self.numbers_above[option as usize]).split_at(above.option_words);
        let first_item_bit = 64 * self.option_words;
        let row = self.new_row(option);
        row.fill(0);
        words::pack(kernel, options.iter().copied(), live, 0, |word, bits| row[word] |= bits);
        words::pack(kernel, items.iter().copied(), open, first_item_bit, |word, bits| {
            row[word] |= bits
        });
        self.selector = selector;
    }
}
