//! `dokulab solve`

use crate::context::{Context, News};
use crate::input::Input;
use crate::output::{Encoder, Output, Piece};
use crate::stream::{self, Solving};
use dokulab_encoders::text::{Batch, Layout};
use dokulab_engine::{Answer, Grid, Status};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<News> {
    let writer = args.output.writer_with("id,status,solution\n")?;
    stream::each_answer(&args.input, &args.solving, 1, context, writer, || {
        let (mut encoder, mut id) = (Encoder::new(args.output.to), String::new());
        move |batch: &Batch, answers: &[Answer], piece: &mut Piece| {
            if let Some(layout) = encoder.layout(batch.layout()) {
                answers.iter().for_each(|answer| print(answer, &layout, &mut piece.text));
            } else {
                for (index, (puzzle, answer)) in batch.puzzles().iter().zip(answers).enumerate() {
                    batch.id_into(index, &mut id);
                    encoder.solution(&id, puzzle, solution(answer), piece);
                }
            }
            let all_solved = answers.iter().all(|answer| answer.status == Status::Solved);
            if all_solved { News::Good } else { News::Bad }
        }
    })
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
