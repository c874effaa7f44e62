mod checks;
mod rewind;
mod samples;

use crate::{Check, CheckReport, Request, check};
use dokulab_formats::sudokupad::{Action, Layer, PadPuzzle, Replay, TimedAction};
use serde_json::{Value, json};

/// 1234 / 3412 / 2143 / 4321
const SOLUTION: &str = "1234341221434321";

/// A 4x4 puzzle in SudokuPad's form, with a 1 given in r4c4.
fn pad_puzzle(metadata: Value) -> Value {
    let mut cells = vec![vec![json!({}); 4]; 4];
    cells[3][3] = json!({"value": 1});
    let boxes = [[0, 0], [0, 2], [2, 0], [2, 2]]
        .map(|[row, col]| [[row, col], [row, col + 1], [row + 1, col], [row + 1, col + 1]]);
    json!({"cells": cells, "regions": boxes, "metadata": metadata})
}

/// An action in the app's in-page form, such as `sl:r1c1r1c2/4`.
fn record(puzzle: &PadPuzzle, text: &str) -> TimedAction {
    let (text, delay) = text.split_once('/').unwrap_or((text, "0"));
    let (name, argument) = text.split_once(':').unwrap_or((text, ""));
    let cell = |rest: &str| puzzle.cell_named(&format!("r{rest}")).unwrap();
    let cells = || argument.split('r').skip(1).map(cell).collect();
    let toggle = |layer| Action::Toggle(layer, argument.to_owned());
    let tools = [Layer::Digit, Layer::Corner, Layer::Centre, Layer::Colour, Layer::Pen];
    let action = match name {
        "sl" | "hl" => Action::Select(cells()),
        "ds" => Action::Deselect(cells()),
        "vl" => toggle(Layer::Digit),
        "cd" => toggle(Layer::Centre),
        "pm" => toggle(Layer::Corner),
        "co" => toggle(Layer::Colour),
        "pe" => toggle(Layer::Pen),
        "cl" => Action::Clear(tools[argument.parse::<usize>().unwrap()]),
        "pc" => Action::PenColour(argument.to_owned()),
        "up" => Action::Unpause(argument.to_owned()),
        "ud" => Action::Undo,
        "rd" => Action::Redo,
        "gs" => Action::GroupStart,
        "ge" => Action::GroupEnd,
        "wt" => Action::Wait,
        other => panic!("no action is called {other}"),
    };
    TimedAction { action, delay: delay.parse().unwrap() }
}

/// A request to check these actions, with spaces between, on a puzzle.
fn played(puzzle: &Value, actions: &str) -> Request {
    let pad = PadPuzzle::read(&puzzle.to_string()).unwrap();
    let mut replay = Replay::new(pad.rows, pad.cols).unwrap();
    replay.records = actions.split_whitespace().map(|text| record(&pad, text)).collect();
    replay.puzzle = Some(puzzle.to_string());
    Request::new(replay.to_file())
}

/// Each failed check with its cells, as in `digits r1c1; centre r1c2 r1c3`.
fn faults(report: &CheckReport) -> String {
    let failed = Check::ALL.iter().map(|&check| (check, report.cells_at_fault(check).join(" ")));
    let parts =
        failed.filter(|(_, cells)| !cells.is_empty()).map(|(c, cells)| format!("{c} {cells}"));
    parts.collect::<Vec<_>>().join("; ")
}

fn refusal(request: &Request) -> String {
    check(request).unwrap_err().to_string()
}
