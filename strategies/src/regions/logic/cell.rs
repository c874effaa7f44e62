//! The digits still possible in one cell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Unknown,
    Number(u8),
    Impossible,
}

/// Digit `d` is bit `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub const OPEN: Cell = Cell(0b11_1111_1110);

    pub fn value(self) -> Value {
        match self.0.count_ones() {
            0 => Value::Impossible,
            1 => Value::Number(self.0.trailing_zeros() as u8),
            _ => Value::Unknown,
        }
    }

    pub fn is_possible(self, digit: u8) -> bool {
        self.0 & 1 << digit != 0
    }

    pub fn strike(&mut self, digit: u8) {
        self.0 &= !(1 << digit);
    }

    pub fn strike_all_but(&mut self, digit: u8) {
        self.0 &= 1 << digit;
    }

    pub fn digits(self) -> Vec<u8> {
        (1..=9).filter(|&digit| self.is_possible(digit)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_goes_from_unknown_to_a_number_to_impossible() {
        let mut cell = Cell::OPEN;
        assert_eq!(cell.digits(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        for digit in [1, 2, 3, 3, 5, 6, 7, 8] {
            cell.strike(digit);
            assert!(!cell.is_possible(digit));
            assert_eq!(cell.value(), Value::Unknown);
        }
        cell.strike(9);
        assert_eq!(cell.value(), Value::Number(4));
        cell.strike(4);
        assert_eq!(cell.value(), Value::Impossible);
    }

    #[test]
    fn a_struck_digit_never_comes_back() {
        let mut cell = Cell::OPEN;
        cell.strike(4);
        cell.strike_all_but(4);
        assert_eq!(cell.value(), Value::Impossible);
    }
}
