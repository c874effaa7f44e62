//! The report on a run: statistics, tables, plots and one page.
//!
//! ```
//! use dokulab_engine::Answer;
//! use dokulab_lab::{Corpus, Manifest, Record, RunFolder, Settings};
//! use dokulab_reports::comparison::{ReportOptions, ComparisonReport};
//!
//! let corpora = [Corpus::built_in("order-3", 0, Some(1)).expect("it is built in")];
//! let case = &corpora[0].cases[0];
//! let folder = tempfile::tempdir()?;
//! let settings = Settings::default();
//! let mut row = Record::new(&corpora[0], case, "mine", 0, settings.timeout);
//! row.judge(Answer::timed_out(0, None), &case.puzzle, case.truth, settings.limit);
//! let manifest = Manifest::new(settings, &corpora, None);
//! let mut stored = RunFolder::create(folder.path(), manifest, &corpora)?;
//! stored.append(vec![row])?;
//!
//! let report = ComparisonReport::new(stored.run(), &ReportOptions::default())?;
//! assert!(report.summary().to_text().contains("0/1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod averages;
mod changes;
mod contest;
mod family;
mod figures;
mod findings;
mod grouping;
mod page;
mod plots;
mod ratio;
mod score;
mod sheets;
mod tables;
mod trials;
mod warnings;

pub use grouping::{GroupedSummary, Grouping};
pub use score::fpt_score;

use crate::Table;
use changes::Changes;
use dokulab_engine::write_atomically;
use dokulab_lab::{Error, Record, Run};
use figures::Section;
use std::io::{self, Write};
use std::path::Path;
use trials::Trials;

/// What a report compares with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReportOptions<'a> {
    /// The strategy that speed-ups refer to, or its label; by default the first.
    pub baseline: Option<&'a str>,
    /// An earlier run, to show what changed since.
    pub against: Option<&'a Run>,
    /// The factor by which two runs of the same code may differ on this machine.
    pub noise: f64,
}

impl Default for ReportOptions<'_> {
    fn default() -> Self {
        ReportOptions { baseline: None, against: None, noise: 1.1 }
    }
}

/// Which pictures to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pictures {
    /// None. Plots that are already there are left as they are.
    None,
    /// SVG alone, which is quick.
    Svg,
    /// SVG, PNG and PDF.
    All,
}

/// The figures of a run, ready to be shown.
pub struct ComparisonReport<'a> {
    run: &'a Run,
    trials: Trials<'a>,
    baseline: usize,
    /// All corpora together if there are several, then each alone.
    sections: Vec<Section<'a>>,
    disagreements: Vec<[&'a Record; 2]>,
    changes: Option<Changes<'a>>,
}

impl<'a> ComparisonReport<'a> {
    /// Works out the figures. Fails if the baseline is not in the run.
    pub fn new(run: &'a Run, options: &ReportOptions<'a>) -> Result<ComparisonReport<'a>, Error> {
        let trials = Trials::of(run);
        let names = || trials.contenders().iter().map(|contender| contender.name);
        let baseline = options.baseline.map_or(Ok(0), |asked| {
            let by_label = || trials.contenders().iter().position(|it| it.label == asked);
            names().position(|name| name == asked).or_else(by_label).ok_or_else(|| {
                let known = names().collect::<Vec<_>>().join(", ");
                Error::Refused(format!("the run has no strategy {asked:?}; choose from {known}"))
            })
        })?;
        Ok(ComparisonReport {
            sections: figures::sections(&trials, baseline),
            disagreements: run.disagreements(),
            changes: options.against.map(|old| Changes::between(old, run, &trials, options.noise)),
            run,
            trials,
            baseline,
        })
    }

    /// The main figures, for each corpus and strategy.
    pub fn summary(&self) -> Table {
        tables::summary(&self.sections)
    }

    /// The same in few enough columns for a paper.
    pub fn summary_for_paper(&self) -> Table {
        tables::for_paper("corpus", &self.sections)
    }

    /// Writes what `changes.csv` holds if there is an earlier run, and otherwise `summary.csv`.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.changes {
            Some(changes) => sheets::changes(changes, out),
            None => self.write_summary_csv(out),
        }
    }

    fn write_summary_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let named = self.sections.iter().map(|section| (vec![section.name.clone()], section));
        sheets::summary(&["corpus"], named, self.baseline, out)
    }

    /// The strategy that speed-ups refer to, unless the run has none.
    pub fn baseline(&self) -> Option<&'a str> {
        self.trials.contenders().get(self.baseline).map(|contender| contender.name)
    }

    /// What got faster or slower, if there is an earlier run to hold this one against.
    pub fn changes(&self) -> Option<Table> {
        self.changes.as_ref().map(Changes::table)
    }

    /// A short text for a terminal, which ends with the findings.
    pub fn to_text(&self) -> String {
        const MOST_SECTIONS: usize = 10;
        let shown = if self.sections.len() > MOST_SECTIONS { 1 } else { self.sections.len() };
        let mut text = tables::brief("corpus", &self.sections[..shown]).to_text();
        if let Some(baseline) = self.trials.contenders().get(self.baseline) {
            text += &format!(
                "\nSpeed-up: over {}, on the runs that both solved, with its 95% interval.\n\
                 Timing: latency is one puzzle alone; batch is throughput, as time per puzzle.\n",
                baseline.label
            );
        }
        text += "\n";
        text.extend(self.findings().iter().map(|finding| format!("{finding}\n")));
        text + &self.changes().map(|table| format!("\n{}", table.to_text())).unwrap_or_default()
    }

    /// Whether an answer was refuted, or two runs disagree on a count.
    pub fn has_wrong_answers(&self) -> bool {
        let is_wrong = |row: &Record| row.status == dokulab_engine::Status::Wrong;
        !self.disagreements.is_empty() || self.run.records.iter().any(is_wrong)
    }

    /// Writes `summary.csv`, `.md` and `.tex`, `plots/` and `report.html` into a folder that
    /// exists, and `changes.csv`, `.md` and `.tex` if there is an earlier run.
    pub fn write(&self, folder: &Path, pictures: Pictures) -> Result<(), Error> {
        let text = |name: &str, text: String| {
            save(&folder.join(name), |out| out.write_all(text.as_bytes()))
        };
        save(&folder.join("summary.csv"), |out| self.write_summary_csv(out))?;
        text("summary.md", self.summary().to_markdown())?;
        text("summary.tex", self.summary_for_paper().to_latex())?;
        if let Some(changes) = &self.changes {
            save(&folder.join("changes.csv"), |out| sheets::changes(changes, out))?;
            text("changes.md", changes.table().to_markdown())?;
            text("changes.tex", changes.table().to_latex())?;
        }
        let gallery = plots::write(self, &folder.join("plots"), pictures)?;
        text("report.html", page::page(self, &gallery, folder))
    }
}

fn save(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    write_atomically(path, fill).map_err(Error::at(path))
}

/// The name under which [`ReportOptions`] was first released.
pub use self::ReportOptions as Options;

/// The name under which [`ComparisonReport`] was first released.
pub use self::ComparisonReport as Report;
