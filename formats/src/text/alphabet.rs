//! One character for each digit.

use std::fmt;
use std::str::FromStr;

const DIGITS_THEN_LETTERS: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Whether a character marks an empty cell, where the alphabet does not claim it.
pub(super) fn is_blank_mark(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'0' | b'-' | b'*' | b'_' | b'?' | b'x' | b'X')
}

/// The symbols of the digits from 1 up. Either letter case is read.
///
/// It parses from a range such as `0-F`, `1-G` or `A-P`, or from all its symbols in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Alphabet {
    symbols: [u8; Alphabet::MAX_SIDE],
    side: u8,
}

impl Alphabet {
    pub(super) const MAX_SIDE: usize = 36;

    fn of(symbols: &[u8]) -> Alphabet {
        let mut alphabet = Alphabet { symbols: [0; Self::MAX_SIDE], side: symbols.len() as u8 };
        alphabet.symbols[..symbols.len()].copy_from_slice(symbols);
        alphabet
    }

    fn run(first: usize, side: usize) -> Option<Alphabet> {
        DIGITS_THEN_LETTERS.get(first..first + side).map(Alphabet::of)
    }

    /// `1` to `9`, then letters.
    pub(super) fn from_one(side: usize) -> Option<Alphabet> {
        Alphabet::run(1, side)
    }

    /// Letters alone.
    pub(super) fn letters(side: usize) -> Option<Alphabet> {
        Alphabet::run(10, side)
    }

    /// The alphabets that are recognised without being named.
    pub(super) fn usual(side: usize) -> impl Iterator<Item = Alphabet> {
        let firsts: &[usize] = match side {
            0..=9 => &[1],
            10..Self::MAX_SIDE => &[0, 1, 10],
            _ => &[],
        };
        firsts.iter().filter_map(move |&first| Alphabet::run(first, side))
    }

    /// The number of symbols.
    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// The symbols, from that of digit 1 up.
    pub fn chars(&self) -> impl Iterator<Item = char> + '_ {
        self.symbols().iter().map(|&symbol| symbol.into())
    }

    fn symbols(&self) -> &[u8] {
        &self.symbols[..self.side()]
    }

    /// The symbol of a digit, or a dot for 0.
    pub(super) fn symbol(&self, digit: u8) -> u8 {
        digit.checked_sub(1).map_or(b'.', |index| self.symbols[usize::from(index)])
    }

    /// The digit of a symbol, or 0 for a blank mark.
    pub(super) fn digit(&self, symbol: u8) -> Option<u8> {
        match self.symbols().iter().position(|known| known.eq_ignore_ascii_case(&symbol)) {
            Some(index) => Some(index as u8 + 1),
            None => is_blank_mark(symbol).then_some(0),
        }
    }

    /// The same, written in small letters if `text` is.
    pub(super) fn in_case_of(mut self, text: &[u8]) -> Alphabet {
        let letters = || text.iter().filter(|&&s| s.is_ascii_alphabetic() && s | 32 != b'x');
        if letters().next().is_some() && letters().all(u8::is_ascii_lowercase) {
            self.symbols.make_ascii_lowercase();
        }
        self
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = String::from_utf8_lossy(self.symbols());
        if DIGITS_THEN_LETTERS.windows(all.len()).any(|run| run == self.symbols()) {
            write!(f, "{}-{}", &all[..1], &all[all.len() - 1..])
        } else {
            f.write_str(&all)
        }
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({self})")
    }
}

impl FromStr for Alphabet {
    type Err = String;

    fn from_str(text: &str) -> Result<Alphabet, String> {
        let upper = text.to_ascii_uppercase();
        let place = |symbol: &u8| DIGITS_THEN_LETTERS.iter().position(|known| known == symbol);
        let symbols = match upper.as_bytes() {
            [first, b'-', last] => {
                place(first).zip(place(last)).and_then(|(a, z)| DIGITS_THEN_LETTERS.get(a..=z))
            }
            all => Some(all),
        };
        let distinct = |symbols: &&[u8]| {
            let is_new = |(at, symbol)| place(symbol).is_some() && !symbols[..at].contains(symbol);
            symbols.len() >= 4 && symbols.iter().enumerate().all(is_new)
        };
        symbols.filter(distinct).map(Alphabet::of).ok_or_else(|| {
            "give a range such as 0-F, 1-G or A-P, or list 4 to 36 different digits and letters"
                .to_owned()
        })
    }
}
