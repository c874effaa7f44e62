//! One thread's count. Threads take the branches in different orders, and meet through the table.

use super::plan::Plan;
use super::table::{Count, Table, add};
use dokulab_engine::Selection;

/// The branch that takes no further option of its stage.
const END_STAGE: u32 = u32::MAX;

struct Frame<const WORDS: usize> {
    stage: usize,
    /// The first move that may still be made.
    place: usize,
    state: [u64; WORDS],
    /// Its untried branches are those of [`Counter::branches`] from here on.
    start: usize,
    branch_count: usize,
    /// The branch that is being counted.
    branch: u32,
    count: Count,
}

#[derive(Default)]
pub struct Counter<const WORDS: usize> {
    thread: usize,
    frames: Vec<Frame<WORDS>>,
    branches: Vec<u32>,
    has_begun: bool,
    /// The whole count, once it is known.
    pub total: Option<Count>,
    pub first: Option<Selection>,
    pub nodes: u64,
    pub hits: u64,
    work: u64,
}

impl<const WORDS: usize> Counter<WORDS> {
    pub fn new(thread: usize) -> Counter<WORDS> {
        Counter { thread, ..Counter::default() }
    }

    /// The solutions that are known so far.
    pub fn found(&self) -> Count {
        let mut sum = self.total.clone().unwrap_or_default();
        self.frames.iter().for_each(|frame| add(&mut sum, &frame.count));
        sum
    }

    /// The share of the tree that has been counted, if the branches of each node were equally large.
    pub fn share_done(&self) -> f64 {
        let mut end = self.branches.len();
        let mut done = 0.0;
        for (from_last, frame) in self.frames.iter().rev().enumerate() {
            let unfinished = end - frame.start + usize::from(from_last > 0);
            done = (done + (frame.branch_count - unfinished) as f64)
                / frame.branch_count.max(1) as f64;
            end = frame.start;
        }
        done
    }

    /// Counts on for about `slice` units of work, and returns the work.
    pub fn run(&mut self, plan: &Plan<WORDS>, table: &Table, slice: u64) -> u64 {
        self.work = 0;
        if !std::mem::replace(&mut self.has_begun, true) {
            let opened = plan.stages.first().map_or([0; WORDS], |stage| stage.opened);
            self.enter(plan, table, 0, 0, opened);
        }
        while self.work < slice
            && let Some(frame) = self.frames.last_mut()
        {
            if self.branches.len() == frame.start {
                let Frame { place, state, count, .. } =
                    self.frames.pop().expect("there is a last one");
                table.put(place, &state, &count);
                self.work += 2;
                self.credit(&count);
                continue;
            }
            frame.branch = self.branches.pop().expect("one is left");
            let Frame { stage, mut state, branch, .. } = *frame;
            let Some(made) = plan.moves.get(branch as usize) else {
                self.enter(plan, table, stage, plan.stages[stage].moves.end, state);
                continue;
            };
            for (word, value) in state.iter_mut().enumerate() {
                *value = (*value | made.set[word]) + made.added[word];
            }
            self.enter(plan, table, stage, branch as usize + 1, state);
        }
        self.work
    }

    fn credit(&mut self, count: &[u64]) {
        match self.frames.last_mut() {
            Some(frame) => add(&mut frame.count, count),
            None => self.total = Some(Count::from_slice(count)),
        }
    }

    /// Credits the count of a state if that is known at once, and else makes it a node.
    #[inline]
    fn enter(
        &mut self,
        plan: &Plan<WORDS>,
        table: &Table,
        mut stage: usize,
        mut place: usize,
        mut state: [u64; WORDS],
    ) {
        self.work += 1;
        let current = loop {
            let Some(current) = plan.stages.get(stage) else {
                let chosen = self
                    .frames
                    .iter()
                    .filter_map(|frame| plan.options.get(frame.branch as usize).copied());
                self.first.get_or_insert_with(|| Selection::new(chosen.collect()));
                return self.credit(&[1]);
            };
            if place < current.moves.end && state[current.item.word] & current.item.top() == 0 {
                break current;
            } else if current
                .ending
                .iter()
                .any(|field| state[field.word] & field.mask < field.enough)
            {
                return self.credit(&[]);
            }
            stage += 1;
            place = current.moves.end;
            let opened = plan.stages.get(stage).map_or([0; WORDS], |next| next.opened);
            state = std::array::from_fn(|word| state[word] & current.kept[word] | opened[word]);
        };
        self.work += 2;
        if let Some(count) = table.get(place, &state) {
            self.hits += 1;
            return self.credit(&count);
        }
        self.nodes += 1;
        let start = self.branches.len();
        if state[current.item.word] & current.item.mask >= current.item.enough {
            self.branches.push(END_STAGE);
        }
        for (number, made) in plan.moves[..current.moves.end].iter().enumerate().skip(place).rev() {
            if made.barred.iter().zip(&state).fold(0, |clash, (barred, word)| clash | barred & word)
                == 0
            {
                self.branches.push(number as u32);
            }
        }
        self.work += ((current.moves.end - place) * WORDS) as u64 / 32;
        let own = &mut self.branches[start..];
        if self.thread >= 2 && !own.is_empty() {
            let turn =
                self.thread.wrapping_mul(0x9e37_79b9).wrapping_mul(self.frames.len() + 1) >> 16;
            own.rotate_left(turn % own.len());
        }
        if self.thread % 2 == 1 {
            own.reverse();
        }
        self.frames.push(Frame {
            stage,
            place,
            state,
            start,
            branch_count: self.branches.len() - start,
            branch: END_STAGE,
            count: Count::new(),
        });
    }
}
