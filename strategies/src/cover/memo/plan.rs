//! A cover restated as operations on a few words of state.
//!
//! Each item of the frontier has a *field* of bits, which another item takes over once it is done.
//! A counted item's field adds up its uses, and its top bit comes on when it is full. A coloured
//! item has one bit for each colour. Any other item has one bit.

use super::order;
use crate::cover::index::Index;
use dokulab_engine::{Bounds, ItemUse, Meter};
use std::ops::Range;

/// The most words of state.
pub const MOST_WORDS: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Field {
    pub word: usize,
    pub mask: u64,
    /// Its value when the item is unused, and the least at which the item has enough.
    empty: u64,
    pub enough: u64,
}

impl Field {
    fn unit(self) -> u64 {
        self.mask & self.mask.wrapping_neg()
    }

    pub fn top(self) -> u64 {
        self.mask & !(self.mask >> 1)
    }
}

/// What taking an option does. It fits if the state has none of the `barred` bits.
#[derive(Clone, Copy)]
pub struct Move<const WORDS: usize> {
    pub barred: [u64; WORDS],
    pub set: [u64; WORDS],
    pub added: [u64; WORDS],
}

/// The options that are decided with one primary item.
pub struct Stage<const WORDS: usize> {
    pub moves: Range<usize>,
    pub item: Field,
    /// Put into the state when the stage begins.
    pub opened: [u64; WORDS],
    /// The fields that must have enough when the stage ends, and the bits that outlast it.
    pub ending: Vec<Field>,
    pub kept: [u64; WORDS],
}

pub struct Plan<const WORDS: usize> {
    pub stages: Vec<Stage<WORDS>>,
    pub moves: Vec<Move<WORDS>>,
    /// For each move, its option in the cover.
    pub options: Vec<u32>,
}

/// The order of the options and the places of the fields, for a state of any length.
pub struct Layout {
    order: Vec<u32>,
    /// For each stage, its options, the items that it opens and those that it ends.
    stages: Vec<[Vec<u32>; 3]>,
    fields: Vec<Field>,
    pub words: usize,
}

/// The colours that an item is given, as a set of ASCII codes.
fn colours(index: &Index, item: u32) -> u128 {
    index
        .users(item)
        .iter()
        .filter_map(|user| user.colour)
        .fold(0, |set, colour| set | 1 << colour.get())
}

/// An item cannot be used more often than it has options, which keeps its field short.
fn reachable_bounds(index: &Index, item: u32) -> Option<Bounds> {
    let Bounds { lower, upper } = index.cover.bounds(item)?;
    let beyond = index.users(item).len() as u32 + 1;
    Some(Bounds { lower: lower.min(beyond), upper: upper.min(beyond) })
}

fn width(index: &Index, item: u32) -> u32 {
    match reachable_bounds(index, item) {
        Some(bounds) => bounds.upper.next_power_of_two().ilog2() + 1,
        // With one colour, a second bit tells a use without colour from it.
        None => match colours(index, item).count_ones() {
            0 => 1,
            count => count.max(2),
        },
    }
}

