//! Finding hopeless options: those whose choice leads to a dead end without any guess.

use super::tree::{Task, Tree};
use dokulab_engine::Meter;

/// The whole tree less its hopeless options, or those that `most_work` is enough to find.
/// `options` are all that can be chosen.
pub fn drop_hopeless(
    tree: &mut impl Tree,
    options: &[u32],
    meter: &mut Meter,
    most_work: u64,
) -> Task {
    let stop_at = meter.spent().saturating_add(most_work);
    let mut branches = Vec::new();
    let mut root = Task::default();
    let mut left = options.to_vec();
    let mut has_changed = true;
    while has_changed && meter.spent() < stop_at && !meter.is_exhausted() {
        let before = left.len();
        tree.start(&root);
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
    root
}
