//! Telling a grid's alphabet from its symbols.

use crate::text::alphabet::is_blank_mark;
use crate::text::{Alphabet, ReadOptions};
use dokulab_engine::{Grid, Shape};

/// The usual alphabets in which `symbols` make sense.
pub fn readings(symbols: &[u8], shape: Shape) -> Vec<Alphabet> {
    let fits = |alphabet: &Alphabet| symbols.iter().all(|&symbol| alphabet.digit(symbol).is_some());
    let mut fitting: Vec<Alphabet> = Alphabet::usual(shape.side()).filter(fits).collect();
    let counts_from_zero = |alphabet: &Alphabet| alphabet.digit(b'0') == Some(1);
    if let Some(from_zero) = fitting.iter().copied().find(counts_from_zero)
        && let Some(is_digit) = zero_is_a_digit(symbols, shape, from_zero)
    {
        fitting.retain(|alphabet| counts_from_zero(alphabet) == is_digit);
    }
    fitting
}

fn zero_is_a_digit(symbols: &[u8], shape: Shape, from_zero: Alphabet) -> Option<bool> {
    let zeros = || (0..symbols.len()).filter(|&cell| symbols[cell] == b'0');
    zeros().next()?;
    if symbols.iter().any(|&symbol| is_blank_mark(symbol) && from_zero.digit(symbol) == Some(0)) {
        return Some(true);
    }
    let mut has_zero = vec![false; shape.house_count()];
    for house in zeros().flat_map(|cell| shape.houses_of(cell)) {
        if std::mem::replace(&mut has_zero[house], true) {
            return Some(false);
        }
    }
    // One zero in every house and no other blank: a full grid.
    has_zero.iter().all(|&has| has).then_some(true)
}

/// Whether a reader would know the alphabet of a grid written in it. One that is not among the
/// usual ones has to be named anyway.
pub fn is_evident(alphabet: Alphabet, grid: &Grid) -> bool {
    let shape = grid.shape();
    let in_symbols = |alphabet: Alphabet| -> Vec<u8> {
        grid.cells().iter().map(|&digit| alphabet.symbol(digit).to_ascii_uppercase()).collect()
    };
    if shape.side() <= 9 {
        return true;
    }
    let symbols = in_symbols(alphabet);
    let agrees = |reading: &Alphabet| in_symbols(*reading) == symbols;
    !Alphabet::usual(shape.side()).any(|usual| agrees(&usual))
        || readings(&symbols, shape).iter().all(agrees)
}

/// Whether separated single characters are symbols of an alphabet, rather than small numbers.
pub fn are_lettered(symbols: &[u8], options: &ReadOptions) -> bool {
    let has = |test: fn(u8) -> bool| symbols.iter().any(|&symbol| test(symbol));
    options.alphabet.is_some() || has(|symbol| symbol.is_ascii_alphabetic() && symbol | 32 != b'x')
}
