//! `dokulab minimise`

use super::candidates::Args;
use crate::context::{Context, Exit};
use crate::output::{Encoder, Piece};
use crate::question::{Origin, Question, Subject};
use dokulab_api::Solver;
use dokulab_engine::Status;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    args.ask(Minimise, context)
}

struct Minimise(Encoder);

impl Question for Minimise {
    fn ask<P: Subject>(
        &mut self,
        solver: &mut Solver,
        problem: &P,
        origin: &Origin,
        piece: &mut Piece,
    ) {
        let minimal = match solver.minimise(problem) {
            Ok(minimal) => minimal,
            Err(cause) => return self.0.no_result(origin, &cause, piece),
        };
        let (status, note) = match minimal.solutions {
            0 => (
                Status::Unsolvable,
                Some(format!("these {} conflict, and none of them can go", P::PARTS)),
            ),
            1 => (Status::Solved, None),
            _ => (
                Status::Solved,
                Some("there are several solutions, and the result has the same ones".to_owned()),
            ),
        };
        origin.note(status, note.as_deref(), piece);
        self.0.result(origin, status, minimal.problem.either(), piece);
    }
}
