//! The marks and the selection, edited as SudokuPad edits them. Every change is journalled, so
//! going back costs only what was changed.

use crate::Error;
use crate::board::Board;
use crate::marks::{Marks, Symbol};
use dokulab_formats::sudokupad::{Action, Layer};
use std::collections::BTreeSet;

#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) cells: Vec<Marks>,
    pub(crate) selection: BTreeSet<usize>,
    pub(crate) pen_colour: u8,
    /// The app's setting by which a new colour replaces the others.
    single_colour: bool,
    journal: Vec<Change>,
}

#[derive(Clone, Copy)]
enum Change {
    Selected(usize),
    Deselected(usize),
    Added { cell: usize, layer: Layer, place: usize },
    Removed { cell: usize, layer: Layer, place: usize, symbol: Symbol },
}

impl Sheet {
    pub(crate) fn new(board: &Board, single_colour: bool) -> Sheet {
        let cells = board.start.clone();
        let selection = BTreeSet::new();
        let journal = Vec::new();
        Sheet { cells, selection, pen_colour: b'1', single_colour, journal }
    }

    /// The number of changes so far, for [`Sheet::roll_back`].
    pub(crate) fn changes(&self) -> usize {
        self.journal.len()
    }

    pub(crate) fn roll_back(&mut self, changes: usize) {
        for change in self.journal.drain(changes..).rev() {
            match change {
                Change::Selected(cell) => _ = self.selection.remove(&cell),
                Change::Deselected(cell) => _ = self.selection.insert(cell),
                Change::Added { cell, layer, place } => _ = self.cells[cell][layer].remove(place),
                Change::Removed { cell, layer, place, symbol } => {
                    self.cells[cell][layer].insert(place, symbol);
                }
            }
        }
    }

    /// Does what an action does to the grid.
    pub(crate) fn apply(&mut self, action: &Action, board: &Board) -> Result<(), Error> {
        match action {
            Action::Select(cells) => {
                let added = cells.iter().filter(|&&cell| self.selection.insert(cell));
                self.journal.extend(added.map(|&cell| Change::Selected(cell)));
            }
            Action::Deselect(cells) => {
                let removed = cells.iter().filter(|&cell| self.selection.remove(cell));
                self.journal.extend(removed.map(|&cell| Change::Deselected(cell)));
            }
            Action::Toggle(layer, symbol) => self.toggle(*layer, Symbol::new(symbol)?, board),
            Action::Clear(tool) => self.clear(*tool, board),
            Action::PenColour(colour) => {
                self.pen_colour =
                    colour.bytes().next().filter(u8::is_ascii_graphic).unwrap_or(b'1');
            }
            _ => {}
        }
        Ok(())
    }

    fn editable(&self, layer: Layer, board: &Board) -> Vec<usize> {
        let selected = self.selection.iter().copied();
        selected.filter(|&cell| board.accepts(cell, layer, &self.cells)).collect()
    }

    /// Adds the symbol wherever it is missing, or else removes it everywhere.
    fn toggle(&mut self, layer: Layer, symbol: Symbol, board: &Board) {
        let (holding, lacking): (Vec<usize>, Vec<usize>) = self
            .editable(layer, board)
            .into_iter()
            .partition(|&cell| self.cells[cell][layer].contains(&symbol));
        for cell in if lacking.is_empty() { holding } else { lacking } {
            match layer {
                Layer::Pen => self.flip_pen(cell, symbol),
                _ => self.flip(cell, layer, symbol),
            }
        }
    }

    fn flip(&mut self, cell: usize, layer: Layer, symbol: Symbol) {
        let holds_one = layer == Layer::Digit || layer == Layer::Colour && self.single_colour;
        if holds_one && self.cells[cell][layer] != [symbol] {
            self.empty(cell, layer);
        }
        match self.cells[cell][layer].binary_search(&symbol) {
            Ok(place) => self.remove(cell, layer, place),
            Err(place) => self.add(cell, layer, place, symbol),
        }
    }

    /// Removes the shape in whatever colour, or adds it. Shape `0` is the eraser.
    fn flip_pen(&mut self, cell: usize, mark: Symbol) {
        let shape = mark.initial();
        let drawn = &self.cells[cell][Layer::Pen];
        let colour = mark.as_str().as_bytes().get(1).copied().unwrap_or(self.pen_colour);
        match drawn.iter().position(|mark| mark.initial() == shape) {
            _ if shape == b'0' => self.empty(cell, Layer::Pen),
            Some(place) => self.remove(cell, Layer::Pen, place),
            None => self.add(cell, Layer::Pen, drawn.len(), Symbol::pen(shape, colour)),
        }
    }

    /// Empties the first layer, in the tool's order, on which a selected cell shows anything.
    fn clear(&mut self, tool: Layer, board: &Board) {
        for layer in [tool].into_iter().chain(crate::marks::LAYERS) {
            let cells = self.editable(layer, board);
            if cells.iter().any(|&cell| !self.cells[cell][layer].is_empty()) {
                return cells.into_iter().for_each(|cell| self.empty(cell, layer));
            }
        }
    }

    fn empty(&mut self, cell: usize, layer: Layer) {
        (0..self.cells[cell][layer].len()).rev().for_each(|place| self.remove(cell, layer, place));
    }

    fn add(&mut self, cell: usize, layer: Layer, place: usize, symbol: Symbol) {
        self.cells[cell][layer].insert(place, symbol);
        self.journal.push(Change::Added { cell, layer, place });
    }

    fn remove(&mut self, cell: usize, layer: Layer, place: usize) {
        let symbol = self.cells[cell][layer].remove(place);
        self.journal.push(Change::Removed { cell, layer, place, symbol });
    }
}
