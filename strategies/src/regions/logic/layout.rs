//! Who is next to whom: `A B C / D E F / G H I`, wrapped at the edges.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    pub fn opposite(self) -> Side {
        Side::ALL[(self as usize + 2) % 4]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The route of the input on this side.
    pub fn route(self) -> &'static str {
        ["/input/north", "/input/east", "/input/south", "/input/west"][self as usize]
    }
}

/// One of the regions `A` to `I`, which are the boxes by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u8);

impl Name {
    pub(crate) fn all() -> impl Iterator<Item = Name> {
        (0..9).map(Name)
    }

    /// 0 for `A`, up to 8 for `I`.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn neighbour(self, side: Side) -> Name {
        let (down, across) = [(2, 0), (0, 1), (1, 0), (0, 2)][side as usize];
        Name((self.0 / 3 + down) % 3 * 3 + (self.0 + across) % 3)
    }

    /// Where one of this region's nine cells lies among the 81.
    pub(crate) fn cell(self, index: usize) -> usize {
        (self.index() / 3 * 3 + index / 3) * 9 + self.index() % 3 * 3 + index % 3
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'A' + self.0).fmt(f)
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Name, String> {
        match text.as_bytes() {
            [letter @ (b'A'..=b'I' | b'a'..=b'i')] => Ok(Name(letter.to_ascii_uppercase() - b'A')),
            _ => Err(format!("{text:?} is no region: give one letter from A to I")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokulab_engine::Shape;

    #[test]
    fn the_layout_wraps_at_the_edges() {
        let around = |name: &str| {
            let name: Name = name.parse().unwrap();
            Side::ALL.map(|side| name.neighbour(side).to_string()).concat()
        };
        assert_eq!([around("C"), around("e"), around("G")], ["IAFB", "BFHD", "DHAI"]);
        assert!(["J", "", "AB"].iter().all(|text| text.parse::<Name>().is_err()));
    }

    #[test]
    fn regions_are_the_boxes() {
        for name in Name::all() {
            let cells = (0..9).map(|index| name.cell(index));
            assert!(cells.eq(Shape::CLASSIC.house_cells(18 + name.index())));
        }
    }
}
