//! A puzzle as an exact cover problem.
//!
//! The *items* are each cell, and each digit of each row, column and box. An *option* is a digit
//! in a cell, and covers four items. A solution covers every item exactly once.

use dokulab_engine::{Bounds, Cover, Digits, Grid, ItemUse, Puzzle, Selection, Shape};
use std::io::{self, Write};

/// Marks an item that a given already covers.
const COVERED: u32 = u32::MAX;

/// The matrix of a puzzle. It is implicit, so its size is known before anything large is built.
#[derive(Clone, Debug)]
pub struct ExactCover {
    /// The digits that no option has to supply.
    fixed: Grid,
    /// The digits that are options, for each cell.
    options: Vec<Digits>,
    /// For each item of the full matrix, its number here, or [`COVERED`].
    numbers: Vec<u32>,
    item_count: usize,
}

/// One option: a digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The cell, counted by rows from 0.
    pub cell: usize,
    /// The digit, from 1.
    pub digit: u8,
    /// The items that it covers: its cell, and its digit in its row, column and box.
    pub items: [u32; 4],
}

impl ExactCover {
    /// The matrix left after the givens. If they clash, one item is left that nothing covers.
    pub fn reduced(puzzle: &Puzzle) -> ExactCover {
        let shape = puzzle.shape();
        let fixed = puzzle.givens().clone();
        let mut numbers = vec![0; 4 * shape.cell_count()];
        let mut options = puzzle.pencil_marks();
        for (cell, &digit) in fixed.cells().iter().enumerate().filter(|(_, digit)| **digit != 0) {
            options[cell] = Digits::NONE;
            full_items(shape, cell, shape.houses_of(cell), digit)
                .into_iter()
                .for_each(|item| numbers[item] = COVERED);
        }
        if let Some(clash) = puzzle.clash() {
            options.fill(Digits::NONE);
            numbers.fill(COVERED);
            numbers[clash.cells[1]] = 0;
        }
        let mut item_count = 0;
        for number in numbers.iter_mut().filter(|number| **number != COVERED) {
            *number = item_count as u32;
            item_count += 1;
        }
        ExactCover { fixed, options, numbers, item_count }
    }

    /// The matrix of the empty grid.
    pub fn full(shape: Shape) -> ExactCover {
        ExactCover::reduced(&Puzzle::new(Grid::empty(shape)))
    }

    /// The number of items. They are numbered from 0, the cells first.
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    /// The number of items that are cells.
    pub fn cell_item_count(&self) -> usize {
        self.numbers[..self.options.len()].iter().filter(|&&number| number != COVERED).count()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.options.iter().map(Digits::len).sum()
    }

    /// The options, by cell and then by digit.
    pub fn options(&self) -> impl Iterator<Item = Placement> + '_ {
        let shape = self.fixed.shape();
        self.options.iter().enumerate().filter(|(_, digits)| !digits.is_empty()).flat_map(
            move |(cell, digits)| {
                let houses = shape.houses_of(cell);
                digits.iter().map(move |digit| {
                    let items =
                        full_items(shape, cell, houses, digit).map(|item| self.numbers[item]);
                    Placement { cell, digit, items }
                })
            },
        )
    }

    /// For each item, how many options cover it.
    pub fn item_sizes(&self) -> Vec<u8> {
        let mut sizes = vec![0; self.item_count];
        self.options()
            .for_each(|option| option.items.into_iter().for_each(|item| sizes[item as usize] += 1));
        sizes
    }

    /// For each item, the positions in [`ExactCover::options`] of the options that cover it.
    pub fn options_by_item(&self) -> Vec<Vec<u32>> {
        let mut lists: Vec<Vec<u32>> =
            self.item_sizes().into_iter().map(|size| Vec::with_capacity(size.into())).collect();
        for (index, option) in self.options().enumerate() {
            option.items.into_iter().for_each(|item| lists[item as usize].push(index as u32));
        }
        lists
    }

    /// The givens plus the options whose positions `is_chosen` accepts.
    pub fn decode(&self, mut is_chosen: impl FnMut(usize) -> bool) -> Grid {
        let mut grid = self.fixed.clone();
        let options = self
            .options
            .iter()
            .enumerate()
            .flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        for (_, (cell, digit)) in options.enumerate().filter(|(index, _)| is_chosen(*index)) {
            grid.set(cell, digit);
        }
        grid
    }

    /// The givens plus the options of a selection from [`ExactCover::to_cover`].
    pub fn grid_of(&self, selection: &Selection) -> Grid {
        let mut chosen = selection.options().iter().peekable();
        self.decode(|option| chosen.next_if(|&&next| next as usize == option).is_some())
    }

    /// The matrix as a general cover, with the options in the same order.
    ///
    /// Items are named `p4.5` (the cell in row 4, column 5) and `r4.9`, `c5.9`, `b5.9` (digit 9 in
    /// row 4, column 5, box 5), all counted from 1.
    pub fn to_cover(&self) -> Cover {
        let mut builder = Cover::builder();
        for name in self.item_names() {
            builder.primary(&name, Bounds::ONCE).expect("the names are short and distinct");
        }
        for option in self.options() {
            builder
                .option(option.items.map(ItemUse::plain))
                .expect("the largest grid is within the limits");
        }
        builder.finish()
    }

    fn item_names(&self) -> Vec<String> {
        let side = self.fixed.shape().side();
        let name = |item: usize| {
            let kind = ['p', 'r', 'c', 'b'][item / side / side];
            format!("{kind}{}.{}", item / side % side + 1, item % side + 1)
        };
        (0..self.numbers.len()).filter(|&item| self.numbers[item] != COVERED).map(name).collect()
    }

    /// Writes [`ExactCover::to_cover`] as Knuth's DLX programs read it, under a comment with the givens.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = self.item_names();
        writeln!(out, "| {}", self.fixed)?;
        writeln!(out, "{}", names.join(" "))?;
        for option in self.options() {
            let [cell, row, column, block] = option.items.map(|item| &names[item as usize]);
            writeln!(out, "{cell} {row} {column} {block}")?;
        }
        Ok(())
    }
}

fn full_items(shape: Shape, cell: usize, houses: [usize; 3], digit: u8) -> [usize; 4] {
    let [row, column, block] =
        houses.map(|house| shape.cell_count() + house * shape.side() + usize::from(digit) - 1);
    [cell, row, column, block]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(puzzle: &str) -> String {
        let mut out = Vec::new();
        ExactCover::reduced(&puzzle.parse().unwrap()).write(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn the_full_matrix_has_the_textbook_size() {
        let matrix = ExactCover::full(Shape::CLASSIC);
        assert_eq!(
            (matrix.item_count(), matrix.cell_item_count(), matrix.option_count()),
            (324, 81, 729)
        );
        assert!(matrix.options_by_item().iter().all(|options| options.len() == 9));
    }

    #[test]
    fn one_hole_leaves_one_option() {
        assert_eq!(
            text("12343412214.4321"),
            "| 12343412214.4321\np3.4 r3.3 c4.3 b4.3\np3.4 r3.3 c4.3 b4.3\n"
        );
    }

    #[test]
    fn clashing_givens_leave_no_cover() {
        assert_eq!(text("1134341221434321"), "| 1134341221434321\np1.2\n");
    }
}
