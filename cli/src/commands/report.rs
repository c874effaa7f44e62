//! `dokulab report`

use crate::context::{Context, Exit};
use crate::experiment::show;
use anyhow::bail;
use dokulab_lab::Run;
use dokulab_reports::Table;
use dokulab_reports::comparison::{ComparisonReport, Pictures, ReportOptions};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Run folders: one, or several to merge
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// The folder to write, new or empty [default: the run's own, if there is just one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The strategy that speed-ups refer to [default: the first]
    #[arg(long, value_name = "STRATEGY")]
    baseline: Option<String>,

    /// Show what got faster or slower since the run in this folder
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,

    /// How much two runs of the same code may differ on this machine [default: 10]
    #[arg(long, value_name = "PERCENT", requires = "against")]
    noise: Option<u16>,

    /// The form of the printed table, which under --against is that of the changes
    #[arg(long, value_name = "FORM", default_value = "text")]
    to: Form,

    /// Write the tables, but draw no plots
    #[arg(long)]
    no_plots: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Text,
    Markdown,
    Latex,
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<Exit> {
    let (out, is_in_place) = match (&args.folders[..], &args.out) {
        ([only], None) => (only, true),
        ([only], Some(out)) if is_same_folder(only, out) => (only, true),
        (_, Some(out)) => (out, false),
        (_, None) => bail!("name a folder for the merged run with --out"),
    };
    let run = Run::merge(&args.folders)?;
    let old = args.against.as_deref().map(Run::read).transpose()?;
    let mut options = ReportOptions::default();
    options.baseline = args.baseline.as_deref();
    options.against = old.as_ref();
    options.noise =
        args.noise.map_or(options.noise, |percent| (100.0 + f64::from(percent)) / 100.0);
    let report = ComparisonReport::new(&run, &options)?;
    if !is_in_place {
        run.save_merged(&args.folders, out)?;
    }
    report.write(out, if args.no_plots { Pictures::None } else { Pictures::All })?;
    let table = || -> Table { report.changes().unwrap_or_else(|| report.summary()) };
    let text = match args.to {
        Form::Text => report.to_text(),
        Form::Markdown => table().to_markdown(),
        Form::Latex => table().to_latex(),
    };
    show(&text, &report, out)?;
    Ok(Exit::Success)
}

fn is_same_folder(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|it| it == first))
}
