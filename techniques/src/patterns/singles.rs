//! A digit with one place in a house, or a cell with one digit.

use crate::bits::Mask;
use crate::board::Board;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Candidate, Step, Technique};

/// What a hidden single costs more in a line than in a box, in tenths.
const LINE_SURCHARGE: usize = 3;

pub fn full_houses<M: Mask>(board: &Board<M>, search: &mut StepSearch) -> Flow {
    for house in board.geometry.scan_order() {
        if board.houses[house].open.is_single() {
            let digit = board.houses[house].missing.first();
            search.offer(last_place(Technique::FullHouse, board, house, digit))?;
        }
    }
    GO_ON
}

pub fn hidden<M: Mask>(board: &Board<M>, search: &mut StepSearch) -> Flow {
    for house in board.geometry.scan_order() {
        for digit in board.houses[house].lone.ones() {
            let step = last_place(Technique::HiddenSingle, board, house, digit);
            let is_line = house < 2 * board.side();
            search.offer(step.harder_by(if is_line { LINE_SURCHARGE } else { 0 }))?;
        }
    }
    GO_ON
}

pub fn naked<M: Mask>(board: &Board<M>, search: &mut StepSearch) -> Flow {
    for row in 0..board.side() {
        for cell in board.geometry.cells(row, board.houses[row].naked) {
            let placed = Candidate::at(cell, board.marks[cell].first());
            search.offer(Step::placing(Technique::NakedSingle, placed).by(vec![placed]))?;
        }
    }
    GO_ON
}

fn last_place<M: Mask>(technique: Technique, board: &Board<M>, house: usize, digit: usize) -> Step {
    let cell = board.geometry.cell(house, board.places(house, digit).first());
    let placed = Candidate::at(cell, digit);
    Step::placing(technique, placed).by(vec![placed]).within([house])
}
