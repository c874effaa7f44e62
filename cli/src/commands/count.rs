//! `dokulab count`

use crate::context::{Context, News};
use crate::input::Input;
use crate::output::{Piece, Writer};
use crate::stream::{self, Solving};
use dokulab_encoders::text::Batch;
use dokulab_engine::{Answer, Status};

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

pub fn run(args: Args, context: &Context) -> anyhow::Result<News> {
    let (limit, writer) = (args.limit, Writer::of_text(""));
    stream::each_answer(&args.input, &args.solving, limit, context, writer, || {
        move |_: &Batch, answers: &[Answer], piece: &mut Piece| {
            let (out, mut news) = (&mut piece.text, News::Good);
            for answer in answers {
                match answer.count(limit) {
                    Some(count @ 0..10) => out.extend_from_slice(&[b'0' + count as u8, b'\n']),
                    Some(count) => out.extend(format!("{count}\n").bytes()),
                    None => {
                        out.extend(format!("{}\n", answer.status).bytes());
                        if matches!(answer.status, Status::Wrong | Status::Error) {
                            news = News::Bad;
                        }
                    }
                }
            }
            news
        }
    })
}
