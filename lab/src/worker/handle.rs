//! The parent's side: start a worker, wait for its answers, and kill it at a limit.

use super::os::{self, Pid, Signal};
use super::output_tail::OutputTail;
use super::process_tree::{self, Memory, Stat};
use super::program::WorkerProgram;
use super::serve::CLEAN_UP_TIME;
use super::wire::{self, Call, Job, Reply, Setup};
use crate::{Error, Settings};
use dokulab_engine::{OutsideProgram, Status};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

/// How long after its limit a strategy may still stop by itself, and keep its counters.
const GRACE: Duration = Duration::from_millis(125);

/// The time between looks at the limits.
const TICK: Duration = Duration::from_millis(20);

/// Listing the process tree is the costly part of a look.
const TICKS_PER_LISTING: u32 = 5;

const START_LIMIT: Duration = Duration::from_secs(30);

/// Why the whole experiment cannot go on.
pub(crate) enum Halt {
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

/// A call during which the worker died or was killed.
pub(crate) struct Failure {
    pub status: Status,
    pub note: String,
    pub wall: Duration,
    pub peak_bytes: Option<u64>,
}

pub(crate) struct Worker<'a> {
    /// None once it has been waited for, after which its number may belong to another process.
    child: Option<Child>,
    program: &'a WorkerProgram,
    link: BufReader<UnixStream>,
    output_tail: OutputTail,
    memory_limit: Option<u64>,
    stop: &'a (dyn Fn() -> bool + Sync),
    is_ready: bool,
    timeout: Duration,
    calls_due: usize,
    /// Known after the first call, if the strategy runs one.
    pub outside_program: Option<OutsideProgram>,
}

/// What the parent sees of one call while it waits.
struct Watch {
    start: Instant,
    limit: Duration,
    limit_note: &'static str,
    ticks: u32,
    members: Vec<Pid>,
    peak_bytes: Option<u64>,
}

