//! One search on several threads, each with its own seed.

use dokulab_engine::{Answer, Meter, Request, Rng};
use std::thread;

/// Runs `search(seed, thread, meter)` on each thread of the request, until one decides the puzzle.
/// If none does, the answer is that of the first thread among those that found most.
pub(crate) fn first_decided(
    request: &Request,
    mut meter: Meter,
    search: impl Fn(u64, usize, &mut Meter) -> Answer + Sync,
) -> Answer {
    if request.threads <= 1 {
        return search(request.seed, 0, &mut meter);
    }
    let decided = request.budget.cancel.child();
    let run = |index: usize| {
        let mut budget = request.budget.continuing(&meter);
        budget.cancel = decided.clone();
        let seed = if index == 0 {
            request.seed
        } else {
            Rng::stream(request.seed, index as u64).next_u64()
        };
        let answer = search(seed, index, &mut budget.start());
        if answer.status.is_decided() || index == 0 {
            decided.cancel();
        }
        answer
    };
    thread::scope(|scope| {
        // A thread that cannot be had is only a racer less.
        let spawn = |index| thread::Builder::new().spawn_scoped(scope, move || run(index)).ok();
        let others: Vec<_> = (1..request.threads).filter_map(spawn).collect();
        let first = run(0);
        let others = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        let merit = |answer: &Answer| (answer.status.is_decided(), answer.solutions);
        others.fold(first, |best, other| if merit(&other) > merit(&best) { other } else { best })
    })
}
