//! The open options and items of a puzzle, numbered densely so that the search stays in cache.

use super::matrix::{Matrix, check_budget, drop_aside};
use crate::propagate::candidates::Halt;
use dokulab_engine::{Grid, Meter, Puzzle};
use std::mem::take;

const UNNUMBERED: u32 = u32::MAX;

pub struct GridMatrix {
    givens: Grid,
    /// For each option its cell item, then its row, column and box items.
    items: Vec<[u32; 4]>,
    digits: Vec<u8>,
    /// The cell of each cell item. These items come first.
    cells: Vec<u32>,
    /// Where each item's options start in `options`, and then where the last one's end.
    starts: Vec<u32>,
    options: Vec<u32>,
}

impl Drop for GridMatrix {
    fn drop(&mut self) {
        let options = self.items.len();
        drop_aside((take(&mut self.items), take(&mut self.options)), options);
    }
}

impl GridMatrix {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<GridMatrix, Halt> {
        let givens = puzzle.givens().clone();
        let empty = (0..).zip(givens.cells()).filter(|(_, digit)| **digit == 0);
        let mut matrix = GridMatrix {
            cells: empty.map(|(cell, _)| cell).collect(),
            givens,
            items: Vec::new(),
            digits: Vec::new(),
            starts: Vec::new(),
            options: Vec::new(),
        };
        let sizes = matrix.list_options(puzzle, meter)?;
        // A house lacks as many digits as it has empty cells, and each needs a place.
        if puzzle.clash().is_some() || sizes.len() != 4 * matrix.cells.len() || sizes.contains(&0) {
            return Err(Halt::Contradiction);
        }
        matrix.group_by_item(sizes, meter)?;
        Ok(matrix)
    }

    /// Numbers the options and their items, and returns the size of each item.
    fn list_options(&mut self, puzzle: &Puzzle, meter: &Meter) -> Result<Vec<u32>, Halt> {
        let shape = puzzle.shape();
        let side = puzzle.shape().side();
        let marks = puzzle.pencil_marks();
        let count = self.cells.iter().map(|&cell| marks[cell as usize].len()).sum();
        self.items.reserve_exact(count);
        self.digits.reserve_exact(count);
        let mut numbers = vec![UNNUMBERED; shape.house_count() * side];
        let mut sizes = vec![0u32; self.cells.len()];
        for (cell_item, &cell) in (0..).zip(&self.cells) {
            let houses = shape.houses_of(cell as usize);
            for digit in marks[cell as usize].iter() {
                check_budget(self.items.len(), meter)?;
                let [row, column, block] = houses.map(|house| {
                    let number = &mut numbers[house * side + usize::from(digit) - 1];
                    if *number == UNNUMBERED {
                        *number = sizes.len() as u32;
                        sizes.push(0);
                    }
                    *number
                });
                let covered = [cell_item, row, column, block];
                covered.iter().for_each(|&item| sizes[item as usize] += 1);
                self.items.push(covered);
                self.digits.push(digit);
            }
        }
        Ok(sizes)
    }

    fn group_by_item(&mut self, sizes: Vec<u32>, meter: &Meter) -> Result<(), Halt> {
        let mut starts = sizes;
        starts.push(0);
        (1..starts.len()).for_each(|item| starts[item] += starts[item - 1]);
        self.options = vec![0; 4 * self.items.len()];
        for (option, covered) in self.items.iter().enumerate().rev() {
            check_budget(option, meter)?;
            for &item in covered {
                starts[item as usize] -= 1;
                self.options[starts[item as usize] as usize] = option as u32;
            }
        }
        self.starts = starts;
        Ok(())
    }

    /// The options that `grid` uses.
    pub fn options_in<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = u32> + 'a {
        (0..).zip(&self.cells).filter_map(|(item, &cell)| {
            let options = self.options(item);
            let digit = grid.cells()[cell as usize];
            let found = options.binary_search_by_key(&digit, |&o| self.digits[o as usize]);
            found.ok().map(|slot| options[slot])
        })
    }
}

impl Matrix for GridMatrix {
    type Solution = Grid;
    type Items<'a> = [u32; 4];
    type Sum = u32;

    const IS_GRID: bool = true;

    fn option_count(&self) -> usize {
        self.items.len()
    }

    fn item_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn primary_count(&self) -> usize {
        self.item_count()
    }

    fn leading_count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn items(&self, option: u32) -> [u32; 4] {
        self.items[option as usize]
    }

    #[inline]
    fn options(&self, item: u32) -> &[u32] {
        &self.options[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    fn solution(&self, placed: impl Iterator<Item = u32>) -> Grid {
        let mut grid = self.givens.clone();
        for option in placed {
            let cell = self.cells[self.items(option)[0] as usize];
            grid.set(cell as usize, self.digits[option as usize]);
        }
        grid
    }
}
