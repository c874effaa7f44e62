//! `dokulab report`

use crate::context::{Context, Exit};
use crate::experiment::show;
use crate::output::one_of;
use anyhow::{Context as _, bail};
use dokulab_engine::write_atomically;
use dokulab_lab::{Run, RunFolder};
use dokulab_reports::comparison::{
    ComparisonReport, GroupedSummary, Grouping, Pictures, ReportOptions,
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Run folders: one, or several to merge
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// The folder to write, new or empty [default: the run's own, if there is just one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The strategy that speed-ups refer to; the folder keeps it [default: the one kept, or the first]
    #[arg(long, value_name = "STRATEGY")]
    baseline: Option<String>,

    /// Show what got faster or slower since the run in this folder
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,

    /// How much two runs of the same code may differ on this machine [default: 10]
    #[arg(long, value_name = "PERCENT", requires = "against")]
    noise: Option<u16>,

    /// Only print the summary in this form, or under --against the changes. Without --out, nothing is written
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,

    /// Gather the runs by some of order, fill and rank, in place of by corpus; writes groups.csv
    #[arg(long, value_name = "PROPERTIES", value_delimiter = ',', value_parser = one_of(Grouping::NAMES), conflicts_with = "against")]
    by: Vec<Grouping>,

    /// Exit with 1 if a shard or a row is missing
    #[arg(long)]
    require_complete: bool,

    /// Write the tables, but leave the plots as they are
    #[arg(long)]
    no_plots: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Text,
    Markdown,
    Latex,
    Csv,
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<Exit> {
    let out = match (&args.folders[..], &args.out) {
        (_, Some(out)) => Some(out),
        (_, None) if args.to.is_some() => None,
        ([only], None) => Some(only),
        (_, None) => bail!("name a folder for the merged run with --out, or only print with --to"),
    };
    let run = Run::merge(&args.folders)?;
    let old = args.against.as_deref().map(Run::read).transpose()?;
    let mut baseline = args.baseline.clone();
    for folder in args.out.iter().chain(&args.folders) {
        if baseline.is_none() {
            baseline = RunFolder::kept_baseline(folder)?;
        }
    }
    let mut options = ReportOptions::default();
    options.baseline = baseline.as_deref();
    options.against = old.as_ref();
    options.noise =
        args.noise.map_or(options.noise, |percent| (100.0 + f64::from(percent)) / 100.0);
    let report = ComparisonReport::new(&run, &options)?;
    let groups = (!args.by.is_empty()).then(|| report.grouped_by(&args.by));

    if let Some(out) = out {
        if !matches!(&args.folders[..], [only] if is_same_folder(only, out)) {
            run.save_merged(&args.folders, out)?;
        }
        let pictures = if args.no_plots { Pictures::None } else { Pictures::All };
        report.write(out, pictures).context("cannot write the report; choose another folder with --out, or only print with --to text")?;
        if let Some(strategy) = report.baseline().filter(|_| baseline.is_some()) {
            RunFolder::keep_baseline(out, strategy)?;
        }
        if let Some(groups) = &groups {
            let path = out.join("groups.csv");
            write_atomically(&path, |out| groups.write_csv(out))
                .with_context(|| path.display().to_string())?;
        }
    }
    show(
        &printed(&report, groups.as_ref(), args.to.unwrap_or(Form::Text))?,
        &report,
        out.map(PathBuf::as_path),
    )?;
    let has_failed = report.has_wrong_answers() || (args.require_complete && !report.is_complete());
    Ok(if has_failed { Exit::Failure } else { Exit::Success })
}

fn printed(
    report: &ComparisonReport,
    groups: Option<&GroupedSummary>,
    form: Form,
) -> anyhow::Result<String> {
    let mut csv = Vec::new();
    Ok(match (form, groups) {
        (Form::Text, None) => report.to_text(),
        (Form::Text, Some(groups)) => groups.table().to_text(),
        (Form::Markdown, None) => {
            report.changes().unwrap_or_else(|| report.summary()).to_markdown()
        }
        (Form::Markdown, Some(groups)) => groups.table().to_markdown(),
        (Form::Latex, None) => {
            report.changes().unwrap_or_else(|| report.summary_for_paper()).to_latex()
        }
        (Form::Latex, Some(groups)) => groups.table_for_paper().to_latex(),
        (Form::Csv, _) => {
            match groups {
                Some(groups) => groups.write_csv(&mut csv)?,
                None => report.write_csv(&mut csv)?,
            }
            String::from_utf8(csv)?
        }
    })
}

fn is_same_folder(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|it| it == first))
}
