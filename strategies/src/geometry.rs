//! Options and items of the exact cover view, and how to get from one to the other without dividing.
//!
//! An *option* is a digit in a cell. An *item* is something to cover exactly once: a cell, or a
//! digit in a row, a column or a box. Each option has a *slot* in each of its four items.

use dokulab_engine::Shape;

/// A digit in a cell, all counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Choice {
    pub row: u8,
    pub column: u8,
    pub digit: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `major` is the row and `minor` the column; slots are digits.
    Cell,
    /// `major` is the row and `minor` the digit; slots are columns.
    Row,
    /// `major` is the column and `minor` the digit; slots are rows.
    Column,
    /// `major` is the box and `minor` the digit; slots are its cells in reading order.
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Item {
    pub kind: Kind,
    pub major: u8,
    pub minor: u8,
}

/// A number divided by the height or the width of a box.
#[derive(Clone, Copy, Default)]
pub struct Split {
    pub group: u8,
    pub offset: u8,
}

#[derive(Clone)]
pub struct Geometry {
    pub shape: Shape,
    pub side: usize,
    height: u8,
    width: u8,
    by_height: [Split; 256],
    by_width: [Split; 256],
}

impl Geometry {
    pub fn new(shape: Shape) -> Geometry {
        let height = shape.box_height() as u8;
        let width = shape.box_width() as u8;
        let splits = |size: u8| {
            let mut table = [Split::default(); 256];
            for (number, split) in (0..shape.side() as u8).zip(&mut table) {
                *split = Split { group: number / size, offset: number % size };
            }
            table
        };
        Geometry {
            shape,
            side: shape.side(),
            height,
            width,
            by_height: splits(height),
            by_width: splits(width),
        }
    }

    /// A row's band and its place there; or a box's band and stack.
    #[inline]
    pub fn by_height(&self, number: u8) -> Split {
        self.by_height[usize::from(number)]
    }

    /// A column's stack and its place there; or a box slot's row and column.
    #[inline]
    pub fn by_width(&self, number: u8) -> Split {
        self.by_width[usize::from(number)]
    }

    #[inline]
    pub fn box_at(&self, row: u8, column: u8) -> u8 {
        self.by_height(row).group * self.height + self.by_width(column).group
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        4 * self.side * self.side
    }

    /// An item's place among all items: the cells first, by rows.
    #[inline]
    pub fn index(&self, item: Item) -> usize {
        (item.kind as usize * self.side + usize::from(item.major)) * self.side
            + usize::from(item.minor)
    }

    pub fn item_at(&self, index: usize) -> Item {
        let line = index / self.side;
        let minor = (index % self.side) as u8;
        let kind = [Kind::Cell, Kind::Row, Kind::Column, Kind::Box][line / self.side];
        Item { kind, major: (line % self.side) as u8, minor }
    }

    /// The four items of an option, in the order of [`Kind`], each with the option's slot.
    #[inline]
    pub fn items(&self, Choice { row, column, digit }: Choice) -> [(Item, u8); 4] {
        let band = self.by_height(row);
        let stack = self.by_width(column);
        [
            (Item { kind: Kind::Cell, major: row, minor: column }, digit),
            (Item { kind: Kind::Row, major: row, minor: digit }, column),
            (Item { kind: Kind::Column, major: column, minor: digit }, row),
            (
                Item { kind: Kind::Box, major: self.box_at(row, column), minor: digit },
                band.offset * self.width + stack.offset,
            ),
        ]
    }

    /// The option in a slot of an item.
    #[inline]
    pub fn choice(&self, Item { kind, major, minor }: Item, slot: u8) -> Choice {
        match kind {
            Kind::Cell => Choice { row: major, column: minor, digit: slot },
            Kind::Row => Choice { row: major, column: slot, digit: minor },
            Kind::Column => Choice { row: slot, column: major, digit: minor },
            Kind::Box => {
                let block = self.by_height(major);
                let inside = self.by_width(slot);
                let row = block.group * self.height + inside.group;
                Choice { row, column: block.offset * self.width + inside.offset, digit: minor }
            }
        }
    }

    #[inline]
    pub fn cell(&self, choice: Choice) -> usize {
        usize::from(choice.row) * self.side + usize::from(choice.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_and_options_lead_back_to_each_other() {
        for (height, width) in [(2, 3), (4, 3), (1, 4)] {
            let geometry = Geometry::new(Shape::new(height, width).unwrap());
            for index in 0..geometry.item_count() {
                let item = geometry.item_at(index);
                assert_eq!(geometry.index(item), index);
                for slot in 0..geometry.side as u8 {
                    assert_eq!(
                        geometry.items(geometry.choice(item, slot))[item.kind as usize],
                        (item, slot)
                    );
                }
            }
        }
    }
}
