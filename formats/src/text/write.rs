//! Writing puzzles and solutions in each layout.

use super::layout::{Drawing, Form, Heading};
use super::parse::is_evident;
use super::{Alphabet, Layout};
use dokulab_engine::{Digits, Grid, Puzzle, Shape};

/// A puzzle as a CSV cell, which [`parse_puzzle`](super::parse_puzzle) reads back: one character a
/// cell up to side 9, and numbers above. Candidates and unusual boxes are kept.
pub fn csv_puzzle(puzzle: &Puzzle) -> String {
    let layout = match puzzle.shape().side() {
        0..=9 => Layout::LINE,
        _ => Layout::of(Form::NumberLine { separator: b' ' }),
    };
    let mut text = Vec::new();
    layout.write(puzzle, &mut text);
    String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
}

impl Layout {
    /// Appends a puzzle, and the end of its last line.
    #[inline]
    pub fn write(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        match puzzle.givens().as_classic() {
            Some(cells) if self.is_plain_line() && !puzzle.has_candidates() => classic(cells, out),
            _ => self.write_any(puzzle, out),
        }
    }

    /// Appends a solution of a puzzle that was laid out this way.
    #[inline]
    pub fn write_solution(&self, solution: &Grid, out: &mut Vec<u8>) {
        match solution.as_classic() {
            Some(cells) if self.is_plain_line() => classic(cells, out),
            _ => {
                let form = match self.form {
                    Form::Sukaku => Form::Line,
                    Form::Candidates => Layout::GRID.form,
                    form => form,
                };
                Layout { form, ..*self }.write_any(&Puzzle::new(solution.clone()), out);
            }
        }
    }

    #[inline]
    fn is_plain_line(&self) -> bool {
        matches!(self.form, Form::Line) && self.alphabet.is_none()
    }

    fn write_any(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let shape = puzzle.shape();
        if Shape::of_side(shape.side()) != Ok(shape) {
            let boxes = format!("boxes={}x{}", shape.box_height(), shape.box_width());
            let note = if self.spans_lines() { format!("# {boxes}\n") } else { boxes + " " };
            out.extend_from_slice(note.as_bytes());
        }
        let has_empty_cell = || (0..shape.cell_count()).any(|cell| puzzle.allowed(cell).is_empty());
        let classic = shape == Shape::CLASSIC;
        let marked = puzzle.has_candidates();
        match (self.unmistakable_form(puzzle), self.alphabet_for(puzzle)) {
            (Form::Line | Form::Sukaku, _) if classic && (marked || self.form == Form::Sukaku) => {
                sukaku(puzzle, out);
            }
            (Form::Rows(_) | Form::Candidates, _)
                if classic && (marked || self.form == Form::Candidates) && !has_empty_cell() =>
            {
                candidate_grid(puzzle, out);
            }
            (Form::Line, Some(alphabet)) => {
                out.extend(puzzle.givens().cells().iter().map(|&digit| alphabet.symbol(digit)));
                out.push(b'\n');
            }
            (Form::Rows(drawing), Some(alphabet)) => {
                let cells = puzzle.givens().cells();
                draw(shape, drawing, out, |cell, out| out.push(alphabet.symbol(cells[cell])));
            }
            (Form::NumberLine { separator }, _) => numbers(puzzle, separator, usize::MAX, out),
            (Form::Line | Form::Sukaku, _) => numbers(puzzle, b' ', usize::MAX, out),
            (Form::Numbers { heading, separator }, _) => {
                number_rows(puzzle, heading, separator, out)
            }
            (Form::Rows(_) | Form::Candidates, _) => number_rows(puzzle, Heading::Order, b' ', out),
        }
    }

    /// The layout's own form, or numbers under a size line where a reader could mistake the rows.
    fn unmistakable_form(&self, puzzle: &Puzzle) -> Form {
        let shape = puzzle.shape();
        let cells = puzzle.givens().cells();
        let side = shape.side();
        let root = shape.side().isqrt();
        let is_low = |cells: &[u8], most| cells.iter().all(|&digit| usize::from(digit) <= most);
        let row_is_a_puzzle = root >= 4 && root * root == side && is_low(&cells[..side], root + 1);
        let has_no_boxes = shape.box_height().min(shape.box_width()) == 1;
        let is_mistakable = match self.form {
            Form::Rows(_) | Form::Numbers { heading: Heading::None, .. } if has_no_boxes => true,
            Form::Rows(Drawing { bars: true, .. }) => false,
            Form::Rows(Drawing { separator: None, .. }) => row_is_a_puzzle && is_low(cells, 10),
            Form::Rows(_) | Form::Numbers { heading: Heading::None, .. } => row_is_a_puzzle,
            _ => false,
        };
        if is_mistakable { Layout::NUMBERS.form } else { self.form }
    }

