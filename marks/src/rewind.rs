//! Undoing to the last sound state, and naming the move after it.

use crate::Error;
use crate::board::Board;
use crate::checks::Checker;
use crate::history::History;
use crate::marks::{LAYERS, Marks, Symbol};
use dokulab_formats::sudokupad::{Action, Layer, PadPuzzle, Replay, TimedAction};

/// The most cells that one description names.
const MAX_NAMED: usize = 9;

pub(crate) struct Rewind {
    pub(crate) undos: usize,
    /// The marks after those undos.
    pub(crate) marks: Vec<Marks>,
}

/// Undoes until every check passes.
pub(crate) fn rewind(checker: &Checker, history: &History) -> Result<Rewind, Error> {
    let mut history = history.clone();
    let undos = undo_until_sound(checker, &mut history)?;
    Ok(Rewind { undos, marks: history.sheet.cells })
}

/// The move that the last undo of a rewind takes back, in words.
pub(crate) fn mistake(checker: &Checker, replay: &Replay, history: &History) -> Option<String> {
    // Losing the setter's marks is the app's doing, and no move of the player's.
    let mut sound = history.keeping_setter_marks();
    let mut broken = history.keeping_setter_marks();
    let undos = undo_until_sound(checker, &mut sound).ok().filter(|&undos| undos > 0)?;
    (1..undos).try_for_each(|_| broken.undo(&checker.board)).ok()?;
    let what = describe(&checker.board, &sound.sheet.cells, &broken.sheet.cells);
    let time = clock(&replay.records[..=sound.next_redo()?]);
    (!what.is_empty()).then(|| format!("{what}, at {time}"))
}

fn undo_until_sound(checker: &Checker, history: &mut History) -> Result<usize, Error> {
    let work_of_a_check = checker.cells_visited() / 4;
    let mut undos = 0;
    let mut suspect = 0;
    // With nothing left to undo the player has no marks, which is sound.
    while history.depths().0 > 0
        && let Some(failing) = checker.failing_test(&history.sheet.cells, suspect)
    {
        suspect = failing;
        history.spend(work_of_a_check)?;
        history.undo(&checker.board)?;
        undos += 1;
    }
    Ok(undos)
}

/// The text of a `.replay` file that ends with these undos, so that redo still works.
pub(crate) fn replay_file(replay: &Replay, undos: usize) -> Result<String, Error> {
    let mut replay = replay.clone();
    replay.puzzle = replay.puzzle.as_deref().map(PadPuzzle::id_of).transpose()?;
    let mut actions = vec![Action::Undo; undos];
    // On loading, the app cuts the log at a pause that only selections and one action follow.
    let is_selection =
        |record: &&TimedAction| matches!(record.action, Action::Select(_) | Action::Deselect(_));
    let before_selections = replay.records.iter().rev().find(|record| !is_selection(record));
    if undos == 1
        && before_selections.is_some_and(|record| matches!(record.action, Action::Unpause(_)))
    {
        actions.extend([Action::Redo, Action::Undo]);
    }
    replay.records.extend(actions.into_iter().map(|action| TimedAction { action, delay: 0 }));
    Ok(replay.to_file())
}

/// The app's timer after these records.
fn clock(records: &[TimedAction]) -> String {
    const TICKS_A_SECOND: u64 = 20;
    let ticks = records.iter().fold(0u64, |ticks, record| {
        let paused =
            if let Action::Unpause(length) = &record.action { length.parse().ok() } else { None };
        ticks.saturating_add(record.delay).saturating_sub(paused.unwrap_or(0))
    });
    let seconds = ticks / TICKS_A_SECOND;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// What changed between two grids, such as `removing centre mark 7 from r2c5`.
fn describe(board: &Board, before: &[Marks], after: &[Marks]) -> String {
    let mut parts = Vec::new();
    for layer in LAYERS {
        let added = difference(layer, after, before);
        // A new digit replaces the old one, which goes without saying.
        let replaced = layer == Layer::Digit && !added.1.is_empty();
        let removed = if replaced { Default::default() } else { difference(layer, before, after) };
        for ((symbols, cells), is_added) in [(added, true), (removed, false)] {
            if !cells.is_empty() {
                parts.push(phrase(layer, is_added, &symbols, &named(board, &cells)));
            }
        }
    }
    parts.join(" and ")
}

/// The symbols of a layer that `first` has and `second` lacks, and their cells.
fn difference(layer: Layer, first: &[Marks], second: &[Marks]) -> (Vec<Symbol>, Vec<usize>) {
    let same = |a: &Symbol, b: &Symbol| a == b || layer == Layer::Pen && a.initial() == b.initial();
    let mut symbols = Vec::new();
    let mut cells = Vec::new();
    for (cell, (first, second)) in first.iter().zip(second).enumerate() {
        for symbol in first[layer].iter().filter(|a| !second[layer].iter().any(|b| same(a, b))) {
            symbols.push(*symbol);
            cells.push(cell);
        }
    }
    symbols.sort_unstable();
    symbols.dedup();
    cells.dedup();
    (symbols, cells)
}

fn phrase(layer: Layer, is_added: bool, symbols: &[Symbol], cells: &str) -> String {
    let plural = if symbols.len() > 1 { "s" } else { "" };
    let list = symbols.iter().map(Symbol::as_str).collect::<Vec<_>>().join(" ");
    let what = match layer {
        Layer::Digit if is_added => return format!("entering {list} in {cells}"),
        Layer::Digit => format!("digit{plural} {list}"),
        Layer::Centre => format!("centre mark{plural} {list}"),
        Layer::Corner => format!("corner mark{plural} {list}"),
        Layer::Colour => format!("colour{plural} {list}"),
        _ if is_added => return format!("drawing from {cells}"),
        _ => "a pen mark".to_owned(),
    };
    if is_added {
        format!("adding {what} to {cells}")
    } else {
        format!("removing {what} from {cells}")
    }
}

fn named(board: &Board, cells: &[usize]) -> String {
    let names = board.names(&cells[..cells.len().min(MAX_NAMED)]).join(" ");
    match cells.len().saturating_sub(MAX_NAMED) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}
