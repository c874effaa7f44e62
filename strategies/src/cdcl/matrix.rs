//! The open options and items of a puzzle, numbered densely so that the search stays in cache.

use crate::propagate::candidates::Halt;
use dokulab_engine::{Grid, Meter, Puzzle};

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
    if step % 4096 == 4095 && meter.is_exhausted() { Err(Halt::OutOfBudget) } else { Ok(()) }
}

impl Matrix {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<Matrix, Halt> {
        let (shape, givens) = (puzzle.shape(), puzzle.givens().clone());
        let (side, marks) = (shape.side(), puzzle.pencil_marks());
        let cells: Vec<u32> =
            (0..).zip(givens.cells()).filter(|(_, digit)| **digit == 0).map(|(c, _)| c).collect();
        let count = cells.iter().map(|&cell| marks[cell as usize].len()).sum();
        let (mut items, mut digits) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut numbers = vec![UNNUMBERED; shape.house_count() * side];
        let mut sizes = vec![0u32; cells.len()];
        for (cell_item, &cell) in (0..).zip(&cells) {
            let houses = shape.houses_of(cell as usize);
            for digit in marks[cell as usize].iter() {
                check_budget(items.len(), meter)?;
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
                items.push(covered);
                digits.push(digit);
            }
        }
        // A house lacks as many digits as it has empty cells, and each needs a place.
        if puzzle.clash().is_some() || sizes.len() != 4 * cells.len() || sizes.contains(&0) {
            return Err(Halt::Contradiction);
        }
        let mut starts = sizes;
        starts.push(0);
        (1..starts.len()).for_each(|item| starts[item] += starts[item - 1]);
        let mut options = vec![0; 4 * count];
        for (option, covered) in items.iter().enumerate().rev() {
            check_budget(option, meter)?;
            for &item in covered {
                starts[item as usize] -= 1;
                options[starts[item as usize] as usize] = option as u32;
            }
        }
        Ok(Matrix { givens, items, digits, cells, starts, options })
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

    /// The options that `grid` uses.
    pub fn options_in<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = u32> + 'a {
        (0..).zip(&self.cells).filter_map(|(item, &cell)| {
            let (options, digit) = (self.options(item), grid.cells()[cell as usize]);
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
