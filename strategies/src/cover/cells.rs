//! Dancing cells: each item's live options are the front of an array. Removing one swaps it behind
//! the others, and undoing that only restores a length.

use super::index::Index;
use super::tree::{Task, Tree};
use super::weights::{Branching, Weights};
use dokulab_engine::{Cover, ItemUse};

/// Items to look at for a short one. Without this, each node of a huge cover would read them all.
const WINDOW: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Item {
    start: u32,
    /// Its live options.
    size: u32,
    /// The further options that it needs; 0 or less once it has enough.
    need: i64,
    /// For a primary item, the further options that it can take.
    room: u32,
    /// Its place in `open`.
    place: u32,
}

/// One use of an item by an option.
#[derive(Clone, Copy, Default)]
struct Node {
    item: u32,
    /// Its place in `slots`.
    slot: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    node: u32,
    option: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    removed: usize,
    taken: usize,
    open: usize,
}

#[derive(Clone)]
pub struct Cells<'a> {
    index: &'a Index<'a>,
    items: Vec<Item>,
    /// Where each option's nodes start, and then where the last one's end.
    starts: Vec<u32>,
    nodes: Vec<Node>,
    slots: Vec<Slot>,
    is_live: Vec<bool>,
    /// The first `open_count` are the items that need an option.
    open: Vec<u32>,
    open_count: usize,
    /// Items that may have no option to spare.
    tight: Vec<u32>,
    /// An item with too few options. The node is then a dead end, and no more need be removed.
    starved: Option<u32>,
    removed: Vec<u32>,
    taken: Vec<u32>,
    marks: Vec<Mark>,
    weights: Weights,
    steps: u64,
}

impl<'a> Cells<'a> {
    pub fn bytes_for(cover: &Cover) -> u64 {
        (16 * cover.use_count() + 16 * cover.option_count() + 40 * cover.item_count()) as u64
    }

    pub fn new(index: &'a Index, branching: Branching) -> Cells<'a> {
        let cover = index.cover;
        let mut items = vec![Item::default(); cover.item_count()];
        let mut open = Vec::new();
        let mut start = 0;
        for (number, item) in (0..).zip(&mut items) {
            let (lower, room) =
                cover.bounds(number).map_or((0, 0), |bounds| (bounds.lower, bounds.upper));
            *item = Item { start, size: 0, need: lower.into(), room, place: open.len() as u32 };
            open.extend((lower > 0).then_some(number));
            start += index.users(number).len() as u32;
        }
        let mut slots = vec![Slot::default(); start as usize];
        let mut nodes = Vec::with_capacity(slots.len());
        let mut starts = vec![0];
        let is_live: Vec<bool> =
            (0..cover.option_count() as u32).map(|option| cover.can_choose(option)).collect();
        for (option, &is_live) in (0..).zip(&is_live) {
            for used in cover.option(option).iter().filter(|_| is_live) {
                let item = &mut items[used.item as usize];
                let slot = item.start + item.size;
                item.size += 1;
                slots[slot as usize] = Slot { node: nodes.len() as u32, option };
                nodes.push(Node { item: used.item, slot });
            }
            starts.push(nodes.len() as u32);
        }
        Cells {
            index,
            items,
            starts,
            nodes,
            slots,
            is_live,
            open_count: open.len(),
            open,
            tight: Vec::new(),
            starved: None,
            removed: Vec::new(),
            taken: Vec::new(),
            marks: Vec::new(),
            weights: Weights::new(cover.primary_count(), branching),
            steps: 0,
        }
    }

    #[inline]
    fn nodes_of(&self, option: u32) -> std::ops::Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline]
    fn live_slots(&self, item: u32) -> &[Slot] {
        let Item { start, size, .. } = self.items[item as usize];
        &self.slots[start as usize..][..size as usize]
    }

    /// Takes a live option out of all its items.
    #[inline]
    fn remove(&mut self, option: u32) {
        self.is_live[option as usize] = false;
        self.removed.push(option);
        self.steps += self.nodes_of(option).len() as u64;
        for node in self.nodes_of(option) {
            let Node { item: number, slot } = self.nodes[node];
            let item = &mut self.items[number as usize];
            item.size -= 1;
            if i64::from(item.size) <= item.need && item.need > 0 {
                match i64::from(item.size) < item.need {
                    true => self.starved = Some(number),
                    false => self.tight.push(number),
                }
            }
            let last = item.start + item.size;
            self.slots.swap(slot as usize, last as usize);
            self.nodes[self.slots[slot as usize].node as usize].slot = slot;
            self.nodes[node].slot = last;
        }
    }

