//! The log of a player's actions, from a `.replay` file or saved progress.

use super::error::excerpt;
use super::puzzle::check_size;
use super::{Error, lz};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fmt::Write;

const FILE_FORMAT: &str = "replay_v1.0";

/// The app's names of the actions, in the order of their letters from `A`.
const NAMES: &[&str] = &[
    "hl", "vl", "pm", "cd", "co", "cl", "ud", "rd", "sl", "ds", "pe", "pc", "gs", "ge", "up", "wt",
];

/// The same in versions 0.78.0 to 0.81.2.
const OLD_NAMES: &[&str] =
    &["hl", "vl", "pm", "cd", "co", "pe", "cl", "ud", "rd", "sl", "ds", "gs", "ge"];

/// The version written in place of one that had the old letters.
const KNOWN_VERSION: &str = "0.589.0";

/// The layers in the order that a clear action numbers them.
const TOOLS: [Layer; 5] = [Layer::Digit, Layer::Corner, Layer::Centre, Layer::Colour, Layer::Pen];

/// A kind of mark that a player makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Layer {
    Digit,
    Centre,
    Corner,
    Colour,
    Pen,
}

/// One thing that a player did. Cells are numbered by rows from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Adds cells to the selection.
    Select(Vec<usize>),
    /// Takes cells out of the selection; with none, every cell.
    Deselect(Vec<usize>),
    /// Adds a symbol to the selected cells, or removes it if all have it.
    Toggle(Layer, String),
    /// Empties one layer of the selected cells, this one if it holds anything.
    Clear(Layer),
    /// Sets the colour of later pen marks.
    PenColour(String),
    /// Presses undo.
    Undo,
    /// Presses redo.
    Redo,
    /// Opens a run of actions that are undone together.
    GroupStart,
    /// Closes that run.
    GroupEnd,
    /// Resumes after a pause, whose length is as the app wrote it.
    Unpause(String),
    /// Lets time pass.
    Wait,
}

/// An action and the time before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedAction {
    /// What the player did.
    pub action: Action,
    /// The time since the record before, in units of 50 ms.
    pub delay: u64,
}

/// Everything that a player did in one puzzle, undone moves included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The rows of the puzzle.
    pub rows: usize,
    /// The columns of the puzzle.
    pub cols: usize,
    /// The actions in order.
    pub records: Vec<TimedAction>,
    /// The puzzle's id with its data. Saved progress has none.
    pub puzzle: Option<String>,
    /// The name under which the app saves progress.
    pub puzzle_id: Option<String>,
    version: String,
}

#[derive(Deserialize, Serialize)]
struct Packed {
    #[serde(rename = "puzzleId", skip_serializing_if = "Option::is_none")]
    puzzle_id: Option<Value>,
    #[serde(rename = "type")]
    kind: String,
    rows: usize,
    cols: usize,
    #[serde(default)]
    version: String,
    data: String,
}

impl Replay {
    /// A replay with no action yet.
    pub fn new(rows: usize, cols: usize) -> Result<Replay, Error> {
        check_size(rows, cols)?;
        let version = KNOWN_VERSION.to_owned();
        Ok(Replay { rows, cols, records: Vec::new(), puzzle: None, puzzle_id: None, version })
    }

    /// Reads a `.replay` file, saved progress, or the replay object inside either.
    pub fn read(text: &str) -> Result<Replay, Error> {
        let damaged = |error| Error::invalid(format!("the replay is damaged: {error}"));
        let file: Value = serde_json::from_str(text).map_err(damaged)?;
        if let Some(format) = file["format"].as_str().filter(|f| !f.starts_with("replay_v1.")) {
            return Err(Error::invalid(format!(
                "the replay's format is {}, and this dokulab reads {FILE_FORMAT}",
                excerpt(format)
            )));
        }
        let packed: Packed = match file.get("replay").unwrap_or(&file) {
            Value::String(inner) => serde_json::from_str(inner),
            inner => Packed::deserialize(inner),
        }
        .map_err(damaged)?;
        if packed.kind != "clzw" {
            let kind = excerpt(&packed.kind);
            return Err(Error::invalid(format!("the replay's type is {kind}, not \"clzw\"")));
        }
        let mut replay = Replay::new(packed.rows, packed.cols)?;
        replay.puzzle = file["puzzle"].as_str().map(str::to_owned);
        replay.puzzle_id =
            super::json::text(packed.puzzle_id.as_ref().unwrap_or(&file["puzzleId"]));
        let names = if has_old_letters(&packed.version) { OLD_NAMES } else { NAMES };
        if names == NAMES && !packed.version.is_empty() {
            replay.version = packed.version;
        }
        if !packed.data.is_empty() {
            replay.read_records(&lz::decompress(&packed.data)?, names)?;
        }
        Ok(replay)
    }

