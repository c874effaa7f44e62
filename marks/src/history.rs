//! SudokuPad's undo and redo, quirks included, since a count of undos must hold in the app.
//!
//! One undo takes back any selections and then one edit or group. Selections made while there is
//! something to redo do not empty the redo stack; the next undo or redo discards them.

use crate::Error;
use crate::board::Board;
use crate::marks::Marks;
use crate::sheet::Sheet;
use dokulab_formats::sudokupad::{Action, Replay};

/// The app saves the grid each time the undo stack grows by this much.
const CHECKPOINT_INTERVAL: usize = 100;

/// Bounds on time and memory, far beyond any real solve.
const MAX_WORK: usize = 200_000_000;
const MAX_CHANGES: usize = 4_000_000;

#[derive(Clone)]
pub(crate) struct History {
    pub(crate) sheet: Sheet,
    done: Vec<Done>,
    undone: Vec<Move>,
    /// Selections on top of `done` that were made while `undone` held something.
    stray_selections: usize,
    in_group: bool,
    /// The lengths of `done` at which the app saved the grid.
    checkpoints: Vec<usize>,
    drops_setter_marks: bool,
    work: usize,
}

#[derive(Clone)]
struct Move {
    action: Action,
    /// Its place in the replay.
    record: usize,
}

/// A move, and what restores the sheet from before it.
#[derive(Clone)]
struct Done {
    step: Move,
    changes: usize,
    pen_colour: u8,
}

fn is_selection(action: &Action) -> bool {
    matches!(action, Action::Select(_) | Action::Deselect(_) | Action::Unpause(_))
}

impl History {
    pub(crate) fn new(board: &Board, single_colour: bool) -> History {
        History {
            sheet: Sheet::new(board, single_colour),
            done: Vec::new(),
            undone: Vec::new(),
            stray_selections: 0,
            in_group: false,
            checkpoints: Vec::new(),
            drops_setter_marks: true,
            work: 0,
        }
    }

    pub(crate) fn play(&mut self, replay: &Replay, board: &Board) -> Result<(), Error> {
        let mut records = replay.records.iter().enumerate();
        records.try_for_each(|(place, record)| self.act(&record.action, place, board))
    }

    pub(crate) fn act(
        &mut self,
        action: &Action,
        record: usize,
        board: &Board,
    ) -> Result<(), Error> {
        let action = match action {
            Action::Undo => return self.undo(board),
            Action::Redo => return self.redo(board),
            Action::Deselect(cells) if cells.is_empty() => {
                Action::Deselect(self.sheet.selection.iter().copied().collect())
            }
            other => other.clone(),
        };
        let done = self.execute(Move { action, record }, board)?;
        let action = &done.step.action;
        let had_no_effect = self.sheet.changes() == done.changes;
        if had_no_effect && matches!(action, Action::Deselect(_) | Action::Clear(_)) {
            return Ok(());
        }
        if is_selection(action) && !self.undone.is_empty() {
            self.stray_selections += 1;
        } else {
            self.undone.clear();
            self.stray_selections = 0;
        }
        self.log(done);
        Ok(())
    }

    /// The same history in an app that keeps the setter's marks through an undo.
    pub(crate) fn keeping_setter_marks(&self) -> History {
        History { drops_setter_marks: false, ..self.clone() }
    }

    /// The entries of the undo stack and of the redo stack.
    pub(crate) fn depths(&self) -> (usize, usize) {
        (self.done.len(), self.undone.len())
    }

    /// The place in the replay of the move that a redo would start with.
    pub(crate) fn next_redo(&self) -> Option<usize> {
        self.undone.last().map(|step| step.record)
    }

    pub(crate) fn undo(&mut self, board: &Board) -> Result<(), Error> {
        let mut earliest = None;
        while let Some(Done { step, changes, pen_colour }) = self.done.pop() {
            let is_first = earliest.replace((changes, pen_colour)).is_none();
            match step.action {
                Action::GroupEnd => self.in_group = true,
                Action::GroupStart => self.in_group = false,
                _ => {}
            }
            let mut goes_on = (self.in_group || is_selection(&step.action))
                && !(is_first && matches!(step.action, Action::Deselect(_)));
            if self.stray_selections == 0 {
                self.undone.push(step);
            } else {
                self.stray_selections -= 1;
                goes_on &= self.stray_selections > 0;
            }
            if !goes_on {
                break;
            }
        }
        earliest.map_or(Ok(()), |(changes, pen_colour)| self.restore(changes, pen_colour, board))
    }

    /// The app rebuilds the grid from its last checkpoint, which comes to rolling back.
    fn restore(&mut self, changes: usize, pen_colour: u8, board: &Board) -> Result<(), Error> {
        self.checkpoints.truncate(self.checkpoints.partition_point(|&at| at <= self.done.len()));
        let Some(&checkpoint) = self.checkpoints.last() else { return self.rebuild(board) };
        self.sheet.roll_back(changes);
        self.sheet.pen_colour = pen_colour;
        let last_bracket =
            self.done[checkpoint..].iter().rev().find_map(|done| match done.step.action {
                Action::GroupStart => Some(true),
                Action::GroupEnd => Some(false),
                _ => None,
            });
        self.in_group = last_bracket.unwrap_or(self.in_group);
        self.spend(self.done.len() - checkpoint)
    }

    /// With no checkpoint the app starts from a blank grid: the setter's marks are lost, and the
    /// pen starts in its latest colour.
    fn rebuild(&mut self, board: &Board) -> Result<(), Error> {
        self.sheet.roll_back(0);
        if std::mem::take(&mut self.drops_setter_marks) {
            self.sheet.cells.fill(Marks::default());
        }
        for earlier in std::mem::take(&mut self.done) {
            let done = self.execute(earlier.step, board)?;
            self.done.push(done);
        }
        Ok(())
    }

    fn redo(&mut self, board: &Board) -> Result<(), Error> {
        if self.stray_selections > 0 {
            self.undo(board)?;
        }
        while let Some(step) = self.undone.pop() {
            let done = self.execute(step, board)?;
            let goes_on = self.in_group || is_selection(&done.step.action);
            self.log(done);
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    fn execute(&mut self, step: Move, board: &Board) -> Result<Done, Error> {
        let changes = self.sheet.changes();
        let pen_colour = self.sheet.pen_colour;
        let mut cells_visited = 0;
        match &step.action {
            Action::GroupStart => self.in_group = true,
            Action::GroupEnd => self.in_group = false,
            Action::Select(cells) | Action::Deselect(cells) => cells_visited = cells.len(),
            _ => cells_visited = self.sheet.selection.len(),
        }
        self.sheet.apply(&step.action, board)?;
        self.spend(8 * (1 + cells_visited))?;
        Ok(Done { step, changes, pen_colour })
    }

    fn log(&mut self, done: Done) {
        self.done.push(done);
        let passed = self.checkpoints.last().map_or(0, |last| last / CHECKPOINT_INTERVAL);
        if !self.in_group && self.done.len() / CHECKPOINT_INTERVAL > passed {
            self.checkpoints.push(self.done.len());
        }
    }

    /// Records work, in units of about one look at a cell.
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work += work;
        match self.work > MAX_WORK || self.sheet.changes() > MAX_CHANGES {
            true => Err(Error::invalid("the replay is too long to follow on a grid of this size")),
            false => Ok(()),
        }
    }
}
