//! The program that serves as a worker.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, io};

/// A program that calls [`crate::serve_as_worker`] when its last argument is `worker`.
/// The `dokulab` command is one. The default is the running program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorkerProgram {
    path: Option<PathBuf>,
    arguments: Vec<OsString>,
}

impl WorkerProgram {
    /// The program at this path, or of this name on the `PATH`. It must be built from the same
    /// release of this crate.
    pub fn new(path: impl Into<PathBuf>) -> WorkerProgram {
        WorkerProgram { path: Some(path.into()), arguments: Vec::new() }
    }

    /// Adds an argument, which comes before `worker`.
    pub fn arg(mut self, argument: impl Into<OsString>) -> WorkerProgram {
        self.arguments.push(argument.into());
        self
    }

    pub(super) fn is_running_program(&self) -> bool {
        self.path.is_none()
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = match &self.path {
            Some(path) => Command::new(path),
            None => {
                // This link stays good when the binary is replaced in the middle of a long run.
                let link = Path::new("/proc/self/exe");
                let name = env::current_exe()?;
                let mut command = Command::new(if link.exists() { link } else { &name });
                command.arg0(name);
                command
            }
        };
        command.args(&self.arguments).arg("worker");
        Ok(command)
    }
}

impl fmt::Display for WorkerProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => path.display().fmt(f),
            None => f.write_str("this program"),
        }
    }
}