    /// The text of a `.replay` file. The app opens it only if [`Replay::puzzle`] is set.
    pub fn to_file(&self) -> String {
        let mut log = String::new();
        self.records.iter().for_each(|record| self.write_record(record, &mut log));
        let packed = Packed {
            puzzle_id: self.puzzle_id.as_deref().map(Value::from),
            kind: "clzw".to_owned(),
            rows: self.rows,
            cols: self.cols,
            version: self.version.clone(),
            data: lz::compress(&log),
        };
        json!({"format": FILE_FORMAT, "puzzle": self.puzzle, "replay": packed}).to_string()
    }

    /// The hex digits of one cell.
    fn cell_width(&self) -> usize {
        format!("{:x}", (self.rows * self.cols).saturating_sub(1)).len()
    }

    /// Each record is a capital letter, an argument, an underscore and a delay.
    fn read_records(&mut self, mut log: &str, names: &[&str]) -> Result<(), Error> {
        let width = self.cell_width();
        while !log.is_empty() {
            let (head, tail) = log.split_once('_').unwrap_or((log, ""));
            log = tail.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let delay = tail[..tail.len() - log.len()].parse().unwrap_or(0);
            let name =
                head.bytes().next().and_then(|l| names.get(usize::from(l.checked_sub(b'A')?)));
            let Some(action) = name.and_then(|name| self.action(name, &head[1..], width)) else {
                return Err(Error::invalid(format!(
                    "action {} of the replay, {}, is none that dokulab knows for a {}x{} grid",
                    self.records.len() + 1,
                    excerpt(head),
                    self.rows,
                    self.cols
                )));
            };
            self.records.push(TimedAction { action, delay });
        }
        Ok(())
    }

    fn action(&self, name: &str, argument: &str, width: usize) -> Option<Action> {
        let cell = |hex: &[u8]| {
            let cell = usize::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()?;
            (hex.len() == width && cell < self.rows * self.cols).then_some(cell)
        };
        let cells = || argument.as_bytes().chunks(width).map(cell).collect::<Option<Vec<usize>>>();
        let toggle = |layer| Some(Action::Toggle(layer, argument.to_lowercase()));
        match name {
            "hl" | "sl" => cells().map(Action::Select),
            "ds" => cells().map(Action::Deselect),
            "vl" => toggle(Layer::Digit),
            "pm" => toggle(Layer::Corner),
            "cd" => toggle(Layer::Centre),
            "co" => toggle(Layer::Colour),
            "pe" => toggle(Layer::Pen),
            "cl" => {
                let tool = argument.parse().ok().and_then(|tool: usize| TOOLS.get(tool).copied());
                Some(Action::Clear(tool.unwrap_or(Layer::Digit)))
            }
            "pc" => Some(Action::PenColour(argument.to_owned())),
            "ud" => Some(Action::Undo),
            "rd" => Some(Action::Redo),
            "gs" => Some(Action::GroupStart),
            "ge" => Some(Action::GroupEnd),
            "up" => Some(Action::Unpause(argument.to_owned())),
            _ => Some(Action::Wait),
        }
    }

    fn write_record(&self, record: &TimedAction, log: &mut String) {
        let width = self.cell_width();
        let hex = |cells: &[usize]| cells.iter().map(|cell| format!("{cell:0width$x}")).collect();
        let tool = |layer: &Layer| TOOLS.iter().position(|tool| tool == layer).unwrap_or(0);
        let (letter, argument): (char, String) = match &record.action {
            Action::Select(cells) => ('I', hex(cells)),
            Action::Deselect(cells) => ('J', hex(cells)),
            Action::Toggle(layer, symbol) => {
                (['B', 'C', 'D', 'E', 'K'][tool(layer)], symbol.clone())
            }
            Action::Clear(layer) => ('F', tool(layer).to_string()),
            Action::PenColour(colour) => ('L', colour.clone()),
            Action::Undo => ('G', String::new()),
            Action::Redo => ('H', String::new()),
            Action::GroupStart => ('M', String::new()),
            Action::GroupEnd => ('N', String::new()),
            Action::Unpause(length) => ('O', length.clone()),
            Action::Wait => ('P', String::new()),
        };
        write!(log, "{letter}{argument}_{}", record.delay).expect("a string takes any text");
    }
}

fn has_old_letters(version: &str) -> bool {
    let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
    numbers.is_ok_and(|numbers| (vec![0, 78, 0]..=vec![0, 81, 2]).contains(&numbers))
}
