//! Filling a box with pieces, which may be turned in space. A box one cell thick is a rectangle.

use dokulab_engine::{Bounds, Cover, CoverError, ItemUse};
use std::collections::BTreeSet;

/// A name, and a picture in which `/` ends a row and `|` a layer.
pub type Piece = (&'static str, &'static str);
type Cell = [isize; 3];

pub const DOMINO: Piece = ("D", "##");
#[rustfmt::skip]
pub const PENTOMINOES: [Piece; 12] = [
    ("F", ".##/##./.#."), ("I", "#####"), ("L", "####/#..."), ("N", "###./..##"),
    ("P", "###/##."), ("T", "###/.#./.#."), ("U", "###/#.#"), ("V", "###/#../#.."),
    ("W", "##./.##/..#"), ("X", ".#./###/.#."), ("Y", "####/.#.."), ("Z", "##./.#./.##"),
];
#[rustfmt::skip]
pub const SOMA_PIECES: [Piece; 7] = [
    ("V", "##/#."), ("L", "###/#.."), ("T", "###/.#."), ("Z", "##./.##"),
    ("A", "##/#.|.#"), ("B", "##/#.|../#."), ("P", "##/#.|#."),
];

/// Each cell is an item, and so is each piece if it is `used_once`.
pub fn cover(sides: [usize; 3], pieces: &[Piece], used_once: bool) -> Result<Cover, CoverError> {
    let [layers, rows, columns] = sides.map(|side| side as isize);
    let cells = || {
        (0..layers * rows * columns)
            .map(|at| [at / columns / rows, at / columns % rows, at % columns])
    };
    let mut builder = Cover::builder();
    for [layer, row, column] in cells().map(|cell| cell.map(|at| at + 1)) {
        let name =
            if layers == 1 { format!("{row}.{column}") } else { format!("{layer}.{row}.{column}") };
        builder.primary(&name, Bounds::ONCE)?;
    }
    let mut piece_items = Vec::new();
    for (name, _) in pieces {
        piece_items.push(used_once.then(|| builder.primary(name, Bounds::ONCE)).transpose()?);
    }
    for ((_, picture), piece_item) in pieces.iter().zip(piece_items) {
        for turned in orientations(picture) {
            for corner in cells() {
                let item = |offset: &Cell| {
                    let [layer, row, column] = [0, 1, 2].map(|axis| corner[axis] + offset[axis]);
                    (layer < layers && row < rows && column < columns)
                        .then_some(((layer * rows + row) * columns + column) as u32)
                };
                if let Some(items) = turned.iter().map(item).collect::<Option<Vec<u32>>>() {
                    builder.option(piece_item.into_iter().chain(items).map(ItemUse::plain))?;
                }
            }
        }
    }
    Ok(builder.finish())
}

/// All that quarter turns about two axes lead to, each moved to the origin.
fn orientations(picture: &str) -> BTreeSet<Vec<Cell>> {
    let mut cells = Vec::new();
    for (layer, rows) in (0..).zip(picture.split('|')) {
        for (row, marks) in (0..).zip(rows.split('/')) {
            cells.extend(marks.match_indices('#').map(|(column, _)| [layer, row, column as isize]));
        }
    }
    let mut found = BTreeSet::new();
    let mut waiting = vec![cells];
    while let Some(mut cells) = waiting.pop() {
        let lowest = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        cells.iter_mut().for_each(|cell| *cell = [0, 1, 2].map(|axis| cell[axis] - lowest[axis]));
        cells.sort_unstable();
        if found.insert(cells.clone()) {
            waiting.push(cells.iter().map(|&[x, y, z]| [x, z, -y]).collect());
            waiting.push(cells.iter().map(|&[x, y, z]| [y, -x, z]).collect());
        }
    }
    found
}
