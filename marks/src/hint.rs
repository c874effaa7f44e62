//! The next step for a player whose marks are sound.

use crate::checks::Checker;
use crate::marks::Marks;
use crate::solution::{self, Source};
use crate::{Error, Request};
use dokulab_engine::{Budget, Digits, Status};
use dokulab_formats::sudokupad::{Classic, Layer};
use dokulab_techniques::{Grade, Position, Solver, Techniques};

pub(crate) fn next_step(
    checker: &Checker,
    marks: &[Marks],
    request: &Request,
    grade: Grade,
) -> Result<String, Error> {
    let none = |cause: &str| Error::invalid(format!("there is no hint: {cause}"));
    let classic =
        solution::classic(&checker.board.puzzle, request).map_err(|error| match error {
            Error::Variant(sign) => none(&format!("hints are for classic puzzles, and {sign}")),
            other => other,
        })?;
    let mut position = position(checker, &classic, marks);
    if checker.solution.source == Source::Solved || solution::solve(&classic, request).is_ok() {
        position.assume_unique();
    }
    let budget = Budget::of_time(request.timeout);
    match Solver::new(Techniques::modern()).next_step(&position, &budget) {
        Ok(step) => Ok(step.hint(classic.puzzle.shape(), grade) + &key(&classic, grade)),
        Err(Status::Solved) => Ok("The puzzle is finished.".to_owned()),
        Err(Status::Timeout) => Err(none("the search for a step timed out")),
        Err(Status::Unsolvable) => Err(none("by the classic rules the grid cannot be finished")),
        Err(_) => Err(none("no known technique makes progress")),
    }
}

/// The puzzle with the player's digits placed, and what their centre marks omit struck out.
fn position(checker: &Checker, classic: &Classic, marks: &[Marks]) -> Position {
    let solution = &checker.solution;
    let mut position = Position::new(&classic.puzzle);
    for (cell, marks) in marks.iter().enumerate() {
        let digits = |layer: Layer| -> Digits {
            let spelled = marks[layer].iter().map(|&symbol| solution.spell(symbol));
            spelled.filter_map(|symbol| classic.digit(symbol.as_str())).collect()
        };
        // Where the solution is silent, the marks may be wrong.
        let right = solution.cells[cell].symbol().and_then(|symbol| classic.digit(symbol.as_str()));
        let Some(right) = right.filter(|_| classic.puzzle.givens().cells()[cell] == 0) else {
            continue;
        };
        if digits(Layer::Digit).contains(right) {
            position.place(cell, right);
        } else if digits(Layer::Centre).contains(right) {
            let omitted = classic.puzzle.allowed(cell) - digits(Layer::Centre);
            omitted.iter().for_each(|digit| position.strike(cell, digit));
        }
    }
    position
}

/// How to read a hint's numbers in a puzzle that is written with letters.
fn key(classic: &Classic, grade: Grade) -> String {
    let numbered = classic.symbols.iter().zip(1..).map(|(symbol, digit): (_, u32)| (symbol, digit));
    let renamed: Vec<String> = numbered
        .filter(|(symbol, digit)| **symbol != digit.to_string())
        .map(|(symbol, digit)| format!("{digit}={symbol}"))
        .collect();
    match renamed.is_empty() || grade != Grade::Move {
        true => String::new(),
        false => format!(" (Digits: {}.)", renamed.join(" ")),
    }
}
