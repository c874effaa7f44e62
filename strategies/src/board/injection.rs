//! The faults that the emulator puts into its replies.

use super::wait::duration;
use crate::{Settings, SpecError};
use dokulab_encoders::frame;
use dokulab_engine::{Grid, Rng};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Drop,
    Flip,
    Extra,
    Late,
    Silence,
    Wrong,
}

const KINDS: [(&str, Kind); 6] = [
    ("drop", Kind::Drop),
    ("flip", Kind::Flip),
    ("extra", Kind::Extra),
    ("late", Kind::Late),
    ("silence", Kind::Silence),
    ("wrong", Kind::Wrong),
];

/// Which faults, and how often.
#[derive(Clone, Debug)]
pub(super) struct Injection {
    kinds: Vec<Kind>,
    rate: f64,
    pub delay: Duration,
}

/// The bytes of a reply: some to send now, and some after the delay.
pub(super) struct Transmission {
    pub prompt: Vec<u8>,
    pub late: Vec<u8>,
}

impl Injection {
    pub fn read(settings: &Settings) -> Result<Injection, SpecError> {
        let mut kinds = Vec::new();
        for word in settings.text("faults").split_terminator('+') {
            let named = KINDS.iter().filter(|(name, _)| word == *name || word == "all");
            let before = kinds.len();
            kinds.extend(named.map(|(_, kind)| *kind));
            if kinds.len() == before {
                let names = KINDS.map(|(name, _)| name).join(", ");
                return Err(SpecError::new(format!(
                    "there is no fault {word:?}; choose from all, {names}"
                )));
            }
        }
        let rate = settings.value("rate")?;
        if !(0.0..=1.0).contains(&rate) {
            return Err(SpecError::new(format!("rate={rate}: give a share from 0 to 1")));
        }
        Ok(Injection { kinds, rate, delay: duration(settings, "delay")? })
    }

    /// The reply that carries `answer`, with at most one fault.
    pub fn transmission(&self, puzzle: &Grid, answer: &Grid, rng: &mut Rng) -> Transmission {
        let mut prompt = frame::reply(answer);
        let mut late = Vec::new();
        if !self.kinds.is_empty() && rng.fraction() < self.rate {
            // The six bytes of the header have the most ways to mislead, so they get a third.
            let span = if rng.below(3) == 0 { 6 } else { prompt.len() };
            let at = rng.below(span);
            match self.kinds[rng.below(self.kinds.len())] {
                Kind::Drop => drop(prompt.remove(at)),
                Kind::Flip => prompt[at] ^= 1 << rng.below(8),
                Kind::Extra => prompt.insert(at, rng.next_u64() as u8),
                Kind::Late => late = prompt.split_off(at),
                Kind::Silence => prompt.clear(),
                Kind::Wrong => prompt = frame::reply(&falsified(puzzle, answer, rng)),
            }
        }
        Transmission { prompt, late }
    }
}

/// The answer with another digit in one cell: an open one, unless the puzzle has none.
fn falsified(puzzle: &Grid, answer: &Grid, rng: &mut Rng) -> Grid {
    let side = puzzle.shape().side();
    let count = puzzle.shape().cell_count();
    let first = rng.below(count);
    let open = (first..count).chain(0..first).find(|&cell| puzzle.cells()[cell] == 0);
    let cell = open.unwrap_or(first);
    let mut grid = answer.clone();
    grid.set(cell, ((usize::from(answer.cells()[cell]) + rng.below(side - 1)) % side + 1) as u8);
    grid
}
