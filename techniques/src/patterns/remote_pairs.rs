//! A path of cells with the same two digits alternates between them, so a cell that sees both an
//! odd and an even one can hold neither.

use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

/// The most cells on a path. Longer ones are left to XY-chains.
const LONGEST: usize = 10;

pub fn find(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    for length in (4..=LONGEST).step_by(2) {
        for start in board.cells_where(u16::is_pair).ones() {
            let alike = board.cells_where(|marks| marks == board.marks[start]);
            if alike.len() >= length {
                extend(board, &mut vec![start], alike.minus(Cells::bit(start)), length, search)?;
            }
        }
    }
    GO_ON
}

fn extend(
    board: &SmallBoard,
    path: &mut Vec<usize>,
    unused: Cells,
    length: usize,
    search: &mut StepSearch,
) -> Flow {
    search.spend(1)?;
    let last = path[path.len() - 1];
    if path.len() == length {
        let [even, odd] = [0, 1].map(|skip| Cells::of(path.iter().copied().skip(skip).step_by(2)));
        let seeing = board.geometry.seeing_any(even) & board.geometry.seeing_any(odd);
        let struck = board.candidates(seeing.minus(even | odd).ones(), board.marks[last]);
        let step =
            Step::striking(Technique::RemotePair, struck).by(board.candidates(even.ones(), !0));
        // Each path is met from both ends.
        let is_first_meeting = path[0] < last;
        let step = step.accenting(board.candidates(odd.ones(), !0));
        return if is_first_meeting { search.offer(step) } else { GO_ON };
    }
    for next in (unused & board.geometry.peers[last]).ones() {
        path.push(next);
        extend(board, path, unused.minus(Cells::bit(next)), length, search)?;
        path.pop();
    }
    GO_ON
}
