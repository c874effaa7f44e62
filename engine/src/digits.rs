//! Sets of digits.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of digits from 1 to 255.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits([u64; 4]);

impl Digits {
    /// No digit.
    pub const NONE: Digits = Digits([0; 4]);

    /// The digits from 1 to `side`.
    #[inline]
    pub fn all(side: usize) -> Digits {
        Digits(std::array::from_fn(|word| match side.min(255).saturating_sub(64 * word) {
            bits @ 0..64 => (1 << bits) - 1,
            _ => u64::MAX,
        }))
    }

    /// One digit; none for 0.
    #[inline]
    pub fn only(digit: u8) -> Digits {
        let mut digits = Digits::NONE;
        digits.insert(digit);
        digits
    }

    /// Whether the set holds `digit`.
    #[inline]
    pub fn contains(&self, digit: u8) -> bool {
        digit.checked_sub(1).is_some_and(|bit| self.0[usize::from(bit / 64)] >> (bit % 64) & 1 != 0)
    }

    /// Adds `digit`. 0 is no digit and changes nothing.
    #[inline]
    pub fn insert(&mut self, digit: u8) {
        if let Some(bit) = digit.checked_sub(1) {
            self.0[usize::from(bit / 64)] |= 1 << (bit % 64);
        }
    }

    /// Takes `digit` out.
    #[inline]
    pub fn remove(&mut self, digit: u8) {
        *self = *self - Digits::only(digit);
    }

    /// The number of digits.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no digit.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Digits::NONE
    }

    /// The digits, ascending.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        let mut words = self.0;
        let mut index = 0;
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            Some((index * 64 + bit + 1) as u8)
        })
    }

    /// The set of these [`Digits::words`]. The last bit is no digit, and is dropped.
    #[inline]
    pub fn from_words(words: [u64; 4]) -> Digits {
        Digits(words) & Digits::all(255)
    }

    /// The set as bits: digit `d` is bit `d - 1`, lowest word first.
    #[inline]
    pub fn words(&self) -> [u64; 4] {
        self.0
    }

    #[inline]
    fn zip(self, other: Digits, combine: impl Fn(u64, u64) -> u64) -> Digits {
        Digits(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitAnd for Digits {
    type Output = Digits;
    #[inline]
    fn bitand(self, other: Digits) -> Digits {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Digits {
    type Output = Digits;
    #[inline]
    fn bitor(self, other: Digits) -> Digits {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Digits {
    type Output = Digits;
    #[inline]
    fn sub(self, other: Digits) -> Digits {
        self.zip(other, |a, b| a & !b)
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Digits {
        digits.into_iter().fold(Digits::NONE, |set, digit| set | Digits::only(digit))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_span_word_boundaries() {
        for side in [4, 63, 64, 65, 128, 225] {
            assert!(Digits::all(side).iter().eq(1..=side as u8));
        }
        let mut digits: Digits = [0, 1, 64, 65, 225].into_iter().collect();
        digits.remove(64);
        assert_eq!(digits.iter().collect::<Vec<_>>(), [1, 65, 225]);
        assert!(digits.contains(65) && !digits.contains(64) && !digits.contains(0));
    }
}
