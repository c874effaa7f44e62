//! The region network, over real sockets.

#![cfg(feature = "http")]

#[path = "../common/mod.rs"]
mod common;
mod mock;
mod one_region;
mod whole_network;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, ChildStdout};

/// Naked singles solve it.
const EASY: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const EASY_SOLVED: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// A command that is still running, and is killed when dropped.
struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
    stderr: BufReader<ChildStderr>,
}

impl Running {
    fn start(scratch: &common::Scratch, words: &str) -> Running {
        let words: Vec<&str> = words.split_whitespace().collect();
        let mut child = scratch.command(&words).spawn().unwrap();
        let stdout = child.stdout.take().unwrap();
        let stderr = child.stderr.take().unwrap();
        Running { child, stdout: BufReader::new(stdout), stderr: BufReader::new(stderr) }
    }

    fn output_line(&mut self) -> String {
        self.stdout.by_ref().lines().next().expect("a line of output").unwrap()
    }

    /// What follows `words` on the next line of standard error that holds them.
    fn remark_after(&mut self, words: &str) -> String {
        let mut lines = self.stderr.by_ref().lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.split_once(words)?.1.to_owned())).expect(words)
    }

    fn exit_code(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
