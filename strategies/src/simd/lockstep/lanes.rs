//! Sets of lanes: a vector with one bit for each search.

use crate::simd::vectors::Wide;

#[inline(always)]
pub fn none<V: Wide>() -> V {
    V::splat(0)
}

#[inline(always)]
pub fn all<V: Wide>() -> V {
    V::splat(u64::MAX)
}

#[inline(always)]
pub fn count<V: Wide>(lanes: V) -> usize {
    lanes.words().iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub fn contains<V: Wide>(lanes: &V, lane: usize) -> bool {
    lanes.words()[lane / 64 % V::WORDS] >> (lane % 64) & 1 != 0
}

/// The lanes of `lanes` that `keep` accepts. It sees them in order.
#[inline(always)]
pub fn filter<V: Wide>(mut lanes: V, mut keep: impl FnMut(usize) -> bool) -> V {
    for (index, word) in lanes.words_mut().iter_mut().enumerate() {
        let mut rest = *word;
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            *word ^= u64::from(!keep(index * 64 + bit)) << bit;
            rest &= rest - 1;
        }
    }
    lanes
}

#[inline(always)]
pub fn for_each<V: Wide>(lanes: V, mut visit: impl FnMut(usize)) {
    filter(
        lanes,
        #[inline(always)]
        |lane| {
            visit(lane);
            true
        },
    );
}
