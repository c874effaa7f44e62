//! Covers that are made from another.

use super::{Bounds, Cover, ItemUse};
use crate::Rng;
use std::collections::HashSet;

impl Cover {
    /// The same items with only these options, in this order.
    pub fn with_options(&self, options: impl IntoIterator<Item = u32>) -> Cover {
        self.rewritten(options, |option| self.option(option).iter().copied())
    }

    /// The same options and one more primary item, which the options that `has_it` accepts use.
    /// Its name is `+` and a number.
    ///
    /// # Panics
    /// If the upper bound is 0 or below the lower one.
    pub fn with_further_item(&self, bounds: Bounds, has_it: impl Fn(u32) -> bool) -> Cover {
        assert!(bounds.upper >= bounds.lower.max(1), "the bounds are impossible");
        let new = self.primary_count() as u32;
        let moved =
            |&used: &ItemUse| ItemUse { item: used.item + u32::from(used.item >= new), ..used };
        let mut cover = self.rewritten(0..self.option_count() as u32, |option| {
            self.option(option)
                .iter()
                .map(moved)
                .chain(has_it(option).then_some(ItemUse::plain(new)))
        });
        let taken: HashSet<&str> =
            self.names.iter().map(|name| &**name).filter(|name| name.starts_with('+')).collect();
        let name = (0..).map(|number| format!("+{number}")).find(|name| !taken.contains(&**name));
        cover.names.insert(new as usize, name.expect("some number is free").into());
        cover.bounds.push(bounds);
        cover
    }

    /// The same options, free of the rule of one item. Where an option or the cover would lose its
    /// last primary item, the item stays, with bounds that allow any use.
    pub fn without_item(&self, item: u32) -> Cover {
        let all = 0..self.option_count() as u32;
        let users = || {
            all.clone()
                .map(|option| self.option(option))
                .filter(|uses| uses.iter().any(|used| used.item == item))
        };
        if self.bounds(item).is_some() {
            let has_other_primary = |uses: &[ItemUse]| {
                uses.iter().any(|used| used.item != item && self.bounds(used.item).is_some())
            };
            if self.primary_count() == 1 || !users().all(has_other_primary) {
                let mut cover = self.clone();
                cover.bounds[item as usize] =
                    Bounds { lower: 0, upper: users().count().max(1) as u32 };
                return cover;
            }
        }
        let moved =
            |&used: &ItemUse| ItemUse { item: used.item - u32::from(used.item > item), ..used };
        let mut cover = self.rewritten(all, |option| {
            self.option(option).iter().filter(|used| used.item != item).map(moved)
        });
        cover.names.remove(item as usize);
        if self.bounds(item).is_some() {
            cover.bounds.remove(item as usize);
        }
        cover
    }

    /// The same problem with its items and its options in a random order.
    pub fn shuffled(&self, rng: &mut Rng) -> Cover {
        let mut places: Vec<u32> = (0..self.item_count() as u32).collect();
        let (primary, secondary) = places.split_at_mut(self.primary_count());
        rng.shuffle(primary);
        rng.shuffle(secondary);
        let options = rng.permutation(self.option_count()).into_iter().map(|option| option as u32);
        let moved = |&used: &ItemUse| ItemUse { item: places[used.item as usize], ..used };
        let mut cover = self.rewritten(options, |option| self.option(option).iter().map(moved));
        for (item, &place) in places.iter().enumerate() {
            cover.names[place as usize] = self.names[item].clone();
            if let Some(&bounds) = self.bounds.get(item) {
                cover.bounds[place as usize] = bounds;
            }
        }
        cover
    }

    fn rewritten<I: Iterator<Item = ItemUse>>(
        &self,
        options: impl IntoIterator<Item = u32>,
        uses_of: impl Fn(u32) -> I,
    ) -> Cover {
        let mut uses = Vec::new();
        let mut starts = vec![0];
        for option in options {
            uses.extend(uses_of(option));
            starts.push(uses.len() as u32);
        }
        Cover { names: self.names.clone(), bounds: self.bounds.clone(), uses, starts }
    }
}
