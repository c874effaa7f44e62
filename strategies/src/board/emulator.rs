//! Software in place of a board, on a pseudo-terminal.
//!
//! One thread listens, so that a new request can abort the solve that the other is running.

use super::injection::Injection;
use super::link::read_some;
use super::options::Device;
use super::pace::{PIECE, Pace};
use super::{Board, Fault};
use crate::{SpecError, default_strategy};
use dokulab_encoders::frame::RequestReader;
use dokulab_engine::{Budget, Cancel, Grid, Puzzle, Request, Rng, Strategy};
use serialport::{SerialPort, TTYPort};
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How soon the listener notices that the emulator was dropped.
const POLL: Duration = Duration::from_millis(50);
/// A request that pauses this long is dropped, and so is a reply that nobody reads.
const IDLE: Duration = Duration::from_secs(2);
/// The bytes of a reply up to its checksum. They go out alone, since they stop the host's clock.
const TIMED_BYTES: usize = 5;

/// Serves the board's protocol on a pseudo-terminal until it is dropped. It solves with `auto`.
pub struct Emulator {
    path: String,
    stop: Cancel,
    listener: Option<JoinHandle<io::Result<()>>>,
}

/// A puzzle, and the flag that the next request raises.
type Job = (Grid, Cancel);

impl Emulator {
    /// Starts an emulator with the settings of [`Board::new`], such as `baud=9600,faults=drop+flip`.
    pub fn start(settings: &str, seed: u64) -> Result<Emulator, SpecError> {
        let options = Board::new(settings)?.options;
        let Device::Emulated(injection) = options.device else {
            return Err(SpecError::new("an emulator makes its own port; leave out port and rtl"));
        };
        Emulator::with(options.pace, injection, seed).map_err(|why| SpecError::new(why.to_string()))
    }

    pub(super) fn with(pace: Pace, injection: Injection, seed: u64) -> Result<Emulator, Fault> {
        let no_terminal = |why| Fault::NoLink(format!("cannot make a pseudo-terminal: {why}"));
        let (mut input, slave) = TTYPort::pair().map_err(no_terminal)?;
        let mut output = input.try_clone_native().map_err(no_terminal)?;
        input.set_timeout(POLL).and(output.set_timeout(IDLE)).map_err(no_terminal)?;
        let solver = default_strategy();

        let path = slave.name().unwrap_or_default();
        let stop = Cancel::default();
        let (jobs, queue) = mpsc::channel();
        let replier = Replier { output, pace, injection, seed, solver };
        thread::spawn(move || replier.serve(&queue));
        let stopped = stop.clone();
        let listener = thread::spawn(move || {
            // Without an open slave, reads would fail between one host and the next.
            let _slave = slave;
            listen(input, pace, &jobs, &stopped)
        });
        Ok(Emulator { path, stop, listener: Some(listener) })
    }

    /// The device that a host opens.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Serves until the terminal fails.
    pub fn wait(mut self) -> io::Result<()> {
        let ended = self.listener.take().map_or(Ok(Ok(())), JoinHandle::join);
        ended.unwrap_or_else(|_| Err(io::Error::other("the emulator crashed")))
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

fn listen(mut input: TTYPort, mut pace: Pace, jobs: &Sender<Job>, stop: &Cancel) -> io::Result<()> {
    let mut reader = RequestReader::default();
    let mut running = stop.child();
    let mut buffer = [0; 4096];
    let mut heard_at = Instant::now();
    while !stop.is_cancelled() {
        let bytes = read_some(&mut input, &mut buffer)?;
        if bytes.is_empty() {
            if heard_at.elapsed() >= IDLE {
                reader = RequestReader::default();
            }
            continue;
        }
        pace.start(bytes.len());
        for puzzle in bytes.iter().filter_map(|&byte| reader.push(byte)) {
            pace.wait(Duration::ZERO);
            std::mem::replace(&mut running, stop.child()).cancel();
            jobs.send((puzzle, running.clone()))
                .map_err(|_| io::Error::other("the solver crashed"))?;
        }
        heard_at = Instant::now();
    }
    Ok(())
}

struct Replier {
    output: TTYPort,
    pace: Pace,
    injection: Injection,
    seed: u64,
    solver: Box<dyn Strategy>,
}

impl Replier {
    fn serve(mut self, queue: &Receiver<Job>) {
        // A fault follows from the seed, the puzzle and how often that puzzle has come, so the
        // host's tests of recovery do not shift the faults of later puzzles.
        let mut times_seen: HashMap<u64, u64> = HashMap::new();
        for (givens, cancel) in queue {
            let key = digest(&givens);
            let seen = times_seen.entry(key).and_modify(|seen| *seen += 1).or_default();
            let mut rng = Rng::stream(self.seed ^ key, *seen);
            let Some(answer) = self.solve(&givens, cancel) else { continue };
            let transmission = self.injection.transmission(&givens, &answer, &mut rng);
            // A real line loses what nobody reads.
            let _ = self.transmit(&transmission.prompt);
            if !transmission.late.is_empty() {
                thread::sleep(self.injection.delay);
                let _ = self.transmit(&transmission.late);
            }
        }
    }

    /// The solution, or the puzzle if there is none. Nothing if a new request came first.
    fn solve(&mut self, givens: &Grid, cancel: Cancel) -> Option<Grid> {
        let puzzle = Puzzle::new(givens.clone());
        let mut budget = Budget::default();
        budget.cancel = cancel.clone();
        let request = Request::new(1).with_seed(self.seed).with_budget(budget);
        let answer = self.solver.solve(&puzzle, &request);
        (!cancel.is_cancelled()).then(|| answer.solution.unwrap_or_else(|| givens.clone()))
    }

    fn transmit(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (header, rest) = bytes.split_at(TIMED_BYTES.min(bytes.len()));
        self.pace.start(0);
        for piece in [header].into_iter().chain(rest.chunks(PIECE)) {
            self.pace.follow(piece.len());
            self.pace.wait(Duration::ZERO);
            self.output.write_all(piece)?;
        }
        Ok(())
    }
}

/// A hash that is the same in every release, as a seed's faults must be.
fn digest(grid: &Grid) -> u64 {
    grid.cells().iter().fold(0, |hash, &digit| Rng::stream(hash, digit.into()).next_u64())
}
