//! Strategies that hand the puzzle to another program.

pub(crate) mod dimacs;
pub(crate) mod exec;
mod group;
mod process;
mod protocol;

use crate::{Setting, Settings, SpecError};
use dokulab_engine::{Answer, Status};

const COMMAND: Setting = Setting::new(
    "cmd",
    "",
    "The program and its arguments, split as a shell would but run without one",
);

/// A program and its arguments.
struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    fn from_settings(settings: &Settings, example: &str) -> Result<CommandLine, SpecError> {
        let text = settings.text(COMMAND.name);
        let mut words = shlex::split(text)
            .ok_or_else(|| SpecError::new(format!("cmd={text}: a quote is not closed")))?
            .into_iter();
        let program = words.next().ok_or_else(|| {
            SpecError::new(format!("name the program to run, as in -s '{example}'"))
        })?;
        Ok(CommandLine { program, arguments: words.collect() })
    }
}

/// Why a program gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Failure {
    OutOfTime,
    /// What went wrong, as a sentence.
    Broken(String),
}

impl Failure {
    fn answer(self) -> Answer {
        match self {
            Failure::OutOfTime => Answer::timed_out(0, None),
            Failure::Broken(cause) => Answer::undecided(Status::Error).with_note(cause),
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
