//! Finding hopeless options: those whose choice leads to a dead end without any guess.

use super::tree::{Task, Tree};
use dokulab_engine::Meter;

/// Adds hopeless options to those that `root` drops, until there are no more or `most_work` is done.
/// `options` are all that can be chosen.
pub fn drop_hopeless(
    tree: &mut impl Tree,
    options: &[u32],
    root: &mut Task,
    meter: &mut Meter,
    most_work: u64,
) {
    let stop_at = meter.spent().saturating_add(most_work);
    let mut branches = Vec::new();
    root.dropped.sort_unstable();
    let mut left = options.to_vec();
    left.retain(|option| root.dropped.binary_search(option).is_err());
    let mut has_changed = true;
    while has_changed && meter.spent() < stop_at && !meter.is_exhausted() {
        let before = left.len();
        tree.start(root);
        left.retain(|&option| {
            if meter.spent() >= stop_at || !meter.spend(tree.take_work()) {
                return true;
            }
            let branch = tree.branch_of(option);
            branches.clear();
            let is_hopeful = tree.with_instructions(
                #[inline(always)]
                |tree| {
                    tree.descend(branch);
                    let is_solution = tree.examine(&mut branches);
                    tree.ascend();
                    is_solution || !branches.is_empty()
                },
            );
            if !is_hopeful {
                tree.drop_branch(branch);
                root.dropped.push(option);
            }
            is_hopeful
        });
        has_changed = left.len() < before;
    }
}
