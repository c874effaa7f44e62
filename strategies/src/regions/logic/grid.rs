//! A 3x3 block of cells.
//!
//! Every rule only strikes digits, and applies whatever else has been struck. That is why the
//! order in which messages arrive cannot change where the network ends.

use super::Fact;
use super::cell::{Cell, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    cells: [Cell; 9],
    /// The cells whose value has been returned as news.
    reported: [bool; 9],
    hidden_singles: bool,
}

/// Each change returns the values that became known by it.
impl Grid {
    pub fn new(hidden_singles: bool) -> Grid {
        Grid { cells: [Cell::OPEN; 9], reported: [false; 9], hidden_singles }
    }

    pub fn cells(&self) -> &[Cell; 9] {
        &self.cells
    }

    pub fn set(&mut self, fact: Fact) -> Vec<Fact> {
        self.cells[fact.index()].strike_all_but(fact.value);
        self.settle()
    }

    /// Strikes `value` from the cells that `at` picks by row and column.
    pub fn strike(&mut self, value: u8, at: impl Fn(u8, u8) -> bool) -> Vec<Fact> {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let Fact { row, column, .. } = Fact::at(index, value);
            if at(row, column) {
                cell.strike(value);
            }
        }
        self.settle()
    }

    fn settle(&mut self) -> Vec<Fact> {
        let mut news = Vec::new();
        loop {
            let before = self.cells;
            self.spread_known_values(&mut news);
            if self.hidden_singles {
                self.place_hidden_singles();
            }
            if self.cells == before {
                return news;
            }
        }
    }

    fn spread_known_values(&mut self, news: &mut Vec<Fact>) {
        for index in 0..9 {
            if let (Value::Number(value), false) = (self.cells[index].value(), self.reported[index])
            {
                self.reported[index] = true;
                news.push(Fact::at(index, value));
                let others = (0..9).filter(|&other| other != index);
                others.for_each(|other| self.cells[other].strike(value));
            }
        }
    }

    /// A cell must hold a digit that fits in no other. If it fits nowhere, that is true of every
    /// cell, and making one of them impossible is enough to say so.
    fn place_hidden_singles(&mut self) {
        for digit in 1..=9 {
            if self.cells.iter().any(|cell| cell.value() == Value::Impossible) {
                return;
            }
            let mut places = (0..9).filter(|&index| self.cells[index].is_possible(digit));
            if let (place, None) = (places.next(), places.next()) {
                self.cells[place.unwrap_or(0)].strike_all_but(digit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_value_is_news_once_and_leaves_the_other_cells() {
        let mut grid = Grid::new(false);
        let fact = Fact { row: 2, column: 3, value: 7 };
        assert_eq!(grid.set(fact), [fact]);
        assert_eq!(grid.set(fact), []);
        let places: Vec<usize> = (0..9).filter(|&at| grid.cells[at].is_possible(7)).collect();
        assert_eq!(places, [5]);
    }

    #[test]
    fn eight_values_give_the_ninth() {
        let mut grid = Grid::new(false);
        let news: Vec<Fact> = (1..9).flat_map(|at| grid.set(Fact::at(at, at as u8))).collect();
        assert_eq!(news.len(), 9);
        assert_eq!(news[8], Fact { row: 1, column: 1, value: 9 });
    }

    #[test]
    fn a_value_set_twice_makes_a_cell_impossible() {
        let mut grid = Grid::new(false);
        grid.set(Fact::at(0, 5));
        assert_eq!(grid.set(Fact::at(8, 5)), []);
        assert_eq!(grid.cells[8].value(), Value::Impossible);
    }

    #[test]
    fn hidden_singles_are_found_only_on_request() {
        let all_but_the_centre = |row, column| (row, column) != (2, 2);
        assert_eq!(Grid::new(false).strike(4, all_but_the_centre), []);
        assert_eq!(Grid::new(true).strike(4, all_but_the_centre), [Fact::at(4, 4)]);
    }

    #[test]
    fn a_digit_with_no_place_is_a_contradiction() {
        let mut grid = Grid::new(true);
        grid.strike(4, |_, _| true);
        assert!(grid.cells.iter().any(|cell| cell.value() == Value::Impossible));
    }
}
