//! A cover, with the options of each item.

use dokulab_engine::{Bounds, Cover};
use std::num::NonZeroU8;

/// An option that uses some item, and the colour that it gives it.
#[derive(Clone, Copy, Default)]
pub struct User {
    pub option: u32,
    pub colour: Option<NonZeroU8>,
}

pub struct Index<'a> {
    pub cover: &'a Cover,
    /// The options that can be chosen.
    pub options: Vec<u32>,
    starts: Vec<u32>,
    users: Vec<User>,
    /// The primary items whose bounds are not 1:1, so that their uses must be counted.
    pub counted_items: Vec<u32>,
}

impl<'a> Index<'a> {
    pub fn new(cover: &'a Cover) -> Index<'a> {
        let options: Vec<u32> = cover.choosable_options().collect();
        let mut starts = vec![0u32; cover.item_count() + 1];
        options
            .iter()
            .flat_map(|&option| cover.option(option))
            .for_each(|used| starts[used.item as usize] += 1);
        (1..starts.len()).for_each(|item| starts[item] += starts[item - 1]);
        let mut users = vec![User::default(); starts[cover.item_count()] as usize];
        for &option in options.iter().rev() {
            for used in cover.option(option) {
                starts[used.item as usize] -= 1;
                users[starts[used.item as usize] as usize] = User { option, colour: used.colour };
            }
        }
        let counted_items = (0..cover.primary_count() as u32)
            .filter(|&item| cover.bounds(item) != Some(Bounds::ONCE))
            .collect();
        Index { cover, options, starts, users, counted_items }
    }

    /// About how much memory an index takes.
    pub fn bytes_for(cover: &Cover) -> u64 {
        (8 * cover.use_count() + 4 * cover.option_count() + 8 * cover.item_count()) as u64
    }

    /// The options of an item, in ascending order.
    #[inline]
    pub fn users(&self, item: u32) -> &[User] {
        &self.users[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    pub fn primary_items(&self) -> std::ops::Range<u32> {
        0..self.cover.primary_count() as u32
    }

    /// The mean number of options that a choice has to look at.
    pub fn mean_rivals(&self) -> u64 {
        let squares =
            (0..self.cover.item_count() as u32).map(|item| (self.users(item).len() as u64).pow(2));
        squares.sum::<u64>() / self.options.len().max(1) as u64
    }
}
