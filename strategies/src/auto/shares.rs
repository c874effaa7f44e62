//! How `auto` shares its work among its three searches, by features of the puzzle.
//!
//! With few options in a cell there are few solutions, and clause learning wins. With more, it
//! drowns, and belief propagation wins. When a cell has room for about a quarter of the digits,
//! solutions abound and the eviction search needs no help. Clause learning always gets a share on
//! the first thread, which keeps `auto` complete.

use crate::belief;
use crate::reduction::Reduced;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Cdcl,
    Belief,
    Local,
}

/// The favourite runs alone for this much work, and so much more for each option. That is about
/// what it needs on an easy grid, which then does not pay for setting the others up.
const HEAD_START: u64 = 1 << 15;
const HEAD_START_PER_OPTION: u64 = 16;

/// The work that each method has had, against the share that it is due.
pub struct Shares {
    /// By [`Method`].
    shares: [f64; 3],
    /// For each method, the total work at which its next turn is due.
    due_at: [f64; 3],
}

impl Shares {
    /// Threads after the first leave clause learning to it, unless that is the favourite.
    pub fn new(reduced: &Reduced, thread: usize) -> Shares {
        let options = reduced.openness.options_per_cell();
        let is_small = reduced.openness.empty_cells < 700;
        let (mut favourite, mut shares): (Method, [f64; 3]) = match (options, reduced.room()) {
            (..5.1, _) => (Method::Cdcl, [0.8, 0.18, 0.02]),
            (..5.3, _) => (Method::Belief, [0.45, 0.53, 0.02]),
            (..6.0, _) if is_small => (Method::Belief, [0.35, 0.63, 0.02]),
            (..8.0, ..0.3) => (Method::Belief, [0.04, 0.95, 0.01]),
            (_, ..0.245) | (..14.0, ..0.3) => (Method::Belief, [0.01, 0.985, 0.005]),
            _ => (Method::Local, [0.01, 0.01, 0.98]),
        };
        if !belief::takes(&reduced.puzzle) {
            shares[Method::Local as usize] += std::mem::take(&mut shares[Method::Belief as usize]);
            favourite = if favourite == Method::Belief { Method::Local } else { favourite };
        }
        if thread > 0 && favourite != Method::Cdcl {
            shares[Method::Cdcl as usize] = 0.0;
        }
        let head_start = (HEAD_START + HEAD_START_PER_OPTION * reduced.openness.options) as f64;
        // A small share starts later still, so that its set-up stays within that share.
        let mut due_at =
            shares.map(|share| head_start * (0.25 / share).max(1.0) / shares[favourite as usize]);
        due_at[favourite as usize] = 0.0;
        Shares { shares, due_at }
    }

    /// Whose turn it is, unless every method has dropped out.
    pub fn next(&self) -> Option<Method> {
        let running = [Method::Cdcl, Method::Belief, Method::Local]
            .into_iter()
            .filter(|&it| self.shares[it as usize] > 0.0);
        running.min_by(|&a, &b| self.due_at[a as usize].total_cmp(&self.due_at[b as usize]))
    }

    pub fn charge(&mut self, method: Method, work: u64) {
        self.due_at[method as usize] += work as f64 / self.shares[method as usize];
    }

    pub fn drop_out(&mut self, method: Method) {
        self.shares[method as usize] = 0.0;
    }
}
