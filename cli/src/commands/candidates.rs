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
    pub(super) solving: Solving,

    #[command(flatten)]
    pub(super) input: Input,

    #[command(flatten)]
    pub(super) output: Output,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let writer = args.output.writer_with(RESULT_HEADER)?;
    ask_each(
        &args.solving.job(1, context),
        &args.input,
        || Candidates(Encoder::new(args.output.to)),
        writer,
    )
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
