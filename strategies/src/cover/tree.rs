//! The state of a depth-first search, whatever its data structure.

use super::weights::Weights;

/// A subtree, in terms that every tree of the cover understands.
#[derive(Clone, Debug)]
pub struct Task {
    pub dropped: Vec<u32>,
    /// These agree with each other, and are not dropped.
    pub taken: Vec<u32>,
    /// Its share of the whole tree, if the branches of each node were equally large.
    pub share: f64,
}

impl Default for Task {
    fn default() -> Task {
        Task { dropped: Vec::new(), taken: Vec::new(), share: 1.0 }
    }
}

/// Each branch of a node takes one option, and drops those of the branches before it. So every set
/// of options is met once, even where an item takes several.
pub trait Tree: Send + Clone {
    /// Goes to the top of a subtree, which is then at depth 0.
    fn start(&mut self, task: &Task);

    /// Takes whatever is forced at a new node, appends its branches, and says whether the options
    /// taken are a solution. A dead end has no branches.
    fn examine(&mut self, branches: &mut Vec<u32>) -> bool;

    /// The solutions and the nodes below a node with branches, if the tree has a quick way to count them.
    #[inline(always)]
    fn count_below(&mut self) -> Option<(u64, u64)> {
        None
    }

    fn descend(&mut self, branch: u32);

    /// Comes back from a branch.
    fn ascend(&mut self);

    /// Rules out the option of a branch for the rest of this node.
    fn drop_branch(&mut self, branch: u32);

    /// Right after a start, the branch that would take a live option.
    fn branch_of(&self, option: u32) -> u32 {
        option
    }

    /// The option of a branch of the node at some depth on the way here.
    fn option_of(&self, _depth: usize, branch: u32) -> u32 {
        branch
    }

    /// The options that are taken.
    fn taken(&self) -> &[u32];

    /// The work since the last call, in units of some tens of nanoseconds.
    fn take_work(&mut self) -> u64;

    fn weights(&mut self) -> &mut Weights;

    /// Runs a loop over this tree, compiled for the instructions that the tree uses.
    #[inline(always)]
    fn with_instructions<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        run(self)
    }
}
