//! Copies searches from some lanes to others, without a shuffle for each bit.
//!
//! A carry does the moving. Add a source bit to a run of ones that ends just below the target, and
//! the target is set exactly if the source was:
//!
//! ```text
//!  source  0 0 0 0 x      one addition serves any number of runs that do not overlap
//!  run   + 0 1 1 1 1
//!          x . . . .
//! ```
//!
//! One addition pairs about half of the lanes, so a route has three, each on a different
//! arrangement of the source's bytes. One is mirrored, or searches would pile up in the top lanes.

use super::block::Block;
use super::choose::Choice;
use super::lanes;
use crate::simd::vectors::Wide;

const LEGS: usize = 3;
/// What each leg's arrangement flips in a lane's number.
const FLIPS: [usize; LEGS] = [0, 120, 128];

/// A vector as a leg sees it. Arranging twice gives it back.
#[inline(always)]
fn arranged<V: Wide>(vector: V, leg: usize) -> V {
    match leg {
        0 => vector,
        1 => vector.mirror_bytes(),
        _ => vector.swap_word_pairs(),
    }
}

#[derive(Clone, Copy)]
struct Leg<V> {
    sources: V,
    runs: V,
    targets: V,
}

pub struct Route<V> {
    legs: [Leg<V>; LEGS],
    /// The lanes that are copied.
    pub sources: V,
    /// The lanes that they are copied to.
    pub targets: V,
}

impl<V: Wide> Route<V> {
    /// Pairs as many of `waiting` with lanes of `free` as it can, and tells `paired` of each.
    #[inline(always)]
    pub fn plan(mut waiting: V, mut free: V, mut paired: impl FnMut(usize, usize)) -> Route<V> {
        let zero = lanes::none::<V>();
        let mut route = Route {
            legs: [Leg { sources: zero, runs: zero, targets: zero }; LEGS],
            sources: waiting,
            targets: free,
        };
        for (index, leg) in route.legs.iter_mut().enumerate() {
            let seen = arranged(waiting, index);
            for word in 0..V::WORDS {
                let (unpaired, vacant) = (seen.words()[word], free.words()[word]);
                // Every free lane that is level with a waiting one, or the next event above one.
                let (level, events) = (unpaired & vacant, unpaired | vacant);
                let targets = level | ((unpaired & !level) << 1).wrapping_add(!events) & vacant;
                let (mut sources, mut rest) = (0u64, targets);
                while rest != 0 {
                    let source = 63 - (unpaired & (rest ^ (rest - 1))).leading_zeros() as usize;
                    paired(
                        (word * 64 + source) ^ FLIPS[index],
                        word * 64 + rest.trailing_zeros() as usize,
                    );
                    sources |= 1 << source;
                    rest &= rest - 1;
                }
                leg.sources.words_mut()[word] = sources;
                leg.targets.words_mut()[word] = targets;
                leg.runs.words_mut()[word] = targets.wrapping_sub(sources);
            }
            (waiting, free) = (waiting ^ arranged(leg.sources, index), free ^ leg.targets);
        }
        (route.sources, route.targets) = (route.sources ^ waiting, route.targets ^ free);
        route
    }

    /// The source lanes of `vector` in their targets, and nothing elsewhere.
    #[inline(always)]
    fn carry(&self, vector: V) -> V {
        let mut moved = lanes::none::<V>();
        for (index, leg) in self.legs.iter().enumerate() {
            moved = moved | (arranged(vector, index) & leg.sources).plus(leg.runs) & leg.targets;
        }
        moved
    }

    /// Copies from another block.
    #[inline(always)]
    pub fn copy(&self, from: &Block<V>, to: &mut Block<V>) {
        for (from, to) in
            from.candidates.as_flattened().iter().zip(to.candidates.as_flattened_mut())
        {
            *to = to.without(self.targets) | self.carry(*from);
        }
        for (from, to) in from.open.iter().zip(&mut to.open) {
            *to = to.without(self.targets) | self.carry(*from);
        }
    }

    /// Copies within a block, and guesses: each source takes the lowest digit of its chosen cell,
    /// and its target the others.
    #[inline(always)]
    pub fn fork(&self, block: &mut Block<V>, choice: &Choice<V>) {
        let two_digits = self.carry(choice.two_digits);
        for cell in 0..81 {
            let (digits, open) = (&mut block.candidates[cell], &mut block.open[cell]);
            for vector in digits.iter_mut() {
                *vector = vector.without(self.targets) | self.carry(*vector);
            }
            *open = open.without(self.targets) | self.carry(*open);
            guess(
                digits,
                open,
                choice.cells[cell] & self.sources,
                self.carry(choice.cells[cell]),
                two_digits,
            );
        }
    }
}

/// In one cell, the lanes of `take` keep only their lowest digit, and those of `strike` lose it.
#[inline(always)]
pub fn guess<V: Wide>(digits: &mut [V; 9], open: &mut V, take: V, strike: V, two_digits: V) {
    let mut past_lowest = lanes::none::<V>();
    for candidates in digits {
        let cleared = strike ^ past_lowest & (take ^ strike);
        past_lowest = past_lowest | *candidates;
        *candidates = candidates.without(cleared);
    }
    *open = open.without(take | strike & two_digits);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::vectors::{Bits, Isa, Portable};
    use dokulab_engine::Rng;

    #[test]
    fn every_paired_bit_arrives_and_no_other() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let all = lanes::all::<<Portable<8> as Isa>::Wide>();
            let [waiting, free, data] = [(); 3].map(|()| {
                let density = rng.fraction();
                lanes::filter(all, |_| rng.fraction() < density)
            });
            let mut pairs = Vec::new();
            let route = Route::plan(waiting, free, |source, target| pairs.push((source, target)));
            let moved = route.carry(data);
            assert_eq!(
                [lanes::count(route.sources & waiting), lanes::count(route.targets & free)],
                [pairs.len(); 2]
            );
            assert_eq!(lanes::count(moved.without(route.targets)), 0);
            assert!(
                pairs
                    .iter()
                    .all(|&(from, to)| lanes::contains(&data, from) == lanes::contains(&moved, to))
            );
        }
    }
}
