//! Any Sudoku solver that speaks the line protocol, as one long-lived process.

use super::command_line::CommandLine;
use super::process::Process;
use super::protocol::{self, GREETING, OFFERS_COVERS, READY};
use super::{COMMAND, Failure, excerpt};
use crate::{Entry, Setting, Settings, SpecError};
use dokulab_engine::{
    Abilities, Answer, Budget, Cover, OutsideProgram, Puzzle, Request, Selection, Status, Strategy,
};
use std::process::Stdio;
use std::time::{Duration, Instant};

const SETTINGS: &[Setting] = &[
    COMMAND,
    Setting::new("counts", "on", "It counts solutions; if off, it is asked for one: on or off"),
    Setting::new("complete", "on", "Its 0 is a proof; if off, 0 means stuck: on or off"),
    Setting::new("startup", "10s", "How long it may take to answer the greeting"),
];

pub(crate) const ENTRY: Entry =
    Entry::new("exec", "An outside solver, by a line protocol", SETTINGS, build);

const LONGEST_BATCH: usize = 4096;
/// Five times a solution of the largest grid, or a selection of over 100,000 options.
const LONGEST_LINE: usize = 1 << 20;
/// How long a solver has to exit once its input is closed.
const EXIT_TIME: Duration = Duration::from_millis(200);

fn build(settings: &Settings) -> Result<Box<dyn Strategy>, SpecError> {
    let complete = settings.switch("complete")?;
    Ok(Box::new(Exec {
        command: CommandLine::from_settings(settings, "exec:cmd=python3 solver.py")?,
        counts: settings.switch("counts")? && complete,
        complete,
        startup: settings.duration("startup")?,
        solver: None,
        startup_failure: None,
        version: None,
        takes_covers: false,
        lost_time: Duration::ZERO,
        waiting_since: Instant::now(),
    }))
}

struct Exec {
    command: CommandLine,
    counts: bool,
    complete: bool,
    startup: Duration,
    /// A process that has answered everything that it was sent.
    solver: Option<Process>,
    /// Why the program did not get as far as `ready`. It is not tried again for every puzzle.
    startup_failure: Option<Failure>,
    /// What followed `ready`.
    version: Option<String>,
    takes_covers: bool,
    lost_time: Duration,
    /// When the wait for the next reply began.
    waiting_since: Instant,
}

impl Strategy for Exec {
    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::COMPLETE.batching().with_covers();
        abilities.complete = self.complete;
        abilities.counts = self.counts;
        abilities
    }

    fn supports(&self, puzzle: &Puzzle) -> bool {
        !puzzle.has_candidates()
    }

    fn overhead(&self, _puzzle: &Puzzle) -> Duration {
        self.startup
    }

    fn prepare(&mut self, request: &Request) {
        if self.solver.is_none() {
            // A failure is kept, and becomes the answer to the next puzzle.
            self.solver = self.start(&without_timeout(&request.budget)).ok();
        }
    }

    fn take_lost_time(&mut self) -> Duration {
        std::mem::take(&mut self.lost_time)
    }

    fn outside_program(&self) -> Option<OutsideProgram> {
        Some(self.command.described(self.version.clone()))
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut answers = Vec::with_capacity(1);
        self.solve_batch(std::slice::from_ref(puzzle), request, &mut answers);
        answers.swap_remove(0)
    }

    fn solve_cover(&mut self, cover: &Cover, request: &Request) -> Answer<Selection> {
        self.ask_about_cover(cover, request).unwrap_or_else(Failure::answer)
    }

    /// A solver may hold its replies back until a batch is done, so a failure in a batch does not
    /// show which puzzle caused it. The puzzles then go one by one until the culprit is past.
    fn solve_batch(&mut self, puzzles: &[Puzzle], request: &Request, answers: &mut Vec<Answer>) {
        let start = answers.len();
        let mut singly = false;
        let mut culprit_found = false;
        while let rest @ [next, ..] = &puzzles[answers.len() - start..] {
            if !self.supports(next) {
                let refusal = Answer::undecided(Status::Unsupported);
                answers.push(refusal.with_note("the protocol carries givens, not candidates"));
                continue;
            }
            let most = if singly { 1 } else { LONGEST_BATCH };
            let length = rest.iter().take(most).take_while(|puzzle| self.supports(puzzle)).count();
            let outcome = self.ask(&rest[..length], request, answers);
            if outcome.is_err() && puzzles.len() > 1 {
                self.lost_time += self.waiting_since.elapsed();
            }
            match outcome {
                Ok(()) => singly &= !culprit_found,
                Err(failure) if length == 1 => {
                    answers.push(failure.answer());
                    singly = true;
                    culprit_found = true;
                }
                Err(_) => {
                    singly = true;
                    culprit_found = false;
                }
            }
        }
    }
}

