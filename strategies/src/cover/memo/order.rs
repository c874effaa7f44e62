//! An order of the primary items that keeps the frontier narrow.
//!
//! An option is decided with the first of its primary items. The *frontier* is the items that have
//! both decided and undecided options: all that the rest of the count must know of the choices made.

use crate::cover::index::Index;
use dokulab_engine::Meter;

/// Candidates that are weighed at each step, at most.
const MOST_CANDIDATES: usize = 96;

/// A sweep through the items in some order.
struct Sweep<'a> {
    index: &'a Index<'a>,
    /// The bits that each item takes in a state.
    widths: &'a [u32],
    is_decided: Vec<bool>,
    /// For each item, its undecided options.
    left: Vec<u32>,
    is_placed: Vec<bool>,
    order: Vec<u32>,
    /// The primary items of the frontier that have no place yet, oldest first.
    candidates: Vec<u32>,
    width: i64,
    /// The sum over the steps of 2 to the power of half the width.
    cost: f64,
    hits: Vec<u32>,
    steps: u64,
}

/// The better of the cover's own order and a greedy one. None if both pass `widest` bits, or if
/// the budget runs out.
pub fn narrowest(
    index: &Index,
    widths: &[u32],
    widest: usize,
    meter: &mut Meter,
) -> Option<Vec<u32>> {
    let mut sweep_with = |next: &mut dyn FnMut(&mut Sweep) -> u32| {
        let mut sweep = Sweep::new(index, widths);
        while sweep.order.len() < index.cover.primary_count() {
            let item = next(&mut sweep);
            sweep.place(item);
            if sweep.width > widest as i64 || !meter.spend(std::mem::take(&mut sweep.steps) / 16) {
                return None;
            }
        }
        Some((sweep.cost, sweep.order))
    };
    let given = sweep_with(&mut |sweep| sweep.order.len() as u32);
    // Each part of the cover is begun at an item with few options, which is likely to be at its edge.
    let mut starts: Vec<u32> = index.primary_items().collect();
    starts.sort_by_key(|&item| index.users(item).len());
    let mut starts = starts.into_iter();
    let greedy = sweep_with(&mut |sweep| {
        sweep
            .best_candidate()
            .or_else(|| starts.find(|&item| !sweep.is_placed[item as usize]))
            .expect("an item is left")
    });
    given
        .into_iter()
        .chain(greedy)
        .min_by(|first, second| first.0.total_cmp(&second.0))
        .map(|(_, order)| order)
}

impl<'a> Sweep<'a> {
    fn new(index: &'a Index, widths: &'a [u32]) -> Sweep<'a> {
        let items = index.cover.item_count();
        Sweep {
            index,
            widths,
            is_decided: vec![false; index.cover.option_count()],
            left: (0..items as u32).map(|item| index.users(item).len() as u32).collect(),
            is_placed: vec![false; index.cover.primary_count()],
            order: Vec::new(),
            candidates: Vec::new(),
            width: 0,
            cost: 0.0,
            hits: vec![0; items],
            steps: 0,
        }
    }

    fn is_untouched(&self, item: u32) -> bool {
        self.left[item as usize] as usize == self.index.users(item).len()
    }

    /// Counts in `hits` the undecided options of `item` that each item has, and lists those items.
    fn touched_by(&mut self, item: u32) -> Vec<u32> {
        let mut touched = Vec::new();
        self.steps += 16 + self.index.users(item).len() as u64;
        for user in
            self.index.users(item).iter().filter(|user| !self.is_decided[user.option as usize])
        {
            for used in self.index.cover.option(user.option) {
                touched.extend((self.hits[used.item as usize] == 0).then_some(used.item));
                self.hits[used.item as usize] += 1;
                self.steps += 1;
            }
        }
        touched
    }

    /// What an item adds to the width when so many more of its options are decided.
    fn growth(&self, item: u32, hits: u32) -> i64 {
        let is_ended = hits == self.left[item as usize];
        i64::from(self.widths[item as usize])
            * (i64::from(self.is_untouched(item)) - i64::from(is_ended))
    }

    fn best_candidate(&mut self) -> Option<u32> {
        let mut best = None;
        for place in 0..self.candidates.len().min(MOST_CANDIDATES) {
            let candidate = self.candidates[place];
            let mut growth = 0;
            for item in self.touched_by(candidate) {
                let hits = std::mem::take(&mut self.hits[item as usize]);
                growth += self.growth(item, hits);
            }
            if best.is_none_or(|(least, _)| growth < least) {
                best = Some((growth, candidate));
            }
        }
        best.map(|(_, item)| item)
    }

    fn place(&mut self, placed: u32) {
        self.is_placed[placed as usize] = true;
        self.order.push(placed);
        self.candidates.retain(|&candidate| candidate != placed);
        for item in self.touched_by(placed) {
            let hits = std::mem::take(&mut self.hits[item as usize]);
            self.width += self.growth(item, hits);
            if self.is_untouched(item) && self.is_placed.get(item as usize) == Some(&false) {
                self.candidates.push(item);
            }
            self.left[item as usize] -= hits;
        }
        self.index
            .users(placed)
            .iter()
            .for_each(|user| self.is_decided[user.option as usize] = true);
        self.cost += (self.width as f64 / 2.0).exp2();
    }
}
