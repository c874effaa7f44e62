//! Almost locked sets: n cells of a house with n + 1 digits. Take one digit away, and all the
//! others must be there. A digit is restricted between two sets if it can be in only one of them.

use crate::bits::{Cells, Mask, subsets};
use crate::board::SmallBoard;
use crate::geometry::SMALL_SIDE;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::step::sorted;
use crate::{Candidate, Step, Technique};

struct Als {
    cells: Cells,
    digits: u16,
    /// For each digit, its cells in the set.
    holders: [Cells; SMALL_SIDE],
    /// For each digit, its candidates elsewhere that see all those cells.
    targets: [Cells; SMALL_SIDE],
}

impl Als {
    /// Every set, smallest first. Above 9x9 only small ones are taken, to keep their number down.
    fn all(board: &SmallBoard) -> Vec<Als> {
        let largest = if board.side() <= 9 { 8 } else { 4 };
        let mut found = Vec::new();
        for (house, state) in board.houses.iter().enumerate() {
            for positions in subsets(state.open).filter(|positions| positions.len() <= largest) {
                let cells = Cells::of(board.geometry.cells(house, positions));
                if board.digits_of(cells).len() == positions.len() + 1 {
                    found.push((positions.len(), cells));
                }
            }
        }
        let spots = board.spots();
        let describe = |(_, cells): (usize, Cells)| {
            let holders = spots.map(|spots| spots & cells);
            let targets = std::array::from_fn(|d| spots[d] & board.geometry.seeing_all(holders[d]));
            Als { cells, digits: board.digits_of(cells), holders, targets }
        };
        sorted(found).into_iter().map(describe).collect()
    }

    fn restricted(&self, other: &Als) -> u16 {
        let common = (self.digits & other.digits).ones();
        u16::of(common.filter(|&digit| self.holders[digit].is_within(other.targets[digit])))
    }

    /// The candidates among `digits` that see all of their digit in both sets.
    fn seen_with<'a>(
        &'a self,
        other: &'a Als,
        digits: u16,
    ) -> impl Iterator<Item = Candidate> + 'a {
        (digits & self.digits & other.digits).ones().flat_map(|digit| {
            let cells = self.targets[digit] & other.targets[digit];
            cells.ones().map(move |cell| Candidate::at(cell, digit))
        })
    }
}

/// Two sets with a restricted digit: one is locked. With two (type 2), both are.
pub fn xz(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let sets = Als::all(board);
    for (index, b) in sets.iter().enumerate() {
        search.spend(index / 16)?;
        for a in sets[..index].iter().filter(|a| !a.cells.meets(b.cells)) {
            let restricted = a.restricted(b);
            let struck = match restricted.len() {
                1 => sorted(a.seen_with(b, !restricted)),
                2 => {
                    let locked = a.seen_with(a, !restricted).chain(b.seen_with(b, !restricted));
                    sorted(a.seen_with(b, restricted).chain(locked))
                }
                _ => continue,
            };
            if !struck.is_empty() {
                let step = Step::striking(Technique::AlsXz, struck)
                    .by(board.candidates(a.cells.ones(), !0))
                    .accenting(board.candidates(b.cells.ones(), !0));
                search.offer(step.of_type(restricted.len() as u8))?;
            }
        }
    }
    GO_ON
}

/// A pivot set has a different restricted digit with each of two wings: one wing is locked.
pub fn xy_wings(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let sets = Als::all(board);
    for pivot in &sets {
        let wings: Vec<(&Als, u16)> = sets
            .iter()
            .flat_map(|wing| wing.restricted(pivot).ones().map(move |x| (wing, u16::bit(x))))
            .collect();
        for (index, &(b, y)) in wings.iter().enumerate() {
            search.spend(1 + index / 16)?;
            for &(a, x) in wings[..index].iter().filter(|(a, x)| *x != y && a.cells != b.cells) {
                let struck = sorted(a.seen_with(b, !(x | y)));
                if !struck.is_empty() {
                    let step = Step::striking(Technique::AlsXyWing, struck)
                        .by(board.candidates((a.cells | b.cells).ones(), !0))
                        .accenting(board.candidates(pivot.cells.ones(), !0));
                    search.offer(step)?;
                }
            }
        }
    }
    GO_ON
}
