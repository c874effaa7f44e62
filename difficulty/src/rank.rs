//! The five ranks: bands of predicted time, clamped by technique.

use std::fmt;
use std::str::FromStr;

/// A difficulty from 1, very easy, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

/// The hardest kind of technique that a puzzle cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    Singles,
    Patterns,
    Chains,
}

impl Rank {
    /// The ranks, easiest first.
    pub const ALL: [Rank; 5] = [Rank(1), Rank(2), Rank(3), Rank(4), Rank(5)];

    /// From 1 to 5.
    pub fn number(self) -> u8 {
        self.0
    }

    /// What its puzzles are like, in a few words.
    pub fn summary(self) -> &'static str {
        match self.0 {
            1 => "singles that are easy to find",
            2 => "singles that take some looking",
            3 => "scarce singles, or a few patterns",
            4 => "slow patterns, or a few chains",
            _ => "slow, and only with chains",
        }
    }

    /// `edges` are the times at which ranks 2 to 5 begin.
    pub(crate) fn of(seconds: f64, edges: &[f64; 4], needs: Needs) -> Rank {
        let band = 1 + edges.iter().filter(|&&edge| seconds >= edge).count() as u8;
        Rank(match needs {
            Needs::Singles => band.min(3),
            Needs::Patterns => band.clamp(2, 4),
            Needs::Chains => band.max(4),
        })
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Rank {
    type Err = String;

    fn from_str(text: &str) -> Result<Rank, String> {
        let known = Rank::ALL.into_iter().find(|rank| text.parse() == Ok(rank.0));
        known.ok_or_else(|| "give a rank from 1 (very easy) to 5".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn techniques_clamp_the_bands() {
        let ranks = |needs| {
            [5.0, 10.0, 25.0, 35.0, 1e9].map(|time| Rank::of(time, &[10., 20., 30., 40.], needs).0)
        };
        assert_eq!(ranks(Needs::Singles), [1, 2, 3, 3, 3]);
        assert_eq!(ranks(Needs::Patterns), [2, 2, 3, 4, 4]);
        assert_eq!(ranks(Needs::Chains), [4, 4, 4, 4, 5]);
    }
}
