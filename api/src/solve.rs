//! Running a strategy over the input, with every answer verified.

use crate::stream::{self, Output, Worker};
use crate::{Error, Input, Remark, Results, clash_note};
use dokulab_engine::{Answer, Budget, Puzzle, Request, Status, Strategy};
use dokulab_formats::text::Batch;
use dokulab_strategies::{DEFAULT_STRATEGY, Registry};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// 9x9 puzzles at once for a strategy that batches: so many that its lanes are seldom idle.
const BATCH: u64 = 4096;

/// Threads start with fewer, so that they finish together, and take more if the puzzles are easy.
const SHARED_BATCH: u64 = 512;

/// What `dokulab solve` and `dokulab count` do. The default looks for one solution of each puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// The strategy with any settings, such as `sat:amo=product`.
    pub strategy: String,
    /// Where that name is looked up.
    pub registry: Registry,
    /// The search stops at this many solutions.
    pub limit: u64,
    /// What each puzzle may take; by default there is no limit.
    pub budget: Budget,
    /// Fixes every random choice.
    pub seed: u64,
    /// The most threads, across puzzles or within a lone one; by default one for each core.
    pub threads: usize,
}

impl Default for Solve {
    fn default() -> Solve {
        Solve::up_to(1)
    }
}

impl Solve {
    /// Counts each puzzle's solutions up to `limit`. A limit of 2 proves a puzzle unique.
    pub fn up_to(limit: u64) -> Solve {
        Solve {
            strategy: DEFAULT_STRATEGY.to_owned(),
            registry: Registry::standard(),
            limit,
            budget: Budget::default(),
            seed: 0,
            threads: stream::all_cores(),
        }
    }

    /// Gives a verified answer for every puzzle.
    pub fn run(&self, input: &Input) -> Result<Results<Answer>, Error> {
        let format = |batch: &Batch, answers: &[Answer], out: &mut Results<Answer>| {
            for (index, answer) in answers.iter().enumerate() {
                out.add_one(batch, index, answer.clone());
            }
        };
        let mut all = Results::default();
        self.stream::<_, Error, _>(
            input,
            || format,
            |out| {
                all.take_from(out);
                Ok(())
            },
        )?;
        Ok(all)
    }

    /// The same in bounded memory. Each thread calls `start` for a function that formats a batch's
    /// verified answers. `write` is given the outputs in the order of the input.
    pub fn stream<O: Output, E: From<Error> + Send, F: FnMut(&Batch, &[Answer], &mut O)>(
        &self,
        input: &Input,
        start: impl Fn() -> F + Sync,
        write: impl FnMut(&mut O) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let request =
            Request::new(self.limit).with_budget(self.budget.clone()).with_seed(self.seed);
        let is_shared = self.threads > 1 && !self.build()?.abilities().exclusive;
        let start = || {
            Ok(Solver {
                job: self,
                strategy: self.build()?,
                request: request.clone(),
                answers: Vec::new(),
                format: start(),
            })
        };
        stream::each_batch(input, if is_shared { self.threads } else { 1 }, start, write)
    }

    fn build(&self) -> Result<Box<dyn Strategy>, Error> {
        Ok(self.registry.build(&self.strategy)?)
    }
}

/// One thread's part of a [`Solve`].
struct Solver<'a, F> {
    job: &'a Solve,
    strategy: Box<dyn Strategy>,
    request: Request,
    answers: Vec<Answer>,
    format: F,
}

impl<O: Output, E: From<Error>, F: FnMut(&Batch, &[Answer], &mut O)> Worker<O, E>
    for Solver<'_, F>
{
    fn least_batch(&self) -> usize {
        // A high limit makes each puzzle long, and the threads should still share them.
        let shared = (16 * SHARED_BATCH / self.request.limit).min(SHARED_BATCH);
        let puzzles = if self.job.threads <= 1 { BATCH } else { shared };
        if self.strategy.abilities().batches { puzzles.max(1) as usize } else { 1 }
    }

    fn work(&mut self, batch: &Batch, is_lone: bool, out: &mut O) -> Result<(), E> {
        self.request.threads = if is_lone { self.job.threads.max(1) } else { 1 };
        self.answers.clear();
        self.solve(batch.puzzles())?;
        for (index, (puzzle, answer)) in batch.puzzles().iter().zip(&mut self.answers).enumerate() {
            answer.verify(puzzle);
            if answer.status != Status::Solved || answer.note.is_some() {
                explain(batch, index, answer, out);
            }
        }
        (self.format)(batch, &self.answers, out);
        Ok(())
    }
}

impl<F> Solver<'_, F> {
    /// Appends an answer for each puzzle. A strategy that panics costs only the puzzle at fault.
    fn solve(&mut self, puzzles: &[Puzzle]) -> Result<(), Error> {
        let before = self.answers.len();
        self.answers.reserve(puzzles.len());
        let attempt = catch_unwind(AssertUnwindSafe(|| match puzzles {
            [puzzle] => self.answers.push(self.strategy.solve(puzzle, &self.request)),
            _ => self.strategy.solve_batch(puzzles, &self.request, &mut self.answers),
        }));
        if attempt.is_ok() && self.answers.len() == before + puzzles.len() {
            return Ok(());
        }
        self.answers.truncate(before);
        self.strategy = self.job.build()?;
        if puzzles.len() > 1 {
            return puzzles.chunks(1).try_for_each(|one| self.solve(one));
        }
        self.answers.push(Answer::undecided(Status::Error).with_note("the strategy panicked"));
        Ok(())
    }
}

/// Says why a puzzle is not solved, where there is more to say than its status.
#[cold]
fn explain(batch: &Batch, index: usize, answer: &mut Answer, out: &mut impl Output) {
    let puzzle = &batch.puzzles()[index];
    let may_clash = !matches!(answer.status, Status::Solved | Status::Wrong | Status::Error);
    if let Some(clash) = may_clash.then(|| clash_note(puzzle)).flatten() {
        *answer = Answer::counted(0, None).with_note(clash);
    } else if answer.status == Status::Unsupported && answer.note.is_none() {
        let note =
            format!("the strategy does not take this {} puzzle; try -s auto", puzzle.shape());
        answer.note = Some(note.into());
    }
    if matches!(answer.status, Status::Timeout | Status::Memory | Status::Stuck | Status::Error)
        && answer.solution.is_some()
    {
        let found = format!(
            "it had found {} by then, so that is a lower bound",
            match answer.solutions {
                0 | 1 => "1 solution".to_owned(),
                many => format!("{many} solutions"),
            }
        );
        answer.note = Some(
            answer.note.take().map_or(found.clone(), |note| format!("{note}; {found}")).into(),
        );
    }
    if let Some(note) = &answer.note {
        out.remark(Remark::Note {
            file: batch.file().to_owned(),
            line: batch.line(index),
            status: answer.status,
            note: note.to_string(),
        });
    }
}
