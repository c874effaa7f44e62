//! Strategies that hand the puzzle to another program.

mod command_line;
pub(crate) mod dimacs;
pub(crate) mod exec;
mod group;
mod process;
mod protocol;
mod sat_output;

use crate::Setting;
use dokulab_engine::{Answer, Status};

const COMMAND: Setting = Setting::new(
    "cmd",
    "",
    "The program and its arguments, split as a shell would but run without one",
);

/// Why a program gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Failure {
    OutOfTime,
    /// What went wrong, as a sentence.
    Broken(String),
}

impl Failure {
    fn answer<S>(self) -> Answer<S> {
        match self {
            Failure::OutOfTime => Answer::without_verdict(Status::Timeout),
            Failure::Broken(cause) => Answer::without_verdict(Status::Error).with_note(cause),
        }
    }
}

/// The start of something that a program wrote, safe to print.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
