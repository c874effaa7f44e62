//! Locked candidates during the search, which save a third to a half of the conflicts.
//!
//! If all that is left of an item lies in a second item, the second one's other options go. The
//! reason for such a strike is the first item's options that are no rivals of the struck one.

use super::literal::Literal;
use super::matrix::{Matrix, check_budget};
use super::trail::{Reason, Trail};
use crate::propagate::candidates::Halt;
use dokulab_engine::Meter;

/// Larger sets are locked too seldom to be worth the look.
const LARGEST_SET: usize = 3;
/// Literals whose items are sifted at a time.
const STRIDE: usize = 16;

pub struct Locks {
    /// For each item, how many of the sizes from 2 up can be locked.
    spans: Vec<u8>,
    /// How much of the trail has been looked at.
    pub seen: usize,
    /// Options read since this was last reset.
    pub visits: u64,
}

impl Locks {
    /// Only a grid has locks.
    pub fn new<M: Matrix>(matrix: &M, meter: &Meter) -> Result<Locks, Halt> {
        if !M::IS_GRID {
            return Ok(Locks { spans: Vec::new(), seen: 0, visits: 0 });
        }
        let mut spans = vec![0; matrix.item_count()];
        let mut shared = vec![0u8; matrix.item_count()];
        for item in matrix.leading_count() as u32..matrix.item_count() as u32 {
            check_budget(item as usize, meter)?;
            let options = matrix.options(item);
            let crossings = || {
                options.iter().flat_map(|&o| four_items(matrix, o)).filter(|&other| other != item)
            };
            // A long item nearly always has a full set, and is slow to search for one.
            let largest = if options.len() > 32 {
                LARGEST_SET
            } else {
                crossings().for_each(|other| shared[other as usize] += 1);
                let sizes = crossings().map(|other| std::mem::take(&mut shared[other as usize]));
                sizes.max().map_or(1, usize::from).min(LARGEST_SET)
            };
            spans[item as usize] = largest as u8 - 1;
        }
        Ok(Locks { spans, seen: 0, visits: 0 })
    }

    /// Looks at the items that have shrunk, until it can strike something. Says whether it did.
    pub fn propagate(&mut self, trail: &mut Trail<impl Matrix>) -> bool {
        let end = trail.len();
        let mut narrow = [0; 3 * STRIDE];
        while self.seen < end && trail.len() == end {
            let stop = end.min(self.seen + STRIDE);
            let mut count = 0;
            for position in self.seen..stop {
                for &item in &four_items(&trail.matrix, trail.at(position).option())[1..] {
                    narrow[count] = item;
                    count += usize::from(
                        trail.size(item).wrapping_sub(2) < self.spans[item as usize].into(),
                    );
                }
            }
            self.seen = stop;
            for &item in &narrow[..count] {
                self.visits += trail.matrix.options(item).len() as u64;
                lock(item, trail);
            }
        }
        trail.len() > end
    }
}

#[inline]
fn four_items(matrix: &impl Matrix, option: u32) -> [u32; 4] {
    matrix.items(option).as_ref().try_into().expect("this is a grid")
}

#[inline]
fn lock(item: u32, trail: &mut Trail<impl Matrix>) {
    // The open options agree on an item exactly if the AND and the OR of their items are equal.
    let mut all = [u32::MAX; 4];
    let mut any = [0; 4];
    for &option in trail.matrix.options(item) {
        let open = u32::from(trail.is_open(option)).wrapping_neg();
        for (kind, other) in four_items(&trail.matrix, option).into_iter().enumerate() {
            all[kind] &= other | !open;
            any[kind] |= other & open;
        }
    }
    for kind in 1..4 {
        let crossing = all[kind];
        if (crossing == any[kind]) & (crossing != item) && trail.size(crossing) > trail.size(item) {
            for slot in 0..trail.matrix.options(crossing).len() {
                let option = trail.matrix.options(crossing)[slot];
                if trail.is_open(option) && !four_items(&trail.matrix, option).contains(&item) {
                    trail.assign(Literal::struck(option), Reason::Locked(item));
                }
            }
        }
    }
}