impl Exec {
    /// Appends answers until all are in or one fails. A failure ends the process.
    fn ask(
        &mut self,
        puzzles: &[Puzzle],
        request: &Request,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Failure> {
        self.waiting_since = Instant::now();
        let overall = without_timeout(&request.budget);
        if overall.start().is_exhausted() {
            return Err(Failure::OutOfTime);
        }
        let mut solver = self.solver.take().map_or_else(|| self.start(&overall), Ok)?;
        let mut asked = request.clone();
        asked.limit = if self.counts { request.limit } else { 1 };
        solver.send(&protocol::batch(puzzles, &asked));
        for (number, puzzle) in (1..).zip(puzzles) {
            self.waiting_since = Instant::now();
            let meter = request.budget.start();
            let line = next_line(&mut solver, "it answered", &|| meter.is_exhausted())?;
            let answer = protocol::reply(&line, puzzle.shape(), asked.limit)
                .map_err(|cause| solver.fault(&format!("replied {}: {cause}", excerpt(&line))))?;
            if number == puzzles.len() {
                refuse_surplus(&mut solver)?;
            }
            answers.push(self.within_abilities(answer, request.limit));
        }
        self.solver = Some(solver);
        Ok(())
    }

    fn ask_about_cover(
        &mut self,
        cover: &Cover,
        request: &Request,
    ) -> Result<Answer<Selection>, Failure> {
        let mut solver =
            self.solver.take().map_or_else(|| self.start(&without_timeout(&request.budget)), Ok)?;
        if !self.takes_covers || cover.primary_count() == 0 {
            self.solver = Some(solver);
            let note = format!(
                "it takes covers only if it answers the greeting with {READY} {OFFERS_COVERS}"
            );
            return Ok(Answer::without_verdict(Status::Unsupported).with_note(note));
        }
        let mut asked = request.clone();
        asked.limit = if self.counts { request.limit } else { 1 };
        let meter = request.budget.start();
        solver.send(&protocol::cover(cover, &asked));
        let line = next_line(&mut solver, "it answered", &|| meter.is_exhausted())?;
        let answer = protocol::cover_reply(&line, asked.limit)
            .map_err(|cause| solver.fault(&format!("replied {}: {cause}", excerpt(&line))))?;
        refuse_surplus(&mut solver)?;
        self.solver = Some(solver);
        Ok(self.within_abilities(answer, request.limit))
    }

    fn start(&mut self, overall: &Budget) -> Result<Process, Failure> {
        if let Some(failure) = &self.startup_failure {
            return Err(failure.clone());
        }
        let began = Instant::now();
        let started = self.greet(overall);
        self.lost_time += began.elapsed();
        self.waiting_since = Instant::now();
        self.startup_failure =
            started.as_ref().err().filter(|&cause| *cause != Failure::OutOfTime).cloned();
        started
    }

    fn greet(&mut self, overall: &Budget) -> Result<Process, Failure> {
        let meter = overall.start();
        let started = Instant::now();
        let mut solver = Process::start(&self.command, Stdio::piped(), LONGEST_LINE)?;
        solver.send(&format!("{GREETING}\n"));
        let startup = self.startup;
        let is_late = || meter.is_exhausted() || started.elapsed() > startup;
        let behaviour = match next_line(&mut solver, "it said ready", &is_late) {
            Ok(line) if line.split_whitespace().next() == Some(READY) => {
                let said = line[READY.len()..].trim();
                self.takes_covers = said.split_whitespace().next() == Some(OFFERS_COVERS);
                let version =
                    if self.takes_covers { said[OFFERS_COVERS.len()..].trim() } else { said };
                self.version = (!version.is_empty()).then(|| version.to_owned());
                return Ok(solver);
            }
            Ok(line) => format!("answered {GREETING:?} with {}, not {READY:?}", excerpt(&line)),
            Err(Failure::OutOfTime) if !meter.is_exhausted() => format!(
                "did not say ready within {}; make it flush its output, or raise startup",
                humantime::format_duration(self.startup)
            ),
            Err(failure) => return Err(failure),
        };
        Err(solver.fault(&behaviour))
    }

    /// Takes out of an answer what the settings say that the solver cannot know.
    fn within_abilities<S>(&self, mut answer: Answer<S>, limit: u64) -> Answer<S> {
        match answer.status {
            Status::Solved => answer.exact = self.counts || limit == 1,
            Status::Unsolvable if !self.complete => {
                answer.status = Status::Stuck;
                answer.exact = false;
            }
            _ => {}
        }
        answer
    }
}

impl Drop for Exec {
    fn drop(&mut self) {
        if let Some(solver) = self.solver.take() {
            solver.finish(EXIT_TIME);
        }
    }
}

/// The time limit for a puzzle does not run during start-up.
fn without_timeout(budget: &Budget) -> Budget {
    let mut overall = budget.clone();
    overall.timeout = None;
    overall
}

fn next_line(
    solver: &mut Process,
    awaited: &str,
    is_late: &impl Fn() -> bool,
) -> Result<String, Failure> {
    loop {
        match solver.line(is_late)? {
            Some(line) if protocol::is_comment(&line) => {}
            Some(line) => return Ok(line),
            None => return Err(solver.ended_early(awaited, is_late)),
        }
    }
}

/// A line too many would be taken for the next puzzle's answer.
fn refuse_surplus(solver: &mut Process) -> Result<(), Failure> {
    while solver.has_line() {
        if let Some(line) = solver.line(&|| true)?.filter(|line| !protocol::is_comment(line)) {
            return Err(solver.fault(&format!("wrote a line too many: {}", excerpt(&line))));
        }
    }
    Ok(())
}
