//! What a worker printed last, which tells why it died.

use super::os::Signal;
use dokulab_engine::Status;
use std::io::{PipeReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const KEPT_BYTES: usize = 2048;
const NOTE_LENGTH: usize = 300;

pub(super) struct OutputTail(mpsc::Receiver<String>);

impl OutputTail {
    /// Drains a worker's output, so that printing never blocks it.
    pub fn collect(mut output: PipeReader) -> OutputTail {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut tail = Vec::new();
            let mut buffer = [0; 16384];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                tail.extend_from_slice(&buffer[..length]);
                tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
            }
            sender.send(String::from_utf8_lossy(&tail).into_owned())
        });
        OutputTail(receiver)
    }

    /// The status and the note for a run whose worker died.
    pub fn cause_of_death(&self, exit: Option<ExitStatus>) -> (Status, String) {
        let tail = self.0.recv_timeout(Duration::from_millis(500)).unwrap_or_default();
        let from = |start: &str| {
            let rest = tail[tail.rfind(start)?..].lines();
            let told: Vec<&str> = rest.take_while(|line| !line.starts_with("note: ")).collect();
            Some(told.join(" ").chars().take(NOTE_LENGTH).collect::<String>())
        };
        if let Some(note) = from("memory allocation of") {
            return (Status::Memory, note);
        }
        let starts = ["panicked at", "stack overflow", "error: "];
        let note = starts.into_iter().find_map(from).unwrap_or_else(|| match exit {
            Some(exit) if exit.signal() == Some(Signal::KILL.as_raw()) => {
                "the worker was killed from outside, perhaps for lack of memory".to_owned()
            }
            Some(exit) => format!("the worker ended with {exit}"),
            None => "the worker ended".to_owned(),
        });
        (Status::Error, note)
    }
}
