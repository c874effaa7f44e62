//! The bivalue universal grave: if every empty cell had two candidates, and every candidate two
//! places in each house, solutions would come in pairs. So one of the extra candidates is true.

use super::deadly::subsets_with;
use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

pub fn find(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let Some(extras) = extras_of(board) else { return GO_ON };
    let roof = Cells::of((0..extras.len()).filter(|&cell| extras[cell] != 0));
    let digits = extras.iter().fold(0, |digits, extra| digits | extra);
    let in_roof = |digits_in: &dyn Fn(usize) -> u16| {
        roof.ones().flat_map(|cell| board.candidates([cell], digits_in(cell))).collect::<Vec<_>>()
    };
    let step = |struck, variant: u8| {
        let step = Step::striking(Technique::Bug, struck).by(in_roof(&|cell| extras[cell]));
        step.of_type(variant).harder_by(usize::from(variant > 1))
    };
    if !roof.has_several() {
        return search.offer(step(in_roof(&|cell| !extras[cell]), 1));
    }
    if digits.is_single() {
        search.offer(step(board.candidates(board.geometry.seeing_all(roof).ones(), digits), 2))?;
    }
    let houses: Vec<usize> = board.geometry.houses_holding(roof).collect();
    let shared = roof.ones().fold(!digits, |shared, cell| shared & board.marks[cell]);
    if roof.is_pair() && shared.is_single() && !houses.is_empty() {
        search.offer(step(in_roof(&|cell| !(extras[cell] | shared)), 4).within([houses[0]]))?;
    }
    let mut subsets = Vec::new();
    for house in houses.into_iter().filter(|_| digits.has_several()) {
        subsets.extend(subsets_with(board, house, roof, digits).map(|subset| {
            step(board.candidates(subset.outside.ones(), subset.digits), 3)
                .accenting(board.candidates(subset.partners.ones(), !0))
                .within([house])
                .harder_by(subset.digits.len() - 1)
        }));
    }
    subsets.sort_by_key(|step| step.rating);
    subsets.into_iter().try_for_each(|step| search.offer(step))
}

/// For each cell, the candidates without which the grid is a grave.
fn extras_of(board: &SmallBoard) -> Option<Vec<u16>> {
    let geometry = &*board.geometry;
    let digits_by_house = || {
        board.houses.iter().enumerate().flat_map(|(at, h)| h.missing.ones().map(move |d| (at, d)))
    };
    let mut extras = vec![0u16; board.marks.len()];
    for (house, digit) in digits_by_house() {
        let places = board.places(house, digit);
        if !places.is_pair() {
            let mut crowded = geometry.cells(house, places).filter(|&at| board.marks[at].len() > 2);
            if let (cell, None) = (crowded.next()?, crowded.next()) {
                extras[cell].insert(digit);
            }
        }
    }
    // A cell that shares each of its houses with another crowded one has not shown its extra.
    let digits = extras.iter().fold(0, |digits, extra| digits | extra);
    for (extra, marks) in extras.iter_mut().zip(&board.marks) {
        if digits.is_single() && marks.len() == 3 {
            *extra = marks & digits;
        }
        if *marks != 0 && !marks.minus(*extra).is_pair() {
            return None;
        }
    }
    let is_grave = digits_by_house().all(|(house, digit)| {
        let cells = geometry.cells(house, board.places(house, digit));
        cells.filter(|&cell| !extras[cell].has(digit)).count() == 2
    });
    is_grave.then_some(extras)
}
