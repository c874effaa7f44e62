//! Settles what an experiment runs: defaults first, then a file or an earlier run, then options.

use super::{load_corpora, quick_suite};
use crate::input::Reading;
use dokulab_lab::{Choices, Corpus, Experiment, Manifest, RunFolder, Settings};
use dokulab_strategies::Registry;
use std::path::Path;

/// An experiment that is ready to run.
pub struct Plan {
    pub experiment: Experiment,
    pub settings: Settings,
    pub corpora: Vec<Corpus>,
}

impl Plan {
    /// `basis` is an experiment file or a run folder.
    pub fn new(
        basis: Option<&Path>,
        options: &Choices,
        reading: &Reading,
        registry: &Registry,
    ) -> anyhow::Result<Plan> {
        let recorded = basis.filter(|path| path.is_dir() || RunFolder::exists(path));
        let mut file = Choices::default();
        match (basis, recorded) {
            (_, Some(folder)) => file.corpora = vec![folder.to_owned()],
            (Some(path), None) => file = Choices::read(path)?,
            (None, None) => {}
        }
        let sources = if options.corpora.is_empty() { &file.corpora } else { &options.corpora };
        let mut settings = match recorded {
            Some(folder) => Manifest::read(folder)?.settings,
            None if sources.is_empty() && basis.is_some() => {
                anyhow::bail!(
                    "the experiment file names no corpora; add corpora = [\"order-3\"] or such"
                )
            }
            None if sources.is_empty() => quick_suite::settings(),
            None => Settings::default(),
        };
        let recorded_seed = settings.corpus_seed;
        file.apply(&mut settings)?;
        options.apply(&mut settings)?;
        if recorded.is_some() && options.corpora.is_empty() && options.sample.is_none() {
            settings.corpus_seed = recorded_seed;
        }
        if settings.strategies.is_empty() {
            settings.strategies = quick_suite::strategies(registry, settings.limit);
        }
        // Before the corpora, which may take long to read.
        let experiment = Experiment::new(settings.clone(), registry)?;
        let corpora = match sources.is_empty() {
            true => quick_suite::corpora(&settings),
            false => load_corpora(sources, reading, settings.corpus_seed, settings.sample)?,
        };
        Ok(Plan { experiment, settings, corpora })
    }
}
