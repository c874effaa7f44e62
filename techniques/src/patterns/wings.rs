//! XY-Wing, XYZ-Wing and W-Wing: one of a few cells must hold a digit.

use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

/// A pivot `xy` or `xyz` sees wings `xz` and `yz`.
pub fn pivoted(technique: Technique, board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let peers = &board.geometry.peers;
    let marks = &board.marks;
    let pivot_size = if technique == Technique::XyWing { 2 } else { 3 };
    let bivalue = board.cells_where(u16::is_pair);
    for pivot in (0..marks.len()).filter(|&cell| marks[cell].len() == pivot_size) {
        let fits = |&wing: &usize| (marks[wing] & marks[pivot]).len() == pivot_size - 1;
        let mut wings = (peers[pivot] & bivalue).ones().filter(fits);
        while let Some(first) = wings.next() {
            for second in wings.clone() {
                let z = marks[first] & marks[second];
                if !z.is_single() || marks[first] ^ marks[second] != marks[pivot].minus(z) {
                    continue;
                }
                let mut seeing = peers[first] & peers[second];
                if marks[pivot].meets(z) {
                    seeing = seeing & peers[pivot];
                }
                let struck = board.candidates(seeing.ones(), z);
                if !struck.is_empty() {
                    let step = Step::striking(technique, struck)
                        .by(board.candidates([first, second], !0))
                        .accenting(board.candidates([pivot], !0));
                    search.offer(step)?;
                }
            }
        }
    }
    GO_ON
}

/// Two cells `xz` cannot both be `x`, or some house would have no place for it.
pub fn w_wings(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let peers = &board.geometry.peers;
    let marks = &board.marks;
    let mut bivalue = board.cells_where(u16::is_pair).ones();
    while let Some(first) = bivalue.next() {
        for second in bivalue.clone().filter(|&cell| marks[cell] == marks[first]) {
            for x in marks[first].ones() {
                let z = marks[first].minus(u16::bit(x));
                let struck = board.candidates((peers[first] & peers[second]).ones(), z);
                if struck.is_empty() {
                    continue;
                }
                let bridges = |a: usize, b: usize| peers[first].has(a) && peers[second].has(b);
                let bridge = board.conjugate_pairs(x).find(|&(_, [a, b])| {
                    (bridges(a, b) || bridges(b, a))
                        && !Cells::of([a, b]).meets(Cells::of([first, second]))
                });
                if let Some((house, ends)) = bridge {
                    let step = Step::striking(Technique::WWing, struck)
                        .by(board.candidates([first, second], !0))
                        .accenting(board.candidates(ends, u16::bit(x)));
                    search.offer(step.within([house]))?;
                }
            }
        }
    }
    GO_ON
}
