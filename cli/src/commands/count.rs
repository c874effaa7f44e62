//! `dokulab count`

use crate::context::{Context, Exit};
use crate::input::Input;
use crate::output::{Piece, Writer};
use crate::solving::Solving;
use dokulab_engine::{Answer, Status};
use dokulab_formats::text::Batch;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solving: Solving,

    /// Stop counting a puzzle's solutions at this many
    #[arg(long, value_name = "K", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let mut writer = Writer::of_text("");
    let format =
        |_: &Batch, answers: &[Answer], piece: &mut Piece| print(answers, args.limit, piece);
    let job = args.solving.job(args.limit, context);
    job.stream(&args.input.to_api(), || format, |piece| writer.put(piece))?;
    writer.finish()
}

fn print(answers: &[Answer], limit: u64, piece: &mut Piece) {
    let out = &mut piece.text;
    for answer in answers {
        match answer.count(limit) {
            Some(count @ 0..10) => out.extend_from_slice(&[b'0' + count as u8, b'\n']),
            Some(count) => out.extend(format!("{count}\n").bytes()),
            None => {
                out.extend(format!("{}\n", answer.status).bytes());
                piece.has_failure |= matches!(answer.status, Status::Wrong | Status::Error);
            }
        }
    }
}
