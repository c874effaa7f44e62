//! Fish with extra places, the fins. Either a fin is true or the fish is, so a candidate goes if
//! both would strike it. Without its fins a sashimi fish has a base line with one place at most.

use crate::bits::{Cells, Mask, subsets};
use crate::board::SmallBoard;
use crate::geometry::{COLUMN, ROW};
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

pub fn find(
    technique: Technique,
    size: usize,
    board: &SmallBoard,
    search: &mut StepSearch,
) -> Flow {
    use Technique::{SashimiJellyfish, SashimiSwordfish, SashimiXWing};
    let wants_sashimi = matches!(technique, SashimiXWing | SashimiSwordfish | SashimiJellyfish);
    let geometry = &*board.geometry;
    let side = board.side();
    let widest_fin = geometry.shape.box_width().max(geometry.shape.box_height());
    let of_size = |lines: u16| subsets(lines).filter(move |subset| subset.len() == size);
    let cells_of = |first: usize, lines: u16| {
        lines.ones().fold(Cells::EMPTY, |cells, line| cells | geometry.houses[first + line])
    };
    for (digit, &spots) in board.spots()[..side].iter().enumerate() {
        for (first_base, first_cover) in [(ROW * side, COLUMN * side), (COLUMN * side, ROW * side)]
        {
            let places_in = |line| board.places(first_base + line, digit);
            for bases in of_size(u16::of((0..side).filter(|&line| places_in(line).has_several()))) {
                search.spend(1)?;
                let crossed = bases.ones().fold(0, |crossed, line| crossed | places_in(line));
                if !(size + 1..=size + widest_fin).contains(&crossed.len()) {
                    continue;
                }
                let body = spots & cells_of(first_base, bases);
                for covers in of_size(crossed) {
                    let covered = spots & cells_of(first_cover, covers);
                    let fins = body.minus(covered);
                    let struck = covered.minus(body) & geometry.seeing_all(fins);
                    let is_sashimi = bases.ones().any(|l| !(places_in(l) & covers).has_several());
                    if struck.is_empty() || is_sashimi != wants_sashimi {
                        continue;
                    }
                    let [struck, pattern, fins] = [struck, body & covered, fins]
                        .map(|cells| board.candidates(cells.ones(), u16::bit(digit)));
                    let houses = bases.ones().map(|line| first_base + line);
                    let houses = houses.chain(covers.ones().map(|line| first_cover + line));
                    let step = Step::striking(technique, struck).by(pattern).accenting(fins);
                    search.offer(step.within(houses))?;
                }
            }
        }
    }
    GO_ON
}