impl Layout {
    /// None if the frontier is too wide, or if the budget runs out.
    pub fn new(index: &Index, meter: &mut Meter) -> Option<Layout> {
        let cover = index.cover;
        let widths: Vec<u32> =
            (0..cover.item_count() as u32).map(|item| width(index, item)).collect();
        let order = order::narrowest(index, &widths, 64 * MOST_WORDS, meter)?;
        let mut stages: Vec<[Vec<u32>; 3]> = vec![Default::default(); order.len()];
        let mut spans: Vec<Option<(usize, usize)>> = vec![None; cover.item_count()];
        let mut is_decided = vec![false; cover.option_count()];
        for (stage, &item) in order.iter().enumerate() {
            let undecided = index
                .users(item)
                .iter()
                .map(|user| user.option)
                .filter(|&option| !std::mem::replace(&mut is_decided[option as usize], true));
            stages[stage][0] = undecided.collect();
            let touched = stages[stage][0]
                .iter()
                .flat_map(|&option| cover.option(option))
                .map(|used| used.item);
            // An item whose options were all decided earlier has ended by now.
            for item in touched.chain(index.users(item).is_empty().then_some(item)) {
                spans[item as usize].get_or_insert((stage, stage)).1 = stage;
            }
        }
        for (item, (first, last)) in (0..).zip(spans).filter_map(|(item, span)| Some((item, span?)))
        {
            stages[first][1].push(item);
            stages[last][2].push(item);
        }

        let mut fields = vec![Field::default(); cover.item_count()];
        let mut used = [0u64; MOST_WORDS];
        for [_, opened, ended] in &stages {
            for &item in opened {
                fields[item as usize] =
                    take_field(&mut used, widths[item as usize], reachable_bounds(index, item))?;
            }
            ended
                .iter()
                .map(|&item| fields[item as usize])
                .for_each(|field| used[field.word] &= !field.mask);
        }
        let words = fields.iter().map(|field| field.word + 1).max().unwrap_or(1);
        Some(Layout { order, stages, fields, words })
    }

    pub fn plan<const WORDS: usize>(&self, index: &Index) -> Plan<WORDS> {
        let colours: Vec<u128> =
            (0..index.cover.item_count() as u32).map(|item| colours(index, item)).collect();
        let mut plan = Plan { stages: Vec::new(), moves: Vec::new(), options: Vec::new() };
        let field_of = |&item: &u32| self.fields[item as usize];
        for (item, [options, opened, ended]) in self.order.iter().zip(&self.stages) {
            let start = plan.moves.len();
            plan.options.extend(options);
            plan.moves.extend(options.iter().map(|&option| self.move_of(index, option, &colours)));
            let mut stage = Stage {
                moves: start..plan.moves.len(),
                item: if options.is_empty() { Field::default() } else { field_of(item) },
                opened: [0; WORDS],
                ending: ended
                    .iter()
                    .map(field_of)
                    .filter(|field| field.enough > field.empty)
                    .collect(),
                kept: [u64::MAX; WORDS],
            };
            opened.iter().map(field_of).for_each(|field| stage.opened[field.word] |= field.empty);
            ended.iter().map(field_of).for_each(|field| stage.kept[field.word] &= !field.mask);
            plan.stages.push(stage);
        }
        plan
    }

    fn move_of<const WORDS: usize>(
        &self,
        index: &Index,
        option: u32,
        colours: &[u128],
    ) -> Move<WORDS> {
        let mut made = Move { barred: [0; WORDS], set: [0; WORDS], added: [0; WORDS] };
        for &ItemUse { item, colour } in index.cover.option(option) {
            let field = self.fields[item as usize];
            if index.cover.bounds(item).is_some() {
                made.barred[field.word] |= field.top();
                made.added[field.word] |= field.unit();
                continue;
            }
            let own = colour.map(|colour| {
                field.unit() << (colours[item as usize] & ((1 << colour.get()) - 1)).count_ones()
            });
            made.barred[field.word] |= field.mask & !own.unwrap_or(0);
            made.set[field.word] |= own.unwrap_or(field.mask);
        }
        made
    }
}

/// The first free run of bits that lies within one word.
fn take_field(used: &mut [u64; MOST_WORDS], width: u32, bounds: Option<Bounds>) -> Option<Field> {
    let ones = u64::MAX >> 64u32.checked_sub(width)?;
    let roomy = (0..MOST_WORDS).filter(|&word| used[word].count_zeros() >= width);
    let mut places = roomy.flat_map(|word| (0..=64 - width).map(move |shift| (word, shift)));
    let (word, shift) = places.find(|&(word, shift)| used[word] & ones << shift == 0)?;
    used[word] |= ones << shift;
    let (empty, lower) = bounds.map_or((0, 0), |bounds| {
        ((1 << (width - 1)) - u64::from(bounds.upper), u64::from(bounds.lower))
    });
    Some(Field {
        word,
        mask: ones << shift,
        empty: empty << shift,
        enough: (empty + lower) << shift,
    })
}
