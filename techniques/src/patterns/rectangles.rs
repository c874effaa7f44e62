//! The rectangles that Sudoku Explainer lacks: those that have lost a candidate, types 5 and 6,
//! hidden rectangles, and avoidable ones.
//!
//! Four cells in two rows, two columns and two boxes, none of them given, cannot end as `ab/ba`:
//! swapping the digits would give a second solution. That needs no candidate to be present, unless
//! the puzzle itself restricts candidates.

use super::deadly::Deadly;
use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::geometry::{BOX, COLUMN, ROW};
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Candidate, Step, Technique};

/// A corner, its neighbours in the row and in the column, and the opposite corner.
type Corners = [usize; 4];

pub fn find(technique: Technique, board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let mut steps = Vec::new();
    for corner in (0..board.marks.len()).filter(|&cell| board.givens[cell] == 0) {
        search.spend(board.side())?;
        if technique == Technique::AvoidableRectangle {
            if board.values[corner] != 0 && !board.restricted {
                steps.extend(rectangles_at(board, corner).filter_map(|at| avoidable(board, at)));
            }
        } else if board.marks[corner].is_pair() {
            rectangles_at(board, corner).for_each(|at| open(technique, board, at, &mut steps));
        }
        steps.drain(..).try_for_each(|step| search.offer(step))?;
    }
    GO_ON
}

fn rectangles_at(board: &SmallBoard, corner: usize) -> impl Iterator<Item = Corners> {
    let side = board.side();
    let box_of = |cell: usize| board.geometry.memberships[cell][BOX].house();
    let row = corner / side;
    let column = corner % side;
    (0..side * side)
        .filter(move |opposite| opposite / side != row && opposite % side != column)
        .map(move |at| [corner, row * side + at % side, at - at % side + column, at])
        .filter(move |&[a, b, c, _]| (box_of(a) == box_of(b)) != (box_of(a) == box_of(c)))
        .filter(|corners| corners.iter().all(|&cell| board.givens[cell] == 0))
}

/// Rectangles of empty cells, whose first corner is bivalue.
fn open(technique: Technique, board: &SmallBoard, corners: Corners, steps: &mut Vec<Step>) {
    let [corner, beside, below, opposite] = corners;
    let pair = board.marks[corner];
    let is_whole = corners.iter().all(|&cell| pair.is_within(board.marks[cell]));
    // Some way of filling it with the pair must be left, or there is nothing to avoid.
    let is_possible = pair.ones().any(|digit| {
        let other = pair.minus(u16::bit(digit));
        board.marks[opposite].has(digit) && (board.marks[beside] & board.marks[below]).meets(other)
    });
    if !is_possible || (board.restricted && !is_whole) {
        return;
    }
    let deadly = Deadly { board, technique, cells: Cells::of(corners), pair };
    let roof = deadly.roof();
    let is_first_floor_cell = deadly.cells.minus(roof).first() == corner;
    let is_diagonal = roof.has_several() && board.geometry.houses_holding(roof).next().is_none();
    let is_confined = |digit: usize, cell: usize, kind: usize| {
        let house = board.geometry.memberships[cell][kind].house();
        board.geometry.cells(house, board.places(house, digit)).all(|at| deadly.cells.has(at))
    };
    match technique {
        Technique::IncompleteRectangle if !is_whole && !is_diagonal && is_first_floor_cell => {
            deadly.classic_types(steps);
        }
        Technique::DiagonalRectangle if is_diagonal && is_first_floor_cell => {
            steps.extend(deadly.one_extra().map(|step| step.of_type(5)));
            for digit in pair.ones().filter(|_| !roof.has(opposite)) {
                let in_both =
                    |kind| is_confined(digit, corner, kind) && is_confined(digit, opposite, kind);
                if in_both(ROW) && in_both(COLUMN) {
                    steps
                        .extend(deadly.striking(roof, u16::bit(digit)).map(|step| step.of_type(6)));
                }
            }
        }
        Technique::HiddenRectangle => {
            for digit in (pair & board.marks[beside] & board.marks[below]).ones() {
                if is_confined(digit, opposite, ROW) && is_confined(digit, opposite, COLUMN) {
                    steps
                        .extend(deadly.striking(Cells::bit(opposite), pair.minus(u16::bit(digit))));
                }
            }
        }
        _ => {}
    }
}

/// Rectangles whose first corner, and one or both of its neighbours, the solver has filled.
fn avoidable(board: &SmallBoard, corners: Corners) -> Option<Step> {
    let [corner, beside, below, opposite] = corners;
    let digit_in = |cell: usize| usize::from(board.values[cell]).checked_sub(1).map(u16::bit);
    let own = digit_in(corner)?;
    let technique = Technique::AvoidableRectangle;
    let step = match (digit_in(beside), digit_in(below), digit_in(opposite)) {
        (Some(a), Some(b), None) if a == b => {
            Step::striking(technique, board.candidates([opposite], own)).of_type(1)
        }
        (Some(other), None, None) | (None, Some(other), None) => {
            let (filled, empty) =
                if board.values[beside] == 0 { (below, beside) } else { (beside, below) };
            let extra = board.marks[opposite].minus(own);
            let fits = board.marks[opposite].meets(own) && board.marks[empty] == other | extra;
            if !fits || !extra.is_single() || extra == other || filled < corner {
                return None;
            }
            let seeing = board.geometry.seeing_all(Cells::of([empty, opposite]));
            Step::striking(technique, board.candidates(seeing.ones(), extra))
                .accenting(board.candidates([empty, opposite], extra))
                .of_type(2)
        }
        _ => return None,
    };
    let other = board.values[beside].max(board.values[below]);
    let digits = [board.values[corner], other, other, board.values[corner]];
    Some(step.by(
        corners.into_iter().zip(digits).map(|(cell, digit)| Candidate { cell, digit }).collect(),
    ))
}
