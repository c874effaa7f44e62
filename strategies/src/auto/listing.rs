//! Listing the solutions of a large grid, where finding the first is the hard part.

use super::neighbours::part_around;
use crate::cdcl::{CdclSearch, Progress};
use crate::memory;
use crate::propagate::candidates::Halt;
use crate::reduction::{Openness, remainder_of};
use crate::tally::Tally;
use dokulab_engine::{Answer, Grid, Meter, Puzzle, Request, Visit};

/// Lists the solutions that differ from the first only in the first two rows, then those that
/// differ in the first four, and so on, until the whole grid is open.
pub fn list(
    puzzle: &Puzzle,
    request: &Request,
    visit: Visit<Grid>,
    find_first: impl FnOnce(&Request) -> Answer,
) -> Answer {
    let mut meter = request.budget.start();
    let mut one = request.clone();
    one.limit = 1;
    let found =
        request.budget.stage(&mut meter, |budget| find_first(&one.with_budget(budget.clone())));
    let Some(first) = found.solution.as_ref().filter(|_| found.status.is_decided()) else {
        return found;
    };
    let side = puzzle.shape().side();
    let mut tally = Tally::listing(request.limit, visit);
    let mut wants_more = tally.record(|| first.clone());
    let mut listed_rows = 0;
    while wants_more && listed_rows < side {
        let rows = (2 * listed_rows).clamp(2, side);
        let shown = listed_rows * side;
        let mut show_if_new = |grid: &Grid| {
            wants_more =
                grid.cells()[shown..] == first.cells()[shown..] || tally.record(|| grid.clone());
            wants_more
        };
        if let Err(stopped) = list_part(
            &part_around(puzzle, first, rows),
            first,
            request,
            &mut show_if_new,
            &mut meter,
        ) {
            let mut answer = tally.answer(false);
            answer.status = stopped.status;
            answer.note = stopped.note;
            return answer;
        }
        listed_rows = rows;
    }
    let mut answer = tally.answer(true);
    answer.note = found.note;
    answer
}

/// The error says why it stopped.
fn list_part(
    part: &Puzzle,
    known: &Grid,
    request: &Request,
    visit: Visit<Grid>,
    meter: &mut Meter,
) -> Result<(), Box<Answer>> {
    let out_of_budget = |_: Halt| Box::new(Answer::timed_out(0, None));
    let remainder = remainder_of(part, meter).map_err(out_of_budget)?;
    let bytes = CdclSearch::bytes_for(Openness::of(&remainder, &remainder.pencil_marks()).options);
    let _claim = memory::claim(bytes, &request.budget, meter, "allow more memory")?;
    let mut search = CdclSearch::new(&remainder, request.seed, meter).map_err(out_of_budget)?;
    search.set_phases(known, meter);
    let progress = search.run(&mut Tally::listing(Request::ALL, visit), meter, u64::MAX);
    search.discard();
    if progress == Progress::Finished { Ok(()) } else { Err(out_of_budget(Halt::OutOfBudget)) }
}
