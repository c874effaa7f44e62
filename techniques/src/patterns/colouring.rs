//! Simple colouring: the cells joined by one digit's conjugate pairs take two colours, of which
//! exactly one is true. Type 1 (trap) strikes what sees both; type 2 (wrap) a colour that sees itself.

use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::{Step, Technique};

pub fn find(board: &SmallBoard, search: &mut StepSearch) -> Flow {
    for (digit, &spots) in board.spots()[..board.side()].iter().enumerate() {
        let pairs: Vec<[usize; 2]> = board.conjugate_pairs(digit).map(|(_, pair)| pair).collect();
        let mut uncoloured = Cells::of(pairs.iter().flatten().copied());
        while !uncoloured.is_empty() {
            let colours = colour_from(uncoloured.first(), &pairs);
            uncoloured = uncoloured.minus(colours[0] | colours[1]);
            let seen = colours.map(|colour| board.geometry.seeing_any(colour));
            let candidates = |cells: Cells| board.candidates(cells.ones(), u16::bit(digit));
            let step = |struck: Cells, colour: usize| {
                Step::striking(Technique::Colouring, candidates(struck))
                    .by(candidates(colours[colour]))
                    .accenting(candidates(colours[1 - colour]))
            };
            for colour in (0..2).filter(|&colour| seen[colour].meets(colours[colour])) {
                search.offer(step(colours[colour], colour).of_type(2))?;
            }
            let trapped = (spots & seen[0] & seen[1]).minus(colours[0] | colours[1]);
            search.offer(step(trapped, 0).of_type(1))?;
        }
    }
    GO_ON
}

fn colour_from(start: usize, pairs: &[[usize; 2]]) -> [Cells; 2] {
    let mut colours = [Cells::bit(start), Cells::EMPTY];
    let mut pending = vec![(start, 0)];
    while let Some((cell, colour)) = pending.pop() {
        for &[a, b] in pairs.iter().filter(|pair| pair.contains(&cell)) {
            let other = a + b - cell;
            if !(colours[0] | colours[1]).has(other) {
                colours[1 - colour].insert(other);
                pending.push((other, 1 - colour));
            }
        }
    }
    colours
}
