//! What follows from a pattern that would have two solutions if none of its extra candidates
//! were true. Unique rectangles, unique loops and the bivalue grave share these deductions.

use crate::bits::{Cells, Mask, subsets};
use crate::board::SmallBoard;
use crate::{Step, Technique};

/// Cells that could swap the two digits of `pair`.
pub struct Deadly<'a> {
    pub board: &'a SmallBoard,
    pub technique: Technique,
    pub cells: Cells,
    pub pair: u16,
}

impl Deadly<'_> {
    /// The cells with extra candidates.
    pub fn roof(&self) -> Cells {
        Cells::of(self.cells.ones().filter(|&cell| !self.board.marks[cell].is_within(self.pair)))
    }

    /// The step that strikes `digits` from `cells`, if any of them is there.
    pub fn striking(&self, cells: Cells, digits: u16) -> Option<Step> {
        let struck = self.board.candidates(cells.ones(), digits);
        (!struck.is_empty()).then(|| {
            Step::striking(self.technique, struck)
                .by(self.board.candidates(self.cells.ones(), self.pair))
                .accenting(self.board.candidates(self.cells.ones(), !self.pair))
        })
    }

    /// With one extra digit in all, that digit is in the roof.
    pub fn one_extra(&self) -> Option<Step> {
        let roof = self.roof();
        let extras = self.board.digits_of(roof).minus(self.pair);
        let applies = roof.has_several() && extras.is_single();
        applies.then(|| self.striking(self.board.geometry.seeing_all(roof), extras))?
    }

    /// Adds the steps of types 1 to 4.
    pub fn classic_types(&self, steps: &mut Vec<Step>) {
        let board = self.board;
        let roof = self.roof();
        if roof.is_single() {
            steps.extend(self.striking(roof, self.pair).map(|step| step.of_type(1)));
        }
        steps.extend(self.one_extra().map(|step| step.of_type(2)));
        if !roof.is_pair() {
            return;
        }
        let extras = board.digits_of(roof).minus(self.pair);
        for house in board.geometry.houses_holding(roof) {
            if extras.has_several() {
                steps.extend(self.subsets_in(house, roof, extras));
            }
            let elsewhere = board.digits_of(board.geometry.houses[house].minus(roof));
            for confined in (self.pair & board.houses[house].missing).minus(elsewhere).ones() {
                let step = self.striking(roof, self.pair.minus(u16::bit(confined)));
                steps.extend(step.map(|step| step.of_type(4).within([house])));
            }
        }
    }

    /// Type 3. A large naked subset is rated as the small hidden one that is its complement.
    fn subsets_in(&self, house: usize, roof: Cells, extras: u16) -> impl Iterator<Item = Step> {
        let open = self.board.houses[house].open.len();
        subsets_with(self.board, house, roof, extras).filter_map(move |subset| {
            let size = subset.digits.len();
            let tenths = match 2 * size <= open {
                true => size - 1,
                false if subset.digits.meets(self.pair) => return None,
                false => (open - size).saturating_sub(2),
            };
            let mut step = self.striking(subset.outside, subset.digits)?;
            step.accents.extend(self.board.candidates(subset.partners.ones(), !0));
            Some(step.of_type(3).within([house]).harder_by(tenths))
        })
    }
}

/// A naked subset in which the roof counts as one cell that holds the extra digits.
pub struct RoofSubset {
    pub partners: Cells,
    pub digits: u16,
    /// The rest of the house.
    pub outside: Cells,
}

pub fn subsets_with(
    board: &SmallBoard,
    house: usize,
    roof: Cells,
    extras: u16,
) -> impl Iterator<Item = RoofSubset> {
    let geometry = &*board.geometry;
    let open = board.houses[house].open;
    let others = u16::of(open.ones().filter(|&at| !roof.has(geometry.cell(house, at))));
    subsets(others).filter_map(move |positions| {
        let cells = geometry.cells(house, positions);
        let digits = cells.clone().fold(extras, |digits, cell| digits | board.marks[cell]);
        (digits.len() == positions.len() + 1).then(|| {
            let partners = Cells::of(cells);
            RoofSubset { partners, digits, outside: geometry.houses[house].minus(roof | partners) }
        })
    })
}
