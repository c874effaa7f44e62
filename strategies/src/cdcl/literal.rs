//! Statements about options.

use std::ops::Not;

/// "This option is placed" or "this option is struck".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn placed(option: u32) -> Literal {
        Literal(2 * option)
    }

    #[inline]
    pub fn struck(option: u32) -> Literal {
        Literal(2 * option + 1)
    }

    #[inline]
    pub fn option(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table with an entry for each literal.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;
    #[inline]
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}
