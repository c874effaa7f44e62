//! One thread's walk through a subtree. It can pause, and give away a part of what is left.

use super::tree::{Task, Tree};

/// The branches of one node, as places in [`Walker::branches`]. The one before `next` is being walked.
struct Frame {
    start: usize,
    next: usize,
    end: usize,
    /// Its branches, with those that were given away.
    count: usize,
}

/// What receives the solutions of a walk.
pub trait Collector {
    fn add(&mut self, options: &[u32]);

    fn wants_more(&self) -> bool;

    /// Whether it is worth offering it the count of a whole subtree.
    fn takes_counts(&self) -> bool {
        false
    }

    /// False if it must be shown those solutions after all.
    fn add_count(&mut self, _solutions: u64) -> bool {
        false
    }
}

pub struct Walker<T> {
    pub tree: T,
    task: Task,
    frames: Vec<Frame>,
    branches: Vec<u32>,
    /// If so, the tree is at a node that has not been examined.
    pub is_busy: bool,
    pub nodes: u64,
}

impl<T: Tree> Walker<T> {
    pub fn new(tree: T) -> Walker<T> {
        Walker {
            tree,
            task: Task::default(),
            frames: Vec::new(),
            branches: Vec::new(),
            is_busy: false,
            nodes: 0,
        }
    }

    pub fn start(&mut self, task: Task) {
        self.tree.start(&task);
        self.task = task;
        self.frames.clear();
        self.branches.clear();
        self.is_busy = true;
    }

    /// Walks on until it has done `slice` units of work, the subtree ends, or the collector has
    /// enough. Returns the work.
    pub fn walk(&mut self, slice: u64, collector: &mut impl Collector) -> u64 {
        let Walker { tree, frames, branches, is_busy, nodes, .. } = self;
        tree.with_instructions(
            #[inline(always)]
            |tree| {
                let mut work = 0;
                while *is_busy && work < slice {
                    let start = branches.len();
                    *nodes += 1;
                    if tree.examine(branches) {
                        collector.add(tree.taken());
                    } else if branches.len() > start
                        && collector.takes_counts()
                        && let Some((solutions, below)) = tree.count_below()
                        && collector.add_count(solutions)
                    {
                        *nodes += below;
                        branches.truncate(start);
                    }
                    work += tree.take_work();
                    *is_busy = collector.wants_more() && advance(tree, frames, branches, start);
                }
                work
            },
        )
    }

    /// The share of the whole tree that it has still to walk; see [`Task::share`].
    pub fn share_left(&self) -> f64 {
        let mut share = if self.is_busy { self.task.share } else { 0.0 };
        let mut untried = 0.0;
        for frame in &self.frames {
            share /= frame.count as f64;
            untried += share * (frame.end - frame.next) as f64;
        }
        untried + share
    }

    /// Gives away the last untried branch of the highest node that has one.
    pub fn split(&mut self) -> Option<Task> {
        let split_depth = self.frames.iter().position(|frame| frame.next < frame.end)?;
        let mut task = self.task.clone();
        for (depth, frame) in self.frames[..=split_depth].iter().enumerate() {
            let taken = if depth == split_depth { frame.end } else { frame.next } - 1;
            let option_at = |place: usize| self.tree.option_of(depth, self.branches[place]);
            task.dropped.extend((frame.start..taken).map(option_at));
            task.taken.push(option_at(taken));
            task.share /= frame.count as f64;
        }
        self.frames[split_depth].end -= 1;
        Some(task)
    }
}

/// Goes from an examined node, whose branches begin at `start`, to the next. False if there is none.
#[inline(always)]
fn advance(
    tree: &mut impl Tree,
    frames: &mut Vec<Frame>,
    branches: &mut Vec<u32>,
    start: usize,
) -> bool {
    let next = if branches.len() > start {
        frames.push(Frame {
            start,
            next: start + 1,
            end: branches.len(),
            count: branches.len() - start,
        });
        start
    } else {
        loop {
            let Some(frame) = frames.last_mut() else { return false };
            tree.ascend();
            if frame.next < frame.end {
                tree.drop_branch(branches[frame.next - 1]);
                frame.next += 1;
                break frame.next - 1;
            }
            branches.truncate(frame.start);
            frames.pop();
        }
    };
    tree.descend(branches[next]);
    true
}
