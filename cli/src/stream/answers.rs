//! Running a strategy over the input, with every answer verified.

use super::{Worker, each_batch};
use crate::context::{Context, News};
use crate::input::{Input, clash_note};
use crate::output::{Piece, Writer};
use crate::units;
use dokulab_encoders::text::Batch;
use dokulab_engine::{Answer, Budget, Puzzle, Request, Status, Strategy};
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// 9x9 puzzles at once for a strategy that batches: so many that its lanes are seldom idle.
const BATCH: u64 = 4096;

/// Threads start with fewer, so that they finish together, and take more if the puzzles are easy.
const SHARED_BATCH: u64 = 512;

/// A strategy and its budget.
#[derive(clap::Args)]
pub struct Solving {
    /// The strategy, with any settings, such as sat:amo=product; see `dokulab strategies`
    #[arg(short, long, value_name = "NAME", default_value = "auto")]
    strategy: String,

    /// The most time for one puzzle, such as 500ms, 10s or 2m
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    timeout: Option<Duration>,

    /// The most work for one puzzle, in the strategy's own steps; unlike a time, it reproduces
    #[arg(long, value_name = "STEPS")]
    work: Option<u64>,
}

/// Looks for up to `limit` solutions of each puzzle, and lets a `start()` of each thread print them.
pub fn each_answer<P: FnMut(&Batch, &[Answer], &mut Piece) -> News>(
    input: &Input,
    solving: &Solving,
    limit: u64,
    context: &Context,
    writer: Writer,
    start: impl Fn() -> P + Sync,
) -> anyhow::Result<News> {
    let mut budget = Budget::default();
    (budget.timeout, budget.work) = (solving.timeout, solving.work);
    let request = Request::new(limit).with_budget(budget).with_seed(context.seed());
    let threads = context.threads_or_all();
    let is_shared =
        threads > 1 && !context.registry.build(&solving.strategy)?.abilities().exclusive;
    each_batch(input, if is_shared { threads } else { 1 }, writer, || {
        Ok(Solver {
            strategy: context.registry.build(&solving.strategy)?,
            spec: &solving.strategy,
            context,
            request: request.clone(),
            threads,
            answers: Vec::new(),
            print: start(),
        })
    })
}

struct Solver<'a, P> {
    strategy: Box<dyn Strategy>,
    spec: &'a str,
    context: &'a Context<'a>,
    request: Request,
    threads: usize,
    answers: Vec<Answer>,
    print: P,
}

impl<P: FnMut(&Batch, &[Answer], &mut Piece) -> News> Worker for Solver<'_, P> {
    fn least_batch(&self) -> usize {
        // A high limit makes each puzzle long, and the threads should still share them.
        let shared = (16 * SHARED_BATCH / self.request.limit).min(SHARED_BATCH);
        let puzzles = if self.threads == 1 { BATCH } else { shared };
        if self.strategy.abilities().batches { puzzles.max(1) as usize } else { 1 }
    }

    fn work(&mut self, batch: &Batch, is_lone: bool, piece: &mut Piece) -> anyhow::Result<News> {
        self.request.threads = if is_lone { self.threads } else { 1 };
        self.answers.clear();
        self.solve(batch.puzzles())?;
        for (index, (puzzle, answer)) in batch.puzzles().iter().zip(&mut self.answers).enumerate() {
            answer.verify(puzzle);
            if answer.status != Status::Solved || answer.note.is_some() {
                explain(batch, index, answer, &mut piece.remarks);
            }
        }
        Ok((self.print)(batch, &self.answers, piece))
    }
}

impl<P> Solver<'_, P> {
    /// Appends an answer for each puzzle. A strategy that panics costs only the puzzle at fault.
    fn solve(&mut self, puzzles: &[Puzzle]) -> anyhow::Result<()> {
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
        self.strategy = self.context.registry.build(self.spec)?;
        if puzzles.len() > 1 {
            return puzzles.chunks(1).try_for_each(|one| self.solve(one));
        }
        self.answers.push(Answer::undecided(Status::Error).with_note("the strategy panicked"));
        Ok(())
    }
}

/// Says why a puzzle is not solved, where there is more to say than its status.
#[cold]
fn explain(batch: &Batch, index: usize, answer: &mut Answer, remarks: &mut String) {
    let puzzle = &batch.puzzles()[index];
    let may_clash = !matches!(answer.status, Status::Solved | Status::Wrong | Status::Error);
    if let Some(clash) = may_clash.then(|| clash_note(puzzle)).flatten() {
        *answer = Answer::counted(0, None).with_note(clash);
    } else if answer.status == Status::Unsupported && answer.note.is_none() {
        let note =
            format!("the strategy does not take this {} puzzle; try -s auto", puzzle.shape());
        answer.note = Some(note.into());
    }
    if let Some(note) = &answer.note {
        let (file, line, status) = (batch.file(), batch.line(index), answer.status);
        writeln!(remarks, "{file}: line {line}: {status}: {note}")
            .expect("a string takes any text");
    }
}
