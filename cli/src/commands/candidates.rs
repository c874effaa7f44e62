//! `dokulab candidates`

use crate::context::{Context, Exit};
use crate::input::Input;
use crate::output::{Encoder, Output, Piece, RESULT_HEADER};
use crate::question::{Origin, Question, Subject, ask_each};
use crate::solving::Solving;
use dokulab_api::Solver;
use dokulab_engine::Status;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

impl Args {
    /// Asks a question whose result is a problem again, and writes that in the chosen form.
    pub(super) fn ask<Q: Question>(
        &self,
        question: fn(Encoder) -> Q,
        context: &Context,
    ) -> anyhow::Result<Exit> {
        let writer = self.output.writer_with(RESULT_HEADER)?;
        let start = || question(Encoder::new(self.output.to));
        ask_each(&self.solving.job(1, context), &self.input, start, writer)
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    args.ask(Candidates, context)
}

struct Candidates(Encoder);

impl Question for Candidates {
    fn ask<P: Subject>(
        &mut self,
        solver: &mut Solver,
        problem: &P,
        origin: &Origin,
        piece: &mut Piece,
    ) {
        match solver.candidates(problem) {
            Ok(narrowed) => self.0.result(origin, Status::Solved, narrowed.either(), piece),
            Err(cause) => self.0.no_result(origin, &cause, piece),
        }
    }
}