    /// The alphabet to write in, if there is one that a reader would not mistake.
    fn alphabet_for(&self, puzzle: &Puzzle) -> Option<Alphabet> {
        let side = puzzle.shape().side();
        let alphabet = self.alphabet.filter(|own| own.side() == side).or(match side {
            0..25 => Alphabet::from_one(side),
            25 => Alphabet::letters(side),
            _ => None,
        })?;
        (!puzzle.has_candidates() && is_evident(alphabet, puzzle.givens())).then_some(alphabet)
    }
}

#[inline]
fn classic(cells: &[u8; 81], out: &mut Vec<u8>) {
    let mut line = [b'\n'; 82];
    for (symbol, &digit) in line.iter_mut().zip(cells) {
        *symbol = if digit == 0 { b'.' } else { digit.wrapping_add(b'0') };
    }
    out.extend_from_slice(&line);
}

fn sukaku(puzzle: &Puzzle, out: &mut Vec<u8>) {
    for allowed in (0..81).map(|cell| puzzle.allowed(cell)) {
        out.extend((1..=9).map(|digit| if allowed.contains(digit) { b'0' + digit } else { b'.' }));
    }
    out.push(b'\n');
}

fn candidate_grid(puzzle: &Puzzle, out: &mut Vec<u8>) {
    let width_of = |column: usize| (0..9).map(|row| puzzle.allowed(9 * row + column).len()).max();
    let widths: Vec<usize> = (0..9).filter_map(width_of).collect();
    let drawing = Drawing { separator: Some(b' '), bars: true, frame: true };
    draw(Shape::CLASSIC, drawing, out, |cell, out| {
        let digits = puzzle.allowed(cell).iter().map(|digit| b'0' + digit);
        out.extend(digits.chain(std::iter::repeat(b' ')).take(widths[cell % 9]));
    });
}

fn draw(shape: Shape, drawing: Drawing, out: &mut Vec<u8>, cell: impl Fn(usize, &mut Vec<u8>)) {
    let side = shape.side();
    let draw_row = |row: usize, out: &mut Vec<u8>| {
        for column in 0..=side {
            let is_edge = column == 0 || column == side;
            if if is_edge { drawing.frame } else { drawing.bars && column % shape.box_width() == 0 }
            {
                out.extend(drawing.separator.filter(|_| column > 0));
                out.push(b'|');
            }
            if column < side {
                out.extend(drawing.separator.filter(|_| column > 0 || drawing.frame));
                cell(row * side + column, out);
            }
        }
        out.push(b'\n');
    };
    let mut border = Vec::new();
    draw_row(0, &mut border);
    for symbol in border.iter_mut().filter(|symbol| **symbol != b'\n') {
        *symbol = if *symbol == b'|' && drawing.separator.is_some() { b'+' } else { b'-' };
    }
    for row in 0..=side {
        let is_edge = row == 0 || row == side;
        if if is_edge { drawing.frame } else { drawing.bars && row % shape.box_height() == 0 } {
            out.extend_from_slice(&border);
        }
        if row < side {
            draw_row(row, out);
        }
    }
}

fn number_rows(puzzle: &Puzzle, heading: Heading, separator: u8, out: &mut Vec<u8>) {
    let side = puzzle.shape().side();
    let text = match (heading, puzzle.shape().order()) {
        (Heading::None, _) => String::new(),
        (Heading::Order, Some(order)) => format!("{order}\n"),
        (Heading::OrderAndSpare, Some(order)) => format!("{order}\n1\n"),
        _ => format!("{side}\n"),
    };
    out.extend_from_slice(text.as_bytes());
    numbers(puzzle, separator, side, out);
}

/// A cell is 0, its digit, or its candidates between slashes; a lone slash has none.
fn numbers(puzzle: &Puzzle, separator: u8, per_line: usize, out: &mut Vec<u8>) {
    let cells = puzzle.givens().cells();
    let all = Digits::all(puzzle.shape().side());
    for (cell, &given) in cells.iter().enumerate() {
        if given != 0 || !puzzle.has_candidates() || puzzle.allowed(cell) == all {
            number(given, out);
        } else if puzzle.allowed(cell).is_empty() {
            out.push(b'/');
        } else {
            for digit in puzzle.allowed(cell).iter() {
                number(digit, out);
                out.push(b'/');
            }
            out.pop();
        }
        let ends_line = (cell + 1) % per_line == 0 || cell + 1 == cells.len();
        out.push(if ends_line { b'\n' } else { separator });
    }
}

fn number(value: u8, out: &mut Vec<u8>) {
    let digits = [value / 100, value / 10 % 10, value % 10].map(|digit| b'0' + digit);
    out.extend_from_slice(&digits[usize::from(value < 100) + usize::from(value < 10)..]);
}
