//! What a player has put in one cell.

use crate::Error;
use dokulab_formats::sudokupad::Layer;
use std::fmt;
use std::ops::{Index, IndexMut};

pub(crate) const LAYERS: [Layer; 5] =
    [Layer::Digit, Layer::Centre, Layer::Corner, Layer::Colour, Layer::Pen];

/// A digit, letter, number, colour or pen mark, in lower case. It needs no allocation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol([u8; Symbol::CAPACITY]);

impl Symbol {
    const CAPACITY: usize = 8;

    pub(crate) fn new(text: &str) -> Result<Symbol, Error> {
        let mut bytes = [0; Symbol::CAPACITY];
        if text.is_empty() || text.len() > bytes.len() || text.contains(char::is_control) {
            let start: String = text.chars().take(20).collect();
            return Err(Error::invalid(format!("{start:?} is no digit, letter or colour")));
        }
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        bytes.make_ascii_lowercase();
        Ok(Symbol(bytes))
    }

    /// A pen mark, from the ASCII characters of its shape and colour.
    pub(crate) fn pen(shape: u8, colour: u8) -> Symbol {
        Symbol([shape, colour, 0, 0, 0, 0, 0, 0])
    }

    /// A number from 10 to 99.
    pub(crate) fn of_two_digits(number: u8) -> Symbol {
        Symbol([b'0' + number / 10, b'0' + number % 10, 0, 0, 0, 0, 0, 0])
    }

    pub(crate) fn number(self) -> Option<u32> {
        self.as_str().parse().ok()
    }

    /// The first byte, which is the shape of a pen mark.
    pub(crate) fn initial(self) -> u8 {
        self.0[0]
    }

    pub(crate) fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(Symbol::CAPACITY);
        str::from_utf8(&self.0[..length]).unwrap_or("?")
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The symbols on each layer of a cell. A digit hides the pencil marks, but they stay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks([Vec<Symbol>; LAYERS.len()]);

impl Marks {
    /// Reads SudokuPad's `digit/centre/corner/colours/selected/pen`.
    pub(crate) fn parse(text: &str) -> Result<Marks, Error> {
        const SELECTED: usize = 4;
        let mut marks = Marks::default();
        let lists = text.split('/').enumerate().filter(|(field, _)| *field != SELECTED);
        for (layer, (_, list)) in LAYERS.into_iter().zip(lists) {
            marks.set(layer, list.split(',').filter(|symbol| !symbol.is_empty()))?;
        }
        Ok(marks)
    }

    /// Replaces a layer. Every layer but the pen's is kept sorted.
    pub(crate) fn set<S: AsRef<str>>(
        &mut self,
        layer: Layer,
        symbols: impl IntoIterator<Item = S>,
    ) -> Result<(), Error> {
        let symbols = symbols.into_iter().map(|symbol| Symbol::new(symbol.as_ref()));
        self[layer] = symbols.collect::<Result<_, _>>()?;
        if layer != Layer::Pen {
            self[layer].sort_unstable();
            self[layer].dedup();
        }
        Ok(())
    }

    pub(crate) fn digit(&self) -> Option<Symbol> {
        self[Layer::Digit].first().copied()
    }

    /// Whether the two differ at most in the colours of pen marks, which no check reads.
    pub(crate) fn means_the_same(&self, other: &Marks) -> bool {
        let shapes =
            |marks: &Marks| marks[Layer::Pen].iter().map(|m| m.initial()).collect::<Vec<_>>();
        LAYERS.iter().all(|&layer| layer == Layer::Pen || self[layer] == other[layer])
            && shapes(self) == shapes(other)
    }
}

impl Index<Layer> for Marks {
    type Output = Vec<Symbol>;

    fn index(&self, layer: Layer) -> &Vec<Symbol> {
        &self.0[layer as usize]
    }
}

impl IndexMut<Layer> for Marks {
    fn index_mut(&mut self, layer: Layer) -> &mut Vec<Symbol> {
        &mut self.0[layer as usize]
    }
}
