//! Sue de Coq: cells where a box meets a line have at least two digits too many, and cells in the
//! rest of the line and of the box absorb the surplus with different digits. Every digit of the
//! pattern is then used exactly once on its side.

use crate::bits::{Cells, Mask, subsets};
use crate::board::SmallBoard;
use crate::geometry::{BOX, COLUMN, ROW};
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

/// The most cells on each side.
const LARGEST_WING: usize = 5;

pub fn find(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let geometry = &*board.geometry;
    for block in geometry.houses_of_kind(BOX) {
        for kind in [ROW, COLUMN] {
            let shared = &geometry.shared[BOX][kind];
            for start in (0..board.side()).filter(|&start| shared[start].first() == start) {
                let line = geometry.memberships[geometry.cell(block, start)][kind].house();
                for core in subsets(shared[start] & board.houses[block].open) {
                    search.spend(board.side())?;
                    around(board, Cells::of(geometry.cells(block, core)), [line, block], search)?;
                }
            }
        }
    }
    GO_ON
}

struct Wing {
    cells: Cells,
    digits: u16,
    /// How many of the core's digits it must take.
    absorbs: usize,
}

fn around(board: &SmallBoard, core: Cells, houses: [usize; 2], search: &mut StepSearch) -> Flow {
    let digits = board.digits_of(core);
    let surplus = digits.len().saturating_sub(core.len());
    if !core.has_several() || surplus < 2 {
        return GO_ON;
    }
    let [in_line, in_box] = houses.map(|house| wings(board, house, core, digits));
    for line in &in_line {
        for block in in_box.iter().filter(|block| line.absorbs + block.absorbs == surplus) {
            if line.cells.meets(block.cells) || line.digits & block.digits & digits != 0 {
                continue;
            }
            let all = core | line.cells | block.cells;
            let struck_in = |house: usize, own: &Wing, other: &Wing| {
                let rest = board.geometry.houses[house].minus(all);
                board.candidates(rest.ones(), own.digits | digits.minus(other.digits))
            };
            let struck = [struck_in(houses[0], line, block), struck_in(houses[1], block, line)];
            let step = Step::striking(Technique::SueDeCoq, crate::step::sorted(struck.concat()))
                .by(board.candidates(core.ones(), !0))
                .accenting(board.candidates(all.minus(core).ones(), !0));
            search.offer(step.within(houses))?;
        }
    }
    GO_ON
}

fn wings(board: &SmallBoard, house: usize, core: Cells, core_digits: u16) -> Vec<Wing> {
    let open = board.houses[house].open.ones();
    let free = u16::of(open.filter(|&at| !core.has(board.geometry.cell(house, at))));
    let wing_at = |positions: u16| {
        let cells = Cells::of(board.geometry.cells(house, positions));
        let digits = board.digits_of(cells);
        let absorbs = positions.len().saturating_sub(digits.minus(core_digits).len());
        (absorbs > 0).then_some(Wing { cells, digits, absorbs })
    };
    subsets(free).filter(|positions| positions.len() <= LARGEST_WING).filter_map(wing_at).collect()
}
