//! `dokulab convert`

use crate::context::{Context, News};
use crate::input::Input;
use crate::output::{Encoder, Output, Piece};
use crate::stream;
use dokulab_encoders::text::Batch;

#[derive(clap::Args)]
#[command(mut_arg("to", |to| to.required(true)))]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<News> {
    stream::each_batch(&args.input, context.threads_or_all(), args.output.writer()?, || {
        let (mut encoder, mut id) = (Encoder::new(args.output.to), String::new());
        Ok(move |batch: &Batch, piece: &mut Piece| {
            let needs_ids = encoder.layout(batch.layout()).is_none();
            for (index, puzzle) in batch.puzzles().iter().enumerate() {
                if needs_ids {
                    batch.id_into(index, &mut id);
                }
                encoder.puzzle(&id, puzzle, batch.layout(), piece);
            }
            Ok(News::Good)
        })
    })
}
