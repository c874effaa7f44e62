//! The rows of the table of a whole cover, made from the cover itself.

use super::table::MOST_ROW_WORDS;
use super::words;
use crate::cover::index::Index;
use dokulab_engine::{Bounds, ItemUse};
use std::collections::HashMap;

#[derive(Clone)]
pub struct Rivals<'a> {
    index: &'a Index<'a>,
    /// For each option of the cover, its number in the table.
    pub numbers: Vec<u32>,
    /// For each primary item, its number among those with bounds 1:1 or among the counted ones.
    pub places: Vec<u32>,
    /// For uses of items with many options, the options that they rule out.
    masks: HashMap<ItemUse, Box<[u64]>>,
}

impl<'a> Rivals<'a> {
    /// `order` has the options of the table.
    pub fn new(index: &'a Index, order: &[u32]) -> Rivals<'a> {
        let mut numbers = vec![0; index.cover.option_count()];
        (0..).zip(order).for_each(|(number, &option)| numbers[option as usize] = number);
        let mut counts = [0; 2];
        let place = |item: u32| {
            let count = &mut counts[usize::from(index.cover.bounds(item) == Some(Bounds::ONCE))];
            *count += 1;
            *count - 1
        };
        Rivals {
            index,
            numbers,
            places: index.primary_items().map(place).collect(),
            masks: HashMap::new(),
        }
    }

    /// Fills in the row of an option of the cover, and returns the steps that this took.
    /// Counted items rule out nothing here, since that depends on the other options taken.
    pub fn fill_row(&mut self, option: u32, row: &mut [u64], option_words: usize) -> u64 {
        row.fill(u64::MAX);
        let (options, items) = row.split_at_mut(option_words);
        words::remove(options, self.numbers[option as usize] as usize);
        let mut steps = 0;
        for &used in self.index.cover.option(option) {
            match self.index.cover.bounds(used.item) {
                Some(Bounds::ONCE) => {
                    words::remove(items, self.places[used.item as usize] as usize)
                }
                Some(_) => continue,
                None => {}
            }
            let users = self.index.users(used.item);
            let rivals =
                users.iter().filter(|user| used.colour.is_none() || user.colour != used.colour);
            let rivals = rivals.map(|user| self.numbers[user.option as usize] as usize);
            let has_room = self.masks.len() * option_words < MOST_ROW_WORDS;
            if users.len() <= option_words.max(16) || !(has_room || self.masks.contains_key(&used))
            {
                steps += users.len();
                rivals.for_each(|rival| words::remove(options, rival));
                continue;
            }
            let mask = self.masks.entry(used).or_insert_with(|| {
                let mut mask = vec![0; option_words];
                steps += users.len();
                rivals.for_each(|rival| words::insert(&mut mask, rival));
                mask.into()
            });
            steps += 16 + option_words / 2;
            options.iter_mut().zip(mask).for_each(|(word, ruled_out)| *word &= !*ruled_out);
        }
        steps as u64
    }
}
