//! Any SAT solver that keeps to the SAT competition's formats, run once for each solution.

use super::process::Process;
use super::{COMMAND, CommandLine, Failure, excerpt};
use crate::cnf_settings::{self, AT_MOST_ONE, ENCODING, REDUCE};
use crate::propagate::candidates::Halt;
use crate::reduction::remainder_of;
use crate::tally::Tally;
use crate::{Entry, Setting, Settings, SpecError, memory};
use dokulab_encoders::cnf::{CnfOptions, Formula};
use dokulab_engine::{
    Abilities, Answer, Counters, Grid, Meter, Puzzle, Request, Status, Strategy, verify,
};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::time::{Duration, Instant};

const PROPAGATE: Setting = Setting::new(
    "propagate",
    "on",
    "Apply singles and locked candidates before encoding: on or off",
);

pub(crate) const ENTRY: Entry = Entry::new(
    "dimacs",
    "An outside SAT solver, on our encodings",
    &[COMMAND, ENCODING, AT_MOST_ONE, REDUCE, PROPAGATE],
    build,
);

/// The most that a literal takes as text, with its sign and a space.
const LITERAL_BYTES: u64 = 12;

fn build(settings: &Settings) -> Result<Box<dyn Strategy>, SpecError> {
    Ok(Box::new(Dimacs {
        command: CommandLine::from_settings(settings, "dimacs:cmd=cadical -q")?,
        options: cnf_settings::options(settings)?,
        propagate: settings.switch("propagate")?,
    }))
}

struct Dimacs {
    command: CommandLine,
    options: CnfOptions,
    propagate: bool,
}

enum Verdict {
    /// For each variable from 0, whether it is true.
    Satisfiable(Vec<bool>),
    Unsatisfiable,
    Unknown,
}

impl Strategy for Dimacs {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let started = Instant::now();
        let mut meter = request.budget.start();
        let remainder = match self.propagate.then(|| remainder_of(puzzle, &mut meter)).transpose() {
            Ok(remainder) => remainder,
            Err(halt) => return Tally::new(request.limit).answer(halt == Halt::Contradiction),
        };
        let mut formula = Formula::new(remainder.as_ref().unwrap_or(puzzle), self.options);
        let size = formula.size();
        let counters = Counters::new(&["variables", "clauses"], [size.variables, size.clauses]);
        let bytes = LITERAL_BYTES * size.literals;
        if let Some(refusal) = memory::refusal(bytes, &request.budget, cnf_settings::SMALLER) {
            return refusal.with_counters(counters);
        }
        let mut runs = Runs {
            command: &self.command,
            meter,
            variables: size.variables,
            encode_time: started.elapsed(),
        };
        let mut answer = runs.count(puzzle, &mut formula, request.limit);
        answer.encode_time = Some(runs.encode_time);
        answer.with_counters(counters)
    }
}

/// The runs of the solver on one puzzle.
struct Runs<'a> {
    command: &'a CommandLine,
    meter: Meter,
    variables: u64,
    encode_time: Duration,
}

impl Runs<'_> {
    fn count(&mut self, puzzle: &Puzzle, formula: &mut Formula, limit: u64) -> Answer {
        let mut tally = Tally::new(limit);
        let mut known: HashSet<Grid> = HashSet::new();
        loop {
            let model = match self.run(formula) {
                Ok(Verdict::Satisfiable(model)) => model,
                Ok(Verdict::Unsatisfiable) => return tally.answer(true),
                Ok(Verdict::Unknown) => {
                    let mut answer = tally.answer(false).with_note("the solver said UNKNOWN");
                    answer.status = Status::Stuck;
                    return answer;
                }
                Err(Failure::OutOfTime) => return tally.answer(false),
                Err(failure) => return failure.answer(),
            };
            // Callers see only the first solution, but the count rests on them all.
            let solution = formula.decode(|variable| model[variable as usize]);
            let wrong = |cause: &str| Answer::undecided(Status::Wrong).with_note(cause);
            if let Err(violation) = verify(puzzle, &solution) {
                return wrong(&format!("the model is no solution: {violation}"));
            }
            if !known.insert(solution.clone()) {
                return wrong("the model repeats a solution that the formula excludes");
            }
            if !tally.record(|| solution.clone()) {
                return tally.answer(true);
            }
            formula.exclude(&solution);
        }
    }

    fn run(&mut self, formula: &Formula) -> Result<Verdict, Failure> {
        let started = Instant::now();
        let file = write(formula, &self.meter);
        self.encode_time += started.elapsed();
        let file = file.map_err(|cause| match self.meter.is_exhausted() {
            true => Failure::OutOfTime,
            false => Failure::Broken(format!(
                "cannot write the formula to a temporary file: {cause}; check TMPDIR"
            )),
        })?;
        let longest_line = (1 << 20) + LITERAL_BYTES * self.variables;
        self.read(&mut Process::start(self.command, file.into(), longest_line as usize)?)
    }

    /// Reads up to the end of the verdict. The solver's time to tidy up after it is not waited for.
    fn read(&self, solver: &mut Process) -> Result<Verdict, Failure> {
        let is_late = || self.meter.is_exhausted();
        let mut model = vec![false; self.variables as usize + 1];
        let mut satisfiable = false;
        let mut model_ended = false;
        while !(satisfiable && model_ended) {
            let Some(line) = solver.line(&is_late)? else {
                let awaited =
                    if satisfiable { "its v lines reached 0" } else { "it wrote an s line" };
                return Err(solver.ended_early(awaited, &is_late));
            };
            let mut words = line.split_whitespace();
            let mut garbled = || {
                solver.fault(&format!(
                    "wrote {}, which is no verdict on this formula",
                    excerpt(&line)
                ))
            };
            match words.next() {
                Some("s") => match words.next() {
                    Some("SATISFIABLE") => satisfiable = true,
                    Some("UNSATISFIABLE") if !satisfiable => return Ok(Verdict::Unsatisfiable),
                    Some("UNKNOWN") => return Ok(Verdict::Unknown),
                    _ => return Err(garbled()),
                },
                Some("v") => {
                    for word in words {
                        let literal: i64 = word.parse().map_err(|_| garbled())?;
                        *model
                            .get_mut(literal.unsigned_abs() as usize)
                            .ok_or_else(&mut garbled)? = literal > 0;
                        model_ended |= literal == 0;
                    }
                }
                _ => {}
            }
        }
        Ok(Verdict::Satisfiable(model))
    }
}

/// The formula in a file without a name, which nothing can leave behind.
fn write(formula: &Formula, meter: &Meter) -> io::Result<File> {
    let mut out = BufWriter::with_capacity(1 << 16, Timed { file: tempfile::tempfile()?, meter });
    formula.write_bare_dimacs(&mut out)?;
    let mut file = out.into_inner()?.file;
    file.rewind()?;
    Ok(file)
}

/// A file that fails once the budget is spent.
struct Timed<'a> {
    file: File,
    meter: &'a Meter,
}

impl Write for Timed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.meter.is_exhausted() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
