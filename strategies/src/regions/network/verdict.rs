//! What a quiet network has found.

use super::Parts;
use crate::Registry;
use crate::regions::Name;
use crate::regions::node::RegionStatus;
use dokulab_engine::{Answer, Puzzle, Request, Shape, Status};
use std::collections::BTreeMap;

/// The display speaks for a region that has no status.
pub(super) fn of(
    puzzle: &Puzzle,
    statuses: &BTreeMap<Name, RegionStatus>,
    parts: &Parts,
) -> Answer {
    let mut grid = parts.display.grid();
    let mut impossible = None;
    for (name, status) in statuses {
        for (index, digits) in status.cells.iter().enumerate() {
            match digits[..] {
                [] => impossible = impossible.or(Some(name.cell(index))),
                [digit] => grid.set(name.cell(index), digit),
                _ => {}
            }
        }
    }
    let all_ours = parts.externals.is_empty();
    let mut answer = match (impossible.map(|cell| Shape::CLASSIC.cell_name(cell)), grid.filled()) {
        (Some(cell), _) if !all_ours && has_solution(puzzle) => Answer::undecided(Status::Wrong)
            .with_note(format!("{cell} became impossible, yet the puzzle has a solution")),
        (Some(cell), _) => Answer::counted(0, None).with_note(format!("{cell} became impossible")),
        // Our regions place only forced digits, so there is no other solution.
        (None, 81) if all_ours => Answer::counted(1, Some(grid)),
        (None, 81) => Answer::found(grid),
        (None, filled) => Answer::undecided(Status::Stuck)
            .with_note(format!("the network went quiet with {} cells open: {grid}", 81 - filled)),
    };
    if !all_ours {
        answer.verify(puzzle);
    }
    answer
}

/// An external region may strike a true digit, so a contradiction is then no proof.
fn has_solution(puzzle: &Puzzle) -> bool {
    let mut search = Registry::standard().build("propagate").expect("propagate is built in");
    search.solve(puzzle, &Request::new(1)).status == Status::Solved
}
