//! Telling an exact cover from puzzles: its later lines are made of the words of its first line.

use super::is_skipped;
use crate::text::lines::Lines;
use std::collections::HashSet;
use std::ops::Range;

const ENDINGS: [&str; 4] = [".dlx", ".xc", ".xcc", ".mcc"];
/// Options that are looked at, at most.
const MOST_OPTIONS: usize = 8;
/// The rows of the smallest usual grid.
const FEWEST_ROWS: usize = 4;
/// A word of this many bytes is a puzzle or a link, and no damaged name.
const PUZZLE_BYTES: usize = 32;

/// Reads only as far as it must, so that a program that pipes in one puzzle gets its answer.
pub fn is_cover(name: &str, lines: &mut Lines) -> bool {
    let name = name.to_ascii_lowercase();
    if ENDINGS.iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending)) {
        return true;
    }
    let Some(mut line) = next_line(lines, 0) else { return false };
    let item_line = lines.buffered()[line.clone()].to_vec();
    let names: Vec<&[u8]> = words(&item_line).filter_map(declared_name).collect();
    let known: HashSet<&[u8]> = names.iter().copied().collect();
    let is_all_cells = names.iter().all(|name| could_be_cells(name));
    let is_row = match is_all_cells {
        true => known.len() < names.len() || names.iter().all(|name| is_blank(name)),
        false => 2 * known.len() <= names.len(),
    };
    if is_row || names.iter().any(|name| belongs_to_a_puzzle(name)) {
        return false;
    }
    let mut options = 0;
    let mut repeats = 0;
    let mut surplus_of_known = 0;
    while let Some(next) = next_line(lines, line.end) {
        line = next;
        let text = &lines.buffered()[line.clone()];
        let used: Vec<&[u8]> =
            words(text).filter_map(|word| word.split(|&byte| byte == b':').next()).collect();
        let hits = used
            .iter()
            .filter(|name| known.contains(*name) && !(is_blank(name) && name.len() > 1))
            .count();
        if is_all_cells {
            // A second row of a grid is as long as the first, or keeps its empty cells as tabs.
            let fields = text.split(|&byte| byte == b'\t').count().max(used.len());
            let could_be_grid =
                names.len() >= FEWEST_ROWS || !item_line.iter().any(u8::is_ascii_alphabetic);
            let is_second_row = could_be_grid && fields >= names.len() && !text.contains(&b':');
            return hits == used.len() && !is_second_row;
        } else if hits == 0 {
            return options >= 2 && surplus_of_known > 0;
        }
        options += 1;
        repeats += usize::from(text == item_line);
        surplus_of_known += 3 * hits as isize - 2 * used.len() as isize;
        if options == MOST_OPTIONS {
            break;
        }
    }
    surplus_of_known > 0 && repeats < MOST_OPTIONS
}

/// The next line that is no comment. The rows of a framed grid look like comments, and end the search.
fn next_line(lines: &mut Lines, mut start: usize) -> Option<Range<usize>> {
    let mut framed_rows = 0;
    while framed_rows < FEWEST_ROWS {
        let line = lines.peek_line(start)?;
        let text = &lines.buffered()[line.clone()];
        if !is_skipped(text) {
            return Some(line);
        }
        framed_rows += usize::from(text.iter().filter(|&&byte| byte == b'|').count() >= 3);
        start = line.end;
    }
    None
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn declared_name(word: &[u8]) -> Option<&[u8]> {
    word.rsplit(|&byte| byte == b'|').next().filter(|name| !name.is_empty())
}

/// Whether a row of a grid might hold this word.
fn could_be_cells(word: &[u8]) -> bool {
    word.len() == 1 || is_blank(word) || !word.iter().any(u8::is_ascii_alphabetic)
}

/// Borders, and runs of empty cells.
fn is_blank(word: &[u8]) -> bool {
    !word.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
}

/// A whole puzzle, a link to one, or a statement of its shape.
fn belongs_to_a_puzzle(word: &[u8]) -> bool {
    word.len() >= PUZZLE_BYTES
        || (word.len() >= 16 && could_be_cells(word))
        || word.to_ascii_lowercase().starts_with(b"boxes=")
}
