//! Runs the binary as a user would. Include it with `#[path = "../common/mod.rs"] mod common;`.

// Each test crate uses its own part of this module.
#![allow(dead_code)]

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A folder to run in, removed when dropped.
pub struct Scratch {
    folder: tempfile::TempDir,
    program: PathBuf,
}

impl Scratch {
    /// An empty folder, for the `dokulab` binary.
    pub fn new() -> Scratch {
        Scratch::for_program(env!("CARGO_BIN_EXE_dokulab"))
    }

    /// An empty folder, for another binary.
    pub fn for_program(program: impl Into<PathBuf>) -> Scratch {
        Scratch { folder: tempfile::tempdir().unwrap(), program: program.into() }
    }

    /// The full path of a file in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, with the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The command, not yet started, with all three streams piped.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(self.folder.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs to the end, with nothing on standard input.
    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Outcome {
        self.run_with_input(args, "")
    }

    /// Runs to the end, after a line of bash that sets limits. The words of `line` are the shell's.
    pub fn run_under(&self, limits: &str, line: &str) -> Outcome {
        let script = format!("{limits}; cd \"$1\"; exec \"$0\" {line}");
        let program = self.program.as_os_str();
        let folder = self.folder.path().as_os_str();
        Scratch::for_program("bash").run(&["-c".as_ref(), script.as_ref(), program, folder])
    }

    /// Runs to the end, with `input` on standard input.
    pub fn run_with_input(&self, args: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref();
        let output = std::thread::scope(|scope| {
            // The command may stop before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            bytes: output.stdout,
        }
    }
}

/// How a command ended.
pub struct Outcome {
    /// None if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// Standard output as it came.
    pub bytes: Vec<u8>,
}

impl Outcome {
    /// Asserts the exit code, showing both streams if it is another.
    #[track_caller]
    pub fn exits(self, code: i32) -> Outcome {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds `words`.
    #[track_caller]
    pub fn says(self, words: &str) -> Outcome {
        assert!(self.stderr.contains(words), "{words:?} is not in:\n{}", self.stderr);
        self
    }
}

/// The values under one heading of a CSV text.
pub fn column(text: &str, heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let place = reader.headers().unwrap().iter().position(|name| name == heading);
    let place = place.unwrap_or_else(|| panic!("there is no column {heading}"));
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect()
}

/// Waits for something that another process does. The limit is only against waiting for ever.
#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !has_happened() {
        assert!(began.elapsed().as_secs() < 120, "waited in vain: {what}");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}
