//! Lines to and from a program. Its three pipes are served together and never block, so neither
//! side can wait for the other to read, and a silent program cannot outlast the budget.

use super::command_line::CommandLine;
use super::group::{Group, set_nonblocking, wait_for_pipes};
use super::{Failure, excerpt};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// The longest wait between two looks at the budget.
const TICK: Duration = Duration::from_millis(5);
/// How long after closing its output a program is given to exit.
const EXIT_GRACE: Duration = Duration::from_secs(2);
const STDERR_KEPT: usize = 1024;
const PIPE_BYTES: usize = 1 << 16;

pub struct Process {
    name: String,
    // Declared before the pipes, so that the program is killed before it sees them close.
    group: Group,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    unsent: VecDeque<u8>,
    /// Output, of which the first `consumed` bytes have been handed out as lines.
    received: Vec<u8>,
    consumed: usize,
    stderr_tail: Vec<u8>,
    longest_line: usize,
}

impl Process {
    pub fn start(
        command: &CommandLine,
        stdin: Stdio,
        longest_line: usize,
    ) -> Result<Process, Failure> {
        let name = command.program.clone();
        let start = || -> io::Result<Process> {
            let mut program = Command::new(&name);
            program.args(&command.arguments).stdin(stdin);
            let mut group = Group::spawn(program.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
            let leader = &mut group.leader;
            let stdin = leader.stdin.take();
            let stdout = leader.stdout.take();
            let stderr = leader.stderr.take();
            stdin.iter().try_for_each(set_nonblocking)?;
            stdout.iter().try_for_each(set_nonblocking)?;
            stderr.iter().try_for_each(set_nonblocking)?;
            Ok(Process {
                name: name.clone(),
                group,
                stdin,
                stdout,
                stderr,
                unsent: VecDeque::new(),
                received: Vec::new(),
                consumed: 0,
                stderr_tail: Vec::new(),
                longest_line,
            })
        };
        start().map_err(|cause| Failure::Broken(format!("cannot run {name}: {cause}; check cmd")))
    }

    /// Queues input. It goes out while lines are awaited.
    pub fn send(&mut self, text: &str) {
        self.unsent.extend(text.as_bytes());
    }

    /// The next line, or none once the output has ended.
    pub fn line(&mut self, is_late: &impl Fn() -> bool) -> Result<Option<String>, Failure> {
        let mut searched = 0;
        loop {
            let waiting = &self.received[self.consumed..];
            let end = memchr::memchr(b'\n', &waiting[searched..]).map(|at| searched + at + 1);
            if let Some(length) = end.or(self.stdout.is_none().then_some(waiting.len())) {
                self.consumed += length;
                return Ok((length > 0)
                    .then(|| String::from_utf8_lossy(&waiting[..length]).trim().to_owned()));
            }
            searched = waiting.len();
            if searched > self.longest_line {
                return Err(
                    self.fault(&format!("wrote a line of over {} bytes", self.longest_line))
                );
            }
            if is_late() {
                return Err(Failure::OutOfTime);
            }
            self.received.drain(..std::mem::take(&mut self.consumed));
            self.exchange();
        }
    }

    /// Whether a whole line has arrived that nobody has asked for yet.
    pub fn has_line(&self) -> bool {
        self.received[self.consumed..].contains(&b'\n')
    }

    /// Moves whatever the pipes allow, after waiting up to a tick for that.
    fn exchange(&mut self) {
        let pipes = [
            self.stdout.as_ref().map(AsFd::as_fd),
            self.stderr.as_ref().map(AsFd::as_fd),
            self.stdin.as_ref().filter(|_| !self.unsent.is_empty()).map(AsFd::as_fd),
        ];
        let [has_output, has_errors, takes_input] = wait_for_pipes(pipes, TICK);
        if let Some(stdin) = self.stdin.as_mut().filter(|_| takes_input) {
            match stdin.write(self.unsent.as_slices().0) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(cause)
                    if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // It may still answer what it has read.
                Err(_) => self.stdin = None,
            }
        }
        if has_errors {
            self.read_errors();
        }
        if has_output {
            read_some(&mut self.stdout, &mut self.received);
        } else if !takes_input
            && self.exited().is_some()
            && read_some(&mut self.stdout, &mut self.received) == 0
        {
            // Something that it started holds the pipe open.
            self.stdout = None;
        }
    }

    fn read_errors(&mut self) {
        read_some(&mut self.stderr, &mut self.stderr_tail);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_KEPT));
    }

    fn exited(&mut self) -> Option<ExitStatus> {
        self.group.leader.try_wait().ok().flatten()
    }

    /// How a program whose output has ended exits, if it does so soon.
    pub fn wait_for_exit(&mut self, is_late: &impl Fn() -> bool) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.exited().is_none() && start.elapsed() < EXIT_GRACE && !is_late() {
            self.read_errors();
            std::thread::sleep(TICK / 50);
        }
        self.exited()
    }

    /// The failure of a program whose output ended while `awaited` was due.
    pub fn ended_early(&mut self, awaited: &str, is_late: &impl Fn() -> bool) -> Failure {
        match self.wait_for_exit(is_late) {
            Some(status) => self.fault(&format!("ended ({status}) before {awaited}")),
            None => self.fault(&format!("closed its output before {awaited}")),
        }
    }

    /// A failure that names the program, what it did, and its last word on standard error.
    pub fn fault(&mut self, behaviour: &str) -> Failure {
        self.read_errors();
        let errors = String::from_utf8_lossy(&self.stderr_tail);
        let last = errors.lines().map(str::trim).rfind(|line| !line.is_empty());
        let said = last.map(|line| format!("; its last message was {}", excerpt(line)));
        Failure::Broken(format!("{} {behaviour}{}", self.name, said.unwrap_or_default()))
    }

    /// Closes the program's input, and gives it a moment to exit by itself.
    pub fn finish(mut self, patience: Duration) {
        self.stdin = None;
        let start = Instant::now();
        while let Ok(Some(_)) = self.line(&|| start.elapsed() > patience) {}
    }
}

/// Appends what a pipe holds, closes it if it has ended, and returns the number of bytes.
fn read_some(pipe: &mut Option<impl Read>, into: &mut Vec<u8>) -> usize {
    let before = into.len();
    match pipe.as_mut().map(|pipe| pipe.take(PIPE_BYTES as u64).read_to_end(into)) {
        Some(Ok(PIPE_BYTES)) => {}
        Some(Err(cause)) if cause.kind() == ErrorKind::WouldBlock => {}
        _ => *pipe = None,
    }
    into.len() - before
}
