//! A program and its arguments.

use crate::{Settings, SpecError};
use dokulab_engine::OutsideProgram;
use std::env;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct CommandLine {
    pub program: String,
    pub arguments: Vec<String>,
}

impl CommandLine {
    pub fn from_settings(settings: &Settings, example: &str) -> Result<CommandLine, SpecError> {
        let text = settings.text("cmd");
        let mut words = shlex::split(text)
            .ok_or_else(|| SpecError::new(format!("cmd={text}: a quote is not closed")))?
            .into_iter();
        let program = words.next().ok_or_else(|| {
            SpecError::new(format!("name the program to run, as in -s '{example}'"))
        })?;
        Ok(CommandLine { program, arguments: words.collect() })
    }

    /// The executable, wherever the `PATH` leads, and the arguments that name files.
    pub fn described(&self, version: Option<String>) -> OutsideProgram {
        let folders: Vec<PathBuf> = match self.program.contains('/') {
            true => vec![PathBuf::new()],
            false => env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
        };
        let executable =
            folders.iter().map(|folder| folder.join(&self.program)).find(|path| path.is_file());
        let named = self
            .arguments
            .iter()
            .map(Path::new)
            .filter(|path| path.is_file() && !path.starts_with("/dev"));
        let mut program = OutsideProgram::default();
        program.files = executable.into_iter().chain(named.map(Path::to_owned)).collect();
        program.version = version.map(|version| version.chars().take(120).collect());
        program
    }
}
