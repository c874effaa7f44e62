//! Sets of small numbers, as slices of words.

use super::kernel::Kernel;

pub const fn words_for(bits: usize) -> usize {
    bits.div_ceil(64)
}

#[inline(always)]
pub fn has(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 != 0
}

#[inline(always)]
pub fn insert(set: &mut [u64], bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}

#[inline(always)]
pub fn remove(set: &mut [u64], bit: usize) {
    set[bit / 64] &= !(1 << (bit % 64));
}

#[inline(always)]
pub fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Makes it the set of all numbers below `bits`, for which it has just enough words.
pub fn fill_with_all(set: &mut [u64], bits: usize) {
    set.fill(u64::MAX);
    set.last_mut().into_iter().for_each(|last| *last >>= bits.next_multiple_of(64) - bits);
}

/// The members of word number `word`, in ascending order.
#[inline(always)]
pub fn members(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

/// Renumbers a set by the ranks of its members in `selector`, from bit `start` on. It tells `put`
/// words of the result to combine by OR, and their numbers.
#[inline(always)]
pub fn pack<K: Kernel>(
    kernel: K,
    set: impl Iterator<Item = u64>,
    selector: &[u64],
    mut start: usize,
    mut put: impl FnMut(usize, u64),
) {
    for (word, &selector) in set.zip(selector) {
        let packed = kernel.extract(word, selector);
        let end = start + selector.count_ones() as usize;
        if end > start {
            put(start / 64, packed << (start % 64));
            if (end - 1) / 64 > start / 64 {
                put(start / 64 + 1, packed >> (64 - start % 64));
            }
        }
        start = end;
    }
}
