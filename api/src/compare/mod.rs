//! Running strategies against each other.

mod corpora;
mod plan;
mod sampling;
mod suite;

pub use corpora::load_corpora;
pub use plan::Plan;
pub use suite::Suite;

use crate::{Error, Reading, Remark};
use dokulab_lab::{Choices, Manifest, Run, RunFolder, WorkerProgram};
use dokulab_reports::comparison::{ComparisonReport, Pictures, ReportOptions};
use dokulab_strategies::Registry;
use std::path::{Path, PathBuf};

/// What `dokulab compare` does. Each strategy runs in a worker process, under hard limits.
///
/// ```no_run
/// use dokulab_api::Compare;
///
/// let run = Compare::new(["order-4"], ["auto", "dlx"]).run("runs/first")?;
/// println!("{} rows; see runs/first/report.html", run.records.len());
/// # Ok::<(), dokulab_api::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compare {
    /// The corpora, strategies and limits. What is left open comes from `basis`, or is the default.
    pub choices: Choices,
    /// An experiment file, or a run folder to repeat.
    pub basis: Option<PathBuf>,
    /// What runs if neither names a corpus.
    pub suite: Suite,
    /// A corpus and an id, to run that one puzzle just as the whole comparison would show it on
    /// its first seed.
    pub only_puzzle: Option<(String, String)>,
    /// How to read the corpora that are files.
    pub reading: Reading,
    /// Where the strategies' names are looked up.
    pub registry: Registry,
    /// The workers' program; by default `dokulab` on the `PATH`. It must know the same strategies.
    pub worker: WorkerProgram,
}

impl Default for Compare {
    /// The quick suite.
    fn default() -> Compare {
        Compare {
            choices: Choices::default(),
            basis: None,
            suite: Suite::default(),
            only_puzzle: None,
            reading: Reading::default(),
            registry: Registry::standard(),
            worker: WorkerProgram::new("dokulab"),
        }
    }
}

impl Compare {
    /// These strategies on these built-in corpora, files or folders. The first is the baseline.
    pub fn new(
        corpora: impl IntoIterator<Item = impl Into<PathBuf>>,
        strategies: impl IntoIterator<Item = impl Into<String>>,
    ) -> Compare {
        let mut job = Compare::default();
        job.choices.corpora = corpora.into_iter().map(Into::into).collect();
        job.choices.strategies = strategies.into_iter().map(Into::into).collect();
        job
    }

    /// Runs the comparison, and writes its rows and its report into a new or empty folder.
    /// Remarks on the input are among the run's warnings.
    pub fn run(&self, out: impl AsRef<Path>) -> Result<Run, Error> {
        let out = out.as_ref();
        let mut remarks = Vec::new();
        let plan = self.plan(&mut |remark| remarks.push(remark.to_string()))?;
        let manifest = Manifest::new(plan.settings().clone(), plan.corpora(), None);
        let folder = RunFolder::create(out, manifest, plan.corpora())?;
        let mut run = plan.measure(folder, &|| false, &|_| {})?;
        run.warnings.extend(remarks);
        ComparisonReport::new(&run, &ReportOptions::default())?.write(out, Pictures::All)?;
        Ok(run)
    }

    /// The first half of [`Compare::run`], for a caller that resumes, shows progress or stops early.
    pub fn plan(&self, remark: &mut dyn FnMut(Remark)) -> Result<Plan, Error> {
        Plan::new(self, remark)
    }
}
