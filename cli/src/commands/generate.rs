//! `dokulab generate`

use crate::context::{Context, Exit};
use crate::input::{boxes, print_remark, print_remarks};
use crate::output::{Output, one_of};
use crate::{difficulty, units};
use dokulab_corpora::{Generator, Pattern, Requirements};
use dokulab_difficulty::Rank;
use dokulab_engine::Shape;
use dokulab_techniques::{Er, Technique};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// The boxes: an order from 2 to 15, or rows by columns such as 2x3
    #[arg(long, value_name = "N", value_parser = boxes, default_value = "3")]
    order: Shape,

    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1)]
    count: u64,

    /// The rank, from 1 (very easy) to 5
    #[arg(long, value_name = "R")]
    rank: Option<Rank>,

    /// The Sudoku Explainer rating: one such as 4.2, or a range such as 4.2-6.5, 7.0- or ..2.3
    #[arg(long, value_name = "RANGE", value_parser = ratings)]
    er: Option<RangeInclusive<Er>>,

    /// A technique that the solve must use, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The symmetry of the givens
    #[arg(long, value_name = "NAME", value_parser = one_of(Pattern::NAMES), default_value = "none")]
    symmetry: Pattern,

    /// Leave no given that the puzzle could do without
    #[arg(long)]
    minimal: bool,

    /// Keep this share of a random grid instead. Such a puzzle may have many solutions
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    #[arg(conflicts_with_all = ["rank", "er", "technique", "symmetry", "minimal", "model"])]
    fill: Option<f64>,

    /// Make none of the puzzles in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// A model that `dokulab calibrate` wrote, for --rank [default: the built-in one]
    #[arg(long, value_name = "FILE", requires = "rank")]
    model: Option<PathBuf>,

    /// Give up when the next puzzle takes longer than this
    #[arg(long, value_name = "TIME", value_parser = units::duration, default_value = "30s")]
    timeout: Duration,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let mut requirements = Requirements::new(args.order);
    requirements.rank = args.rank;
    requirements.er = args.er;
    requirements.technique = args.technique;
    requirements.symmetry = args.symmetry;
    requirements.minimal = args.minimal;
    requirements.fill = args.fill;
    requirements.model = difficulty::model(args.model.as_deref())?;
    let mut writer = args.output.writer()?;
    let mut generator = Generator::start(requirements, context.seed(), context.threads_or_all())?;
    for file in args.exclude {
        for record in dokulab_api::Input::files([file]).records(print_remark)? {
            generator.exclude(&record?.puzzle);
        }
    }
    for made in 0..args.count {
        match generator.next_within(args.timeout) {
            Ok(puzzle) => writer.write(&(made + 1).to_string(), &puzzle)?,
            Err(cause) => {
                print_remarks(&format!(
                    "made {made} of {}: {cause}; ask for less, or raise the time limit with --timeout\n",
                    args.count
                ));
                return writer.finish().map(|_| Exit::Failure);
            }
        }
    }
    drop(generator);
    writer.finish()
}

fn ratings(text: &str) -> Result<RangeInclusive<Er>, String> {
    let ends = ["..=", "..", "-", ":"].into_iter().find_map(|mark| text.split_once(mark));
    let (least, most) = ends.unwrap_or((text, text));
    let parse = |end: &str, open: u8| match end.trim() {
        "" if ends.is_some() => Ok(Er::from_tenths(open)),
        end => end.parse(),
    };
    let range = parse(least, 0)?..=parse(most, u8::MAX)?;
    if range.is_empty() { Err("give the lower rating first".to_owned()) } else { Ok(range) }
}

fn percentage(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..=100.0).contains(it));
    number.map(|it: f64| it / 100.0).ok_or_else(|| "give a percentage from 0 to 100".to_owned())
}