    fn take(&mut self, option: u32) {
        let cover = self.index.cover;
        self.taken.push(option);
        for used in cover.option(option).iter().filter(|used| cover.bounds(used.item).is_some()) {
            let item = &mut self.items[used.item as usize];
            item.need -= 1;
            item.room -= 1;
            if item.need == 0 {
                let place = item.place;
                self.open_count -= 1;
                self.open.swap(place as usize, self.open_count);
                item.place = self.open_count as u32;
                self.items[self.open[place as usize] as usize].place = place;
            }
        }
        self.remove(option);
        for &used in cover.option(option) {
            if self.items[used.item as usize].room == 0 {
                self.remove_rivals(used);
            }
        }
    }

    /// From the back, so that each swap moves an option that has been looked at.
    fn remove_rivals(&mut self, used: ItemUse) {
        let Item { start, size, .. } = self.items[used.item as usize];
        self.steps += u64::from(size) / 2;
        for slot in (start..start + size).rev() {
            if self.starved.is_some() {
                return;
            }
            let Slot { node, option } = self.slots[slot as usize];
            let same = || {
                self.index.cover.option(option)[(node - self.starts[option as usize]) as usize]
                    == used
            };
            if used.colour.is_none() || !same() {
                self.remove(option);
            }
        }
    }

    fn undo_to(&mut self, mark: Mark) {
        let cover = self.index.cover;
        for place in mark.removed..self.removed.len() {
            let option = self.removed[place];
            self.is_live[option as usize] = true;
            self.nodes_of(option)
                .for_each(|node| self.items[self.nodes[node].item as usize].size += 1);
        }
        self.removed.truncate(mark.removed);
        for used in self.taken.drain(mark.taken..).flat_map(|option| cover.option(option)) {
            if cover.bounds(used.item).is_some() {
                self.items[used.item as usize].need += 1;
                self.items[used.item as usize].room += 1;
            }
        }
        self.open_count = mark.open;
        self.tight.clear();
        self.starved = None;
    }

    /// The options that an item could do without. It is below 0 if it has too few.
    #[inline]
    fn spare(&self, item: u32) -> i64 {
        let Item { size, need, .. } = self.items[item as usize];
        i64::from(size) - need
    }

    /// Takes the options of each item that needs them all. False if an item has too few.
    fn propagate(&mut self) -> bool {
        while let Some(item) = self.starved.or_else(|| self.tight.pop()) {
            if self.spare(item) < 0 {
                self.weights.blame(item);
                return false;
            } else if self.items[item as usize].need > 0 {
                self.take(self.live_slots(item)[0].option);
            }
        }
        true
    }

    fn best_item(&mut self) -> Option<u32> {
        let looked_at = &self.open[..self.open_count.min(WINDOW)];
        self.steps += looked_at.len() as u64 / 2;
        let score = |item: u32| {
            ((self.spare(item) + 1).max(0) as f32 * self.weights.factor(item)).to_bits()
        };
        looked_at.iter().copied().min_by_key(|&item| (score(item), item))
    }
}

impl Tree for Cells<'_> {
    fn start(&mut self, task: &Task) {
        self.undo_to(Mark { open: self.open.len(), ..Mark::default() });
        self.marks.clear();
        task.dropped.iter().for_each(|&option| self.remove(option));
        task.taken.iter().for_each(|&option| self.take(option));
        self.tight = self.open[..self.open_count]
            .iter()
            .copied()
            .filter(|&item| self.spare(item) <= 0)
            .collect();
        self.steps += self.open_count as u64;
    }

    fn examine(&mut self, branches: &mut Vec<u32>) -> bool {
        if !self.propagate() {
            return false;
        }
        let Some(item) = self.best_item() else {
            if !self.index.counted_items.is_empty() {
                self.steps += self.index.options.len() as u64 / 4;
                branches.extend(
                    self.index.options.iter().filter(|&&option| self.is_live[option as usize]),
                );
            }
            return true;
        };
        // Dropped branches can leave an item short without its being in `tight`.
        let tried = (self.spare(item) + 1).max(0) as usize;
        branches.extend(self.live_slots(item)[..tried].iter().map(|slot| slot.option));
        false
    }

    fn descend(&mut self, option: u32) {
        self.marks.push(Mark {
            removed: self.removed.len(),
            taken: self.taken.len(),
            open: self.open_count,
        });
        self.take(option);
    }

    fn ascend(&mut self) {
        let mark = self.marks.pop().expect("it has descended");
        self.undo_to(mark);
    }

    fn drop_branch(&mut self, option: u32) {
        self.remove(option);
    }

    fn taken(&self) -> &[u32] {
        &self.taken
    }

    fn take_work(&mut self) -> u64 {
        1 + std::mem::take(&mut self.steps) / 6
    }

    fn weights(&mut self) -> &mut Weights {
        &mut self.weights
    }
}
