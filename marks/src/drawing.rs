//! The player's grid as text, with its regions outlined. It never shows the solution.

use crate::board::Board;
use crate::marks::{Marks, Symbol};

/// Draws the digits, with each cell at fault in brackets.
pub(crate) fn draw(board: &Board, marks: &[Marks], at_fault: impl Fn(usize) -> bool) -> String {
    let puzzle = &board.puzzle;
    let shown = |cell: usize| match &puzzle.cells[cell].given {
        Some(given) if !board.is_open(cell, marks) => {
            Symbol::new(given).map_or("#".to_owned(), |given| given.to_string())
        }
        _ => marks[cell].digit().map_or(".".to_owned(), |digit| digit.to_string()),
    };
    let texts: Vec<String> = (0..marks.len()).map(shown).collect();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
    let outline = Outline::new(board);
    let mut lines = Vec::new();
    for row in 0..=puzzle.rows {
        lines.extend(outline.rule_above(row, width + 2));
        let cell = |col: usize| {
            let cell = puzzle.cell_at(row, col)?;
            let [open, close] = if at_fault(cell) { ['[', ']'] } else { [' ', ' '] };
            Some(format!("{}{open}{:>width$}{close}", outline.wall(row, col), texts[cell]))
        };
        lines.extend((0..puzzle.cols).map(cell).collect::<Option<String>>().map(|line| line + "|"));
    }
    lines.join("\n") + "\n"
}

/// Where the borders of the regions and of the grid run.
struct Outline {
    rows: usize,
    cols: usize,
    region_of: Vec<Option<usize>>,
    /// The columns with a wall to their left in some row. Only they get room for one.
    walled: Vec<bool>,
}

impl Outline {
    fn new(board: &Board) -> Outline {
        let rows = board.puzzle.rows;
        let cols = board.puzzle.cols;
        let mut region_of = vec![None; rows * cols];
        for (region, cells) in board.puzzle.regions.iter().enumerate() {
            cells.iter().for_each(|&cell| region_of[cell] = Some(region));
        }
        let mut outline = Outline { rows, cols, region_of, walled: Vec::new() };
        outline.walled =
            (0..=cols).map(|col| (0..rows).any(|row| outline.has_wall(row, col))).collect();
        outline
    }

    /// The region at a place, or `None` outside the grid.
    fn at(&self, row: usize, col: usize) -> Option<Option<usize>> {
        (row < self.rows && col < self.cols).then(|| self.region_of[row * self.cols + col])
    }

    fn has_wall(&self, row: usize, col: usize) -> bool {
        self.at(row, col.wrapping_sub(1)) != self.at(row, col)
    }

    fn has_roof(&self, row: usize, col: usize) -> bool {
        self.at(row.wrapping_sub(1), col) != self.at(row, col)
    }

    fn wall(&self, row: usize, col: usize) -> &'static str {
        match (self.walled[col], self.has_wall(row, col)) {
            (false, _) => "",
            (true, false) => " ",
            (true, true) => "|",
        }
    }

    fn rule_above(&self, row: usize, cell_width: usize) -> Option<String> {
        let mut rule = String::new();
        for col in 0..=self.cols {
            let across = self.has_roof(row, col) || self.has_roof(row, col.wrapping_sub(1));
            let down = self.has_wall(row, col) || self.has_wall(row.wrapping_sub(1), col);
            if self.walled[col] {
                rule.push([[' ', '|'], ['-', '+']][usize::from(across)][usize::from(down)]);
            }
            if col < self.cols {
                rule += &if self.has_roof(row, col) { "-" } else { " " }.repeat(cell_width);
            }
        }
        rule.contains('-').then_some(rule)
    }
}
