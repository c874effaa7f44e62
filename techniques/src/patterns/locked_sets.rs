//! The one search behind subsets and fish: `size` sets whose union has only `size` members.

use crate::bits::Mask;
use crate::search::{Flow, GO_ON};

/// A reusable list of numbered sets.
pub struct LockedSets<M> {
    size: usize,
    sets: Vec<(usize, M)>,
}

impl<M: Mask> LockedSets<M> {
    pub fn of_size(size: usize) -> LockedSets<M> {
        LockedSets { size, sets: Vec::with_capacity(16) }
    }

    /// Calls `found` with the numbers and the union of each locked choice among `set_of(number)`.
    /// Sets with one member are singles, and take no part.
    #[inline]
    pub fn each(
        &mut self,
        numbers: M,
        set_of: impl Fn(usize) -> M,
        mut found: impl FnMut(M, M) -> Flow,
    ) -> Flow {
        // A choice of all the sets rules nothing out.
        if numbers.len() <= self.size {
            return GO_ON;
        }
        self.sets.clear();
        for number in numbers.ones() {
            let set = set_of(number);
            if (2..=self.size).contains(&set.len()) {
                self.sets.push((number, set));
            }
        }
        if self.sets.len() < self.size {
            return GO_ON;
        }
        self.extend(self.sets.len(), self.size, M::EMPTY, M::EMPTY, &mut found)
    }

    /// Adds `needed` more sets from those before `end`.
    fn extend(
        &self,
        end: usize,
        needed: usize,
        chosen: M,
        union: M,
        found: &mut dyn FnMut(M, M) -> Flow,
    ) -> Flow {
        for (index, &(number, set)) in self.sets[..end].iter().enumerate().skip(needed - 1) {
            let union = union | set;
            let members = union.len();
            if members > self.size {
                continue;
            }
            let chosen = chosen | M::bit(number);
            if needed > 1 {
                self.extend(index, needed - 1, chosen, union, found)?;
            } else if members == self.size {
                found(chosen, union)?;
            }
        }
        GO_ON
    }
}
