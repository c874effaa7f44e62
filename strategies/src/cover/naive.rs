//! The baseline: items in their order, options in theirs, and no look-ahead.

use super::index::Index;
use super::strategy::{WholeSearch, WithTree};
use super::tree::{Task, Tree};
use super::weights::{Branching, Weights};
use crate::tally::Tally;
use dokulab_engine::{Answer, Cover, Request, Selection};
use std::num::NonZeroU8;

pub fn solve(cover: &Cover, request: &Request, tally: Tally<Selection>) -> Answer<Selection> {
    let mut meter = request.budget.start();
    let index = Index::new(cover);
    WholeSearch { to_prune: &[], request, tally, meter: &mut meter }.run(Naive::new(&index))
}

#[derive(Clone)]
pub struct Naive<'a> {
    index: &'a Index<'a>,
    /// For each item, the taken options that use it, and the colour that they give it.
    uses: Vec<(u32, Option<NonZeroU8>)>,
    /// The options that are taken or dropped, as flags and in order.
    is_out: Vec<bool>,
    out: Vec<u32>,
    taken: Vec<u32>,
    /// For each node on the way here, the length of `out` and the first item that lacked an option.
    marks: Vec<(usize, u32)>,
    first_lacking: u32,
    weights: Weights,
    work: u64,
}

impl<'a> Naive<'a> {
    pub fn new(index: &'a Index) -> Naive<'a> {
        Naive {
            index,
            uses: vec![(0, None); index.cover.item_count()],
            is_out: vec![false; index.cover.option_count()],
            out: Vec::new(),
            taken: Vec::new(),
            marks: Vec::new(),
            first_lacking: 0,
            weights: Weights::new(0, Branching::Fewest),
            work: 0,
        }
    }

    fn fits(&self, option: u32) -> bool {
        let cover = self.index.cover;
        !self.is_out[option as usize]
            && cover.option(option).iter().all(|used| {
                let (times, colour) = self.uses[used.item as usize];
                times < cover.bounds(used.item).map_or(1, |bounds| bounds.upper)
                    || (colour.is_some() && colour == used.colour)
            })
    }

    fn put_out(&mut self, option: u32) {
        self.is_out[option as usize] = true;
        self.out.push(option);
    }

    fn take(&mut self, option: u32) {
        self.put_out(option);
        self.taken.push(option);
        for used in self.index.cover.option(option) {
            let (times, colour) = &mut self.uses[used.item as usize];
            *times += 1;
            *colour = used.colour;
        }
    }
}

impl Tree for Naive<'_> {
    fn start(&mut self, task: &Task) {
        *self = Naive::new(self.index);
        task.dropped.iter().for_each(|&option| self.put_out(option));
        task.taken.iter().for_each(|&option| self.take(option));
    }

    fn examine(&mut self, branches: &mut Vec<u32>) -> bool {
        let index = self.index;
        let lacks = |&item: &u32| {
            index.cover.bounds(item).is_some_and(|bounds| self.uses[item as usize].0 < bounds.lower)
        };
        let end = index.primary_items().end;
        self.first_lacking = (self.first_lacking..end).find(lacks).unwrap_or(end);
        let is_solution = self.first_lacking == end;
        if !is_solution {
            let users = index.users(self.first_lacking);
            branches
                .extend(users.iter().map(|user| user.option).filter(|&option| self.fits(option)));
            self.work += users.len() as u64 / 8;
        } else if !index.counted_items.is_empty() {
            branches.extend(index.options.iter().copied().filter(|&option| self.fits(option)));
            self.work += index.options.len() as u64 / 8;
        }
        self.work += 1;
        is_solution
    }

    fn descend(&mut self, option: u32) {
        self.marks.push((self.out.len(), self.first_lacking));
        self.take(option);
    }

    fn ascend(&mut self) {
        let (length, first_lacking) = self.marks.pop().expect("it has descended");
        self.first_lacking = first_lacking;
        self.out.drain(length..).for_each(|other| self.is_out[other as usize] = false);
        for used in self.taken.pop().into_iter().flat_map(|option| self.index.cover.option(option))
        {
            self.uses[used.item as usize].0 -= 1;
        }
    }

    fn drop_branch(&mut self, option: u32) {
        self.put_out(option);
    }

    fn taken(&self) -> &[u32] {
        &self.taken
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn weights(&mut self) -> &mut Weights {
        &mut self.weights
    }
}
