//! Which puzzles of a corpus a seeded sample takes.

use dokulab_engine::Rng;
use std::collections::HashSet;

/// The generator's state is kept once in so many draws.
const DRAWS_PER_BLOCK: usize = 1 << 16;

/// The first `size` numbers of the seed's [`Rng::permutation`] of `total`, in ascending order.
///
/// The permutation itself is never made, so memory goes with `size` and not with `total`. Its
/// swaps run from the last place down; followed backwards, they tell where the first places' numbers
/// came from. That needs the draws in reverse, which are made again block by block.
pub fn sample_indices(total: usize, size: usize, seed: u64) -> Vec<usize> {
    let size = size.min(total);
    let mut rng = Rng::new(seed);
    let mut blocks = Vec::new();
    let mut end = total;
    while end > size.max(1) {
        let places = end.saturating_sub(DRAWS_PER_BLOCK).max(size.max(1))..end;
        blocks.push((places.clone(), rng.clone()));
        places.clone().for_each(|_| _ = rng.next_u64());
        end = places.start;
    }
    let mut taken: HashSet<usize> = (0..size).collect();
    for (places, mut rng) in blocks.into_iter().rev() {
        let partners: Vec<usize> = places.clone().rev().map(|place| rng.below(place + 1)).collect();
        for (place, partner) in places.zip(partners.iter().rev()) {
            if taken.remove(partner) {
                taken.insert(place);
            }
        }
    }
    let mut indices = Vec::from_iter(taken);
    indices.sort_unstable();
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_start_of_the_permutation() {
        for (total, size) in [(0, 0), (1, 1), (5, 0), (5, 1), (5, 9), (100, 99), (200_000, 40)] {
            let mut expected = Rng::new(7).permutation(total);
            expected.truncate(size);
            expected.sort_unstable();
            assert_eq!(sample_indices(total, size, 7), expected);
        }
    }
}
