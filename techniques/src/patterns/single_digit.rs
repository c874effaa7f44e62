//! Short patterns on one digit: skyscraper, two-string kite, turbot fish and empty rectangle.

use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::geometry::{BOX, COLUMN, ROW};
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Candidate, Step, Technique};

/// Two conjugate pairs whose inner ends see each other: one of the outer ends is true.
pub fn two_links(technique: Technique, board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let geometry = &*board.geometry;
    let side = board.side();
    let share = |kind: usize, a: usize, b: usize| {
        geometry.memberships[a][kind].house() == geometry.memberships[b][kind].house()
    };
    for (digit, &spots) in board.spots()[..side].iter().enumerate() {
        let links: Vec<(usize, usize, usize)> = board
            .conjugate_pairs(digit)
            .flat_map(|(house, [a, b])| [(house, a, b), (house, b, a)])
            .collect();
        for &(house, outer, inner) in &links {
            for &(other_house, other_outer, other_inner) in links.iter().filter(|l| l.0 > house) {
                let has_shape = match (technique, house / side, other_house / side) {
                    (Technique::Skyscraper, ROW, ROW) => share(COLUMN, inner, other_inner),
                    (Technique::Skyscraper, COLUMN, COLUMN) => share(ROW, inner, other_inner),
                    (Technique::Kite, ROW, COLUMN) => share(BOX, inner, other_inner),
                    (Technique::TurbotFish, ..) => geometry.peers[inner].has(other_inner),
                    _ => false,
                };
                let ends = [outer, other_outer];
                let middle = [inner, other_inner];
                let cells = Cells::of(ends) | Cells::of(middle);
                if !has_shape || cells.len() < 4 {
                    continue;
                }
                let struck = (spots & geometry.seeing_all(Cells::of(ends))).minus(cells);
                let only = u16::bit(digit);
                let step = Step::striking(technique, board.candidates(struck.ones(), only));
                let step = step.by(board.candidates(ends, only)).within([house, other_house]);
                search.offer(step.accenting(board.candidates(middle, only)))?;
            }
        }
    }
    GO_ON
}

/// In a box the digit lies on one row and one column. A conjugate pair outside has an end on one
/// of those lines, so the digit is at its far end or in the box's other line.
pub fn empty_rectangles(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let geometry = &*board.geometry;
    let side = board.side();
    for (digit, &spots) in board.spots()[..side].iter().enumerate() {
        let pairs = board.conjugate_pairs(digit).filter(|(house, _)| house / side != BOX);
        for (line, near, far) in pairs.flat_map(|(line, [a, b])| [(line, a, b), (line, b, a)]) {
            let across = if line / side == ROW { COLUMN } else { ROW };
            let first_arm = geometry.houses[geometry.memberships[near][across].house()];
            for block in geometry.houses_of_kind(BOX) {
                let inside = spots & geometry.houses[block];
                let second_arm = inside.minus(first_arm);
                if !inside.meets(first_arm)
                    || second_arm.is_empty()
                    || geometry.houses[block].meets(geometry.houses[line])
                {
                    continue;
                }
                let struck = spots & geometry.peers[far] & geometry.seeing_all(second_arm);
                let struck = struck.minus(geometry.houses[block] | Cells::bit(near));
                // Only a target in line with the second arm makes this pattern.
                let arm =
                    geometry.houses[geometry.memberships[second_arm.first()][line / side].house()];
                let only = u16::bit(digit);
                let struck = board.candidates((struck & arm).ones(), only);
                let step = Step::striking(Technique::EmptyRectangle, struck)
                    .by(board.candidates(inside.ones(), only))
                    .accenting(vec![Candidate::at(near, digit), Candidate::at(far, digit)]);
                search.offer(step.within([block, line]))?;
            }
        }
    }
    GO_ON
}
