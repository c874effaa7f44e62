//! The parent's side: start a worker, wait for its answers, and kill it at a limit.

use super::family::{self, Memory};
use super::last_words::LastWords;
use super::os::{self, Pid};
use super::serve::FAREWELL;
use super::wire::{self, Call, Job, Reply, Setup};
use crate::{Error, Settings};
use dokulab_engine::Status;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, thread};

/// How long after its limit a strategy may still stop by itself, and keep its counters.
const GRACE: Duration = Duration::from_millis(125);

/// The time between looks at the limits.
const TICK: Duration = Duration::from_millis(20);

/// Listing the family is the costly part of a look.
const TICKS_PER_CENSUS: u32 = 5;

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

/// A call that cost the worker its life.
pub(crate) struct Failure {
    pub status: Status,
    pub note: String,
    pub wall: Duration,
    pub peak_bytes: Option<u64>,
}

pub(crate) struct Worker<'a> {
    /// None once it has been waited for, after which its number may belong to another process.
    child: Option<Child>,
    link: BufReader<UnixStream>,
    last_words: LastWords,
    memory_limit: Option<u64>,
    stop: &'a (dyn Fn() -> bool + Sync),
    is_ready: bool,
    timeout: Duration,
    calls_due: usize,
}

/// What the parent sees of one call while it waits.
struct Watch {
    start: Instant,
    limit: Duration,
    ticks: u32,
    members: Vec<Pid>,
    peak_bytes: Option<u64>,
}

impl<'a> Worker<'a> {
    pub fn start(
        strategy: &str,
        settings: &Settings,
        stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Result<Worker<'a>, Error> {
        let spawn = || -> io::Result<Worker<'a>> {
            let (link, far_end) = UnixStream::pair()?;
            link.set_read_timeout(Some(TICK))?;
            link.set_write_timeout(Some(START_LIMIT))?;
            let (output, printer) = io::pipe()?;
            // This name stays good when the binary is replaced in the middle of a long run.
            let (lasting, named) = (Path::new("/proc/self/exe"), env::current_exe()?);
            let child = Command::new(if lasting.exists() { lasting } else { &named })
                .arg0(&named)
                .arg("worker")
                .env("RUST_BACKTRACE", "0")
                .stdin(OwnedFd::from(far_end))
                .stdout(printer.try_clone()?)
                .stderr(printer)
                .spawn()?;
            Ok(Worker {
                child: Some(child),
                link: BufReader::with_capacity(1 << 16, link),
                last_words: LastWords::collect(output),
                memory_limit: settings.memory,
                stop,
                is_ready: false,
                timeout: settings.timeout,
                calls_due: 0,
            })
        };
        let worker =
            spawn().map_err(|cause| Error::Refused(format!("cannot start a worker: {cause}")))?;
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

    /// Waits for the next call to end. After a failure or a worn call the worker is of no more use.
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
                match self.breach(&mut watch) {
                    Some(failure) => return Ok(Err(failure)),
                    None => continue,
                }
            }
            match serde_json::from_slice(&line) {
                Ok(Reply::Ready) => (self.is_ready, watch) = (true, Watch::new(limit)),
                Ok(Reply::Overhead(extra)) => watch.limit = watch.limit.saturating_add(extra),
                Ok(Reply::Done(mut call)) => {
                    self.calls_due = if call.worn { 0 } else { self.calls_due.saturating_sub(1) };
                    call.peak_bytes = call.peak_bytes.max(watch.peak_bytes);
                    return Ok(Ok(call));
                }
                Err(_) => return self.inquest(&watch).map(Err),
            }
            line.clear();
        }
    }

    /// Kills the worker if it is past a limit.
    fn breach(&mut self, watch: &mut Watch) -> Option<Failure> {
        let head = self.child.as_ref()?.id() as Pid;
        if watch.ticks.is_multiple_of(TICKS_PER_CENSUS) {
            watch.members = family::members(head);
        }
        watch.ticks = watch.ticks.wrapping_add(1);
        let family = watch.members.iter().chain([&head]).filter_map(|&pid| Memory::of(pid));
        watch.peak_bytes = watch.peak_bytes.max(family.map(|it| it.now).reduce(|a, b| a + b));
        let (status, note) = if self.memory_limit.is_some_and(|most| watch.peak_bytes > Some(most))
        {
            (Status::Memory, "killed at the memory limit")
        } else if watch.start.elapsed() <= watch.limit {
            return None;
        } else if self.is_ready {
            (Status::Timeout, "killed at the time limit")
        } else {
            (Status::Error, "the worker did not start")
        };
        let failure = watch.failure(status, note.to_owned());
        self.kill();
        Some(failure)
    }

    /// Finds out why the worker died.
    fn inquest(&mut self, watch: &Watch) -> Result<Failure, Halt> {
        let mut failure = watch.failure(Status::Error, String::new());
        let exit = self.kill();
        // A scheduler signals all processes of a job, and ours may be a moment behind.
        if matches!(exit.and_then(|it| it.signal()), Some(os::SIGINT | os::SIGTERM | os::SIGHUP)) {
            thread::sleep(FAREWELL);
        }
        (failure.status, failure.note) = self.last_words.cause_of_death(exit);
        if (self.stop)() { Err(Halt::Stopped) } else { Ok(failure) }
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        let head = child.id() as Pid;
        os::signal(head, os::SIGSTOP);
        family::kill_members(head);
        os::signal(-head, os::SIGKILL);
        os::signal(head, os::SIGKILL);
        child.wait().ok()
    }
}

impl Drop for Worker<'_> {
    /// Gives an idle worker a moment to clear up.
    fn drop(&mut self) {
        if self.child.is_some() && self.calls_due == 0 {
            let _ = self.link.get_ref().shutdown(Shutdown::Write);
            let _ = self.link.get_ref().set_read_timeout(Some(FAREWELL));
            let _ = self.link.read(&mut [0]);
        }
        self.kill();
    }
}

impl Watch {
    fn new(limit: Duration) -> Watch {
        Watch { start: Instant::now(), limit, ticks: 0, members: Vec::new(), peak_bytes: None }
    }

    fn failure(&self, status: Status, note: String) -> Failure {
        Failure { status, note, wall: self.start.elapsed(), peak_bytes: self.peak_bytes }
    }
}