impl<'a> Worker<'a> {
    pub fn start(
        program: &'a WorkerProgram,
        strategy: &str,
        settings: &Settings,
        stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Result<Worker<'a>, Error> {
        let spawn = || -> io::Result<Worker<'a>> {
            let (link, far_end) = UnixStream::pair()?;
            link.set_read_timeout(Some(TICK))?;
            link.set_write_timeout(Some(START_LIMIT))?;
            let (output, printer) = io::pipe()?;
            let child = program
                .command()?
                .env("RUST_BACKTRACE", "0")
                .stdin(OwnedFd::from(far_end))
                .stdout(printer.try_clone()?)
                .stderr(printer)
                .spawn()?;
            Ok(Worker {
                child: Some(child),
                program,
                link: BufReader::with_capacity(1 << 16, link),
                output_tail: OutputTail::collect(output),
                memory_limit: settings.memory,
                stop,
                is_ready: false,
                timeout: settings.timeout,
                calls_due: 0,
                outside_program: None,
            })
        };
        let worker = spawn().map_err(|cause| {
            Error::Refused(format!("cannot start {program} as a worker: {cause}"))
        })?;
        worker.tell(&Setup { strategy: strategy.to_owned(), settings: settings.clone() });
        Ok(worker)
    }

    /// Hands over a job. Each of its calls must then be fetched with [`Worker::next_call`].
    pub fn assign(&mut self, job: &Job) {
        self.timeout = job.timeout;
        self.calls_due = if job.batch { 1 } else { job.puzzles.len() };
        self.tell(job);
    }

    /// A worker that does not listen is dead or soon will be, which the next wait finds out.
    fn tell(&self, message: &impl serde::Serialize) {
        let _ = wire::send(self.link.get_ref(), message);
    }

    /// Waits for the next call to end. After a failure or a last call the worker is of no more use.
    pub fn next_call(&mut self) -> Result<Result<Call, Failure>, Halt> {
        let limit = self.timeout.saturating_add(GRACE);
        let mut watch = Watch::new(if self.is_ready { limit } else { START_LIMIT });
        if self.calls_due > 1 && self.link.buffer().is_empty() {
            // Waking this process for every short solve would disturb the next one.
            thread::sleep(Duration::from_millis(1));
        }
        let mut line = Vec::new();
        loop {
            let read = self.link.read_until(b'\n', &mut line);
            if (self.stop)() {
                return Err(Halt::Stopped);
            }
            if read
                .is_err_and(|it| matches!(it.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut))
            {
                match self.kill_if_past_limit(&mut watch) {
                    Some(failure) => return Ok(Err(failure)),
                    None => continue,
                }
            }
            match serde_json::from_slice(&line) {
                Ok(Reply::Ready(wire::VERSION)) => {
                    self.is_ready = true;
                    watch = Watch::new(limit);
                }
                Ok(Reply::Ready(_)) => return Err(self.unfit("it is of another release")),
                Ok(Reply::Overhead(extra)) => watch.limit = watch.limit.saturating_add(extra),
                Ok(Reply::Program(files, version)) => {
                    let program = self.outside_program.insert(OutsideProgram::default());
                    program.files = files;
                    program.version = version;
                    // Asking for the version took time that is not the call's.
                    watch.start = Instant::now();
                }
                Ok(Reply::OutOfCpuTime) => {
                    watch.limit = watch.limit.min(watch.start.elapsed() + GRACE);
                    watch.limit_note = "killed at the limit on CPU time";
                }
                Ok(Reply::Done(mut call)) => {
                    self.calls_due =
                        if call.is_last { 0 } else { self.calls_due.saturating_sub(1) };
                    call.peak_bytes = call.peak_bytes.max(watch.peak_bytes);
                    return Ok(Ok(call));
                }
                Err(_) => return self.diagnose_death(&watch).map(Err),
            }
            line.clear();
        }
    }

    /// Kills the worker if it is past a limit.
    fn kill_if_past_limit(&mut self, watch: &mut Watch) -> Option<Failure> {
        let root = Pid::from_child(self.child.as_ref()?);
        if watch.ticks.is_multiple_of(TICKS_PER_LISTING) {
            watch.members = process_tree::members(root);
        }
        watch.ticks = watch.ticks.wrapping_add(1);
        if Stat::of(root).is_some_and(|stat| stat.is_stopped) {
            // Someone has suspended the worker alone. It will say so once it goes on.
            watch.start = Instant::now();
        }
        let tree = watch.members.iter().chain([&root]).filter_map(|&pid| Memory::of(pid));
        watch.peak_bytes = watch.peak_bytes.max(tree.map(|it| it.now).reduce(|a, b| a + b));
        let (status, note) = if self.memory_limit.is_some_and(|most| watch.peak_bytes > Some(most))
        {
            (Status::Memory, "killed at the memory limit")
        } else if watch.start.elapsed() <= watch.limit {
            return None;
        } else if self.is_ready {
            (Status::Timeout, watch.limit_note)
        } else {
            (Status::Error, "the worker did not start")
        };
        let failure = watch.failure(status, note.to_owned());
        self.kill();
        Some(failure)
    }

    /// Finds out why the worker died.
    fn diagnose_death(&mut self, watch: &Watch) -> Result<Failure, Halt> {
        let mut failure = watch.failure(Status::Error, String::new());
        let exit = self.kill();
        let signal = exit.and_then(|it| it.signal());
        // A scheduler signals all processes of a job, and ours may be a moment behind.
        if [Signal::INT, Signal::TERM, Signal::HUP].iter().any(|it| Some(it.as_raw()) == signal) {
            thread::sleep(CLEAN_UP_TIME);
        }
        (failure.status, failure.note) = self.output_tail.cause_of_death(exit);
        if (self.stop)() {
            Err(Halt::Stopped)
        } else if !self.is_ready && !self.program.is_running_program() {
            Err(self.unfit(&failure.note))
        } else {
            Ok(failure)
        }
    }

    fn unfit(&self, cause: &str) -> Halt {
        Halt::Failed(Error::Refused(format!(
            "{} does not serve as a worker: {cause}; name a program built from this release",
            self.program
        )))
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        let root = Pid::from_child(&child);
        os::signal(root, Signal::STOP);
        process_tree::kill_members(root);
        os::kill_group(root);
        os::signal(root, Signal::KILL);
        child.wait().ok()
    }
}

impl Drop for Worker<'_> {
    /// Gives an idle worker a moment to clear up.
    fn drop(&mut self) {
        if self.child.is_some() && self.calls_due == 0 {
            let _ = self.link.get_ref().shutdown(Shutdown::Write);
            let _ = self.link.get_ref().set_read_timeout(Some(CLEAN_UP_TIME));
            let _ = self.link.read(&mut [0]);
        }
        self.kill();
    }
}

impl Watch {
    fn new(limit: Duration) -> Watch {
        Watch {
            start: Instant::now(),
            limit,
            limit_note: "killed at the time limit",
            ticks: 0,
            members: Vec::new(),
            peak_bytes: None,
        }
    }

    fn failure(&self, status: Status, note: String) -> Failure {
        Failure { status, note, wall: self.start.elapsed(), peak_bytes: self.peak_bytes }
    }
}
