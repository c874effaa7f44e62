//! `dokulab solve`

use crate::context::{Context, Exit};
use crate::input::Input;
use crate::output::{Encoder, Output, Piece};
use crate::solving::Solving;
use dokulab_engine::{Answer, Grid, Status};
use dokulab_formats::text::{Batch, Layout};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let mut writer = args.output.writer_with("id,status,solution\n")?;
    let start = || {
        let mut encoder = Encoder::new(args.output.to);
        let mut id = String::new();
        move |batch: &Batch, answers: &[Answer], piece: &mut Piece| {
            if let Some(layout) = encoder.layout(batch.layout()) {
                answers.iter().for_each(|answer| print(answer, &layout, &mut piece.text));
            } else {
                for (index, (puzzle, answer)) in batch.puzzles().iter().zip(answers).enumerate() {
                    batch.id_into(index, &mut id);
                    encoder.solution(&id, puzzle, solution(answer), piece);
                }
            }
            piece.has_failure = answers.iter().any(|answer| answer.status != Status::Solved);
        }
    };
    args.solving.job(1, context).stream(&args.input.to_api(), start, |piece| writer.put(piece))?;
    writer.finish()
}

#[inline]
fn solution(answer: &Answer) -> Result<&Grid, Status> {
    answer.solution.as_ref().filter(|_| answer.status == Status::Solved).ok_or(answer.status)
}

/// A puzzle without a solution gets its status, so that the output still lines up with the input.
#[inline]
fn print(answer: &Answer, layout: &Layout, out: &mut Vec<u8>) {
    if layout.spans_lines() {
        out.push(b'\n');
    }
    match solution(answer) {
        Ok(grid) => layout.write_solution(grid, out),
        Err(status) => out.extend(status.name().bytes().chain([b'\n'])),
    }
}
