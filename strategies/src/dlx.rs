//! Dancing Links, by the `dlx` crate, on the matrix left after the givens.

use crate::tally::Tally;
use crate::{Entry, memory};
use dlx::choose::Choose;
use dlx::x::{Problem, make_problem};
use dlx::{Dance, Int, OptOrder, Solver, Uint};
use dokulab_encoders::exact_cover::ExactCover;
use dokulab_engine::{Abilities, Answer, Counters, Meter, Puzzle, Request, Strategy};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

pub(crate) const ENTRY: Entry =
    Entry::new("dlx", "Dancing Links, by the dlx crate", &[], |_| Ok(Box::new(Dlx)));

/// The crate's nodes plus the input vectors that it builds them from.
const BYTES_PER_OPTION: u64 = 120;

struct Dlx;

impl Strategy for Dlx {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let started = Instant::now();
        let meter = request.budget.start();
        let matrix = ExactCover::reduced(puzzle);
        let option_count = matrix.option_count();
        // The crate panics on a matrix without items or without options.
        if matrix.item_count() == 0 {
            return Answer::counted(1, Some(puzzle.givens().clone()));
        } else if option_count == 0 {
            return Answer::counted(0, None);
        }
        let bytes = option_count as u64 * BYTES_PER_OPTION;
        let _claim = match memory::claim(bytes, &request.budget, &meter, "try propagate") {
            Ok(claim) => claim,
            Err(refusal) => return *refusal,
        };
        let Some(mut problem) = build(&matrix, &meter) else { return Answer::timed_out(0, None) };
        let encode_time = started.elapsed();

        let mut solver = Solver::new(&mut problem);
        let mut chooser = FewestOptions { meter, nodes: 0 };
        let mut tally = Tally::new(request.limit);
        let search = catch_unwind(AssertUnwindSafe(|| {
            while solver.next_solution(&mut chooser) {
                let decode = || {
                    let mut chosen = vec![false; option_count];
                    solver.fmt_solution().iter().for_each(|&option| chosen[option as usize] = true);
                    matrix.decode(|option| chosen[option])
                };
                if !tally.record(decode) {
                    break;
                }
            }
        }));
        let finished = match search {
            Ok(()) => true,
            Err(cause) if cause.is::<OutOfBudget>() => false,
            Err(panic) => resume_unwind(panic),
        };
        let counters = Counters::new(
            &["nodes", "updates"],
            [chooser.nodes, solver.get_updates().unsigned_abs() as u64],
        );
        let mut answer = tally.answer(finished).with_counters(counters);
        answer.encode_time = Some(encode_time);
        answer
    }
}

fn build(matrix: &ExactCover, meter: &Meter) -> Option<Problem> {
    let mut options: Vec<Vec<Uint>> = Vec::with_capacity(matrix.option_count());
    for option in matrix.options() {
        if options.len() % 4096 == 4095 && meter.is_exhausted() {
            return None;
        }
        options.push(option.items.to_vec());
    }
    Some(make_problem(matrix.item_count() as Uint, 0, &options, OptOrder::Seq))
}

/// Chooses the item with the fewest options. Unlike the crate's own chooser it stops at a forced
/// one, and it is the only place from which the search can be ended.
struct FewestOptions {
    meter: Meter,
    nodes: u64,
}

struct OutOfBudget;

impl Choose<Problem> for FewestOptions {
    fn choose(&mut self, problem: &mut Problem) -> Uint {
        let mut item = *problem.rlink(0);
        let mut best = item;
        let mut fewest = Int::MAX;
        let mut scanned = 0;
        while item != 0 && fewest > 1 {
            if *problem.len(item) < fewest {
                best = item;
                fewest = *problem.len(item);
            }
            item = *problem.rlink(item);
            scanned += 1;
        }
        self.nodes += 1;
        if !self.meter.spend(1 + scanned / 256) {
            // Unwinding leaves at once; backing out would try every open sibling on the way.
            // It runs no panic hook, and the matrix is dropped unread.
            resume_unwind(Box::new(OutOfBudget));
        }
        best
    }
}
