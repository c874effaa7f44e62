//! The open options and items of a puzzle, numbered densely so that the search stays in cache.

use crate::propagate::candidates::Halt;
use dokulab_engine::{Grid, Meter, Puzzle};
use std::mem::take;

const UNNUMBERED: u32 = u32::MAX;

pub struct Matrix {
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

/// Looks at the budget now and then during set-up, which counts as no work.
#[inline]
pub fn check_budget(step: usize, meter: &Meter) -> Result<(), Halt> {
    if step % 512 == 511 && meter.is_exhausted() { Err(Halt::OutOfBudget) } else { Ok(()) }
}

/// Drops something that grows with `options`, on another thread if freeing it would take over a
/// millisecond. At order 15 it takes 50, which a caller whose time is up should not wait for.
pub fn drop_aside(bulk: impl Send + 'static, options: usize) {
    if options > 1 << 18 {
        // If no thread can be had, it is dropped here after all.
        let _ = std::thread::Builder::new().spawn(move || drop(bulk));
    }
}

impl Drop for Matrix {
    fn drop(&mut self) {
        let options = self.items.len();
        drop_aside((take(&mut self.items), take(&mut self.options)), options);
    }
}

impl Matrix {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<Matrix, Halt> {
        let givens = puzzle.givens().clone();
        let empty = (0..).zip(givens.cells()).filter(|(_, digit)| **digit == 0);
        let mut matrix = Matrix {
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

    pub fn option_count(&self) -> usize {
        self.items.len()
    }

    pub fn item_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items below this number are the empty cells.
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn items(&self, option: u32) -> [u32; 4] {
        self.items[option as usize]
    }

    #[inline]
    pub fn options(&self, item: u32) -> &[u32] {
        &self.options[self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize]
    }

    /// The options of `item` that share no item with `option`.
    #[inline]
    pub fn compatible(&self, item: u32, option: u32) -> impl Iterator<Item = u32> + '_ {
        let taken = self.items(option);
        self.options(item).iter().copied().filter(move |&other| {
            self.items(other).iter().zip(&taken).all(|(first, second)| first != second)
        })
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

    /// The givens and these options.
    pub fn grid(&self, placed: impl Iterator<Item = u32>) -> Grid {
        let mut grid = self.givens.clone();
        for option in placed {
            let cell = self.cells[self.items(option)[0] as usize];
            grid.set(cell as usize, self.digits[option as usize]);
        }
        grid
    }
}
