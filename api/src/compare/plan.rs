//! Settles what an experiment runs: defaults first, then a file or an earlier run, then options.

use super::{Compare, load_corpora, suite};
use crate::{Error, Remark};
use dokulab_lab::{Choices, Corpus, Experiment, Manifest, Record, Run, RunFolder, Settings};

/// A comparison whose settings are checked and whose puzzles are loaded.
#[derive(Debug)]
pub struct Plan {
    experiment: Experiment,
    settings: Settings,
    corpora: Vec<Corpus>,
}

impl Plan {
    /// The settings that were arrived at.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The puzzles.
    pub fn corpora(&self) -> &[Corpus] {
        &self.corpora
    }

    /// Makes the rows that `folder` lacks, until there are none or `stop` says so, and then holds
    /// the answers against each other. `progress` sees each new row.
    pub fn measure(
        &self,
        mut folder: RunFolder,
        stop: &(dyn Fn() -> bool + Sync),
        progress: &(dyn Fn(&[Record]) + Sync),
    ) -> Result<Run, Error> {
        self.experiment.run(&self.corpora, &mut folder, stop, progress)?;
        Ok(folder.finish()?)
    }

    pub(super) fn new(job: &Compare, remark: &mut dyn FnMut(Remark)) -> Result<Plan, Error> {
        let Compare { choices: options, reading, registry, .. } = job;
        let basis = job.basis.as_deref();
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
                let cause =
                    "the experiment file names no corpora; add corpora = [\"order-3\"] or such";
                return Err(Error::Refused(cause.to_owned()));
            }
            None if sources.is_empty() => job.suite.settings(),
            None => Settings::default(),
        };
        let recorded_seed = settings.corpus_seed;
        file.apply(&mut settings)?;
        options.apply(&mut settings)?;
        if recorded.is_some() && options.corpora.is_empty() && options.sample.is_none() {
            settings.corpus_seed = recorded_seed;
        }
        let has_usual_contenders = settings.strategies.is_empty();
        if has_usual_contenders {
            settings.strategies = suite::contenders(registry, settings.limit, &[]);
        }
        let was_shuffled = settings.shuffle;
        if job.only_puzzle.is_some() {
            settings.seeds.truncate(1);
            settings.shuffle = false;
            settings.spare = false;
        }
        // The settings are checked before the corpora, which may take long to read.
        Experiment::new(settings.clone(), registry)?;
        let corpora = match sources.is_empty() {
            true => job.suite.corpora(&settings),
            false => load_corpora(sources, reading, settings.corpus_seed, settings.sample, remark)?,
        };
        let corpora = match &job.only_puzzle {
            Some((corpus, id)) => {
                vec![only(corpora, corpus, id, was_shuffled.then_some(settings.seeds[0]))?]
            }
            None => corpora,
        };
        if has_usual_contenders {
            settings.strategies = suite::contenders(registry, settings.limit, &corpora);
        }
        let experiment =
            Experiment::new(settings.clone(), registry)?.with_worker(job.worker.clone());
        Ok(Plan { experiment, settings, corpora })
    }
}

/// A corpus of one puzzle, with the shuffle of a seed already applied.
fn only(corpora: Vec<Corpus>, name: &str, id: &str, shuffle: Option<u64>) -> Result<Corpus, Error> {
    let missing = || {
        Error::Refused(format!(
            "there is no puzzle {id:?} in a corpus {name:?}; runs.csv lists those there are"
        ))
    };
    let mut corpus =
        corpora.into_iter().find(|corpus| *corpus.name == *name).ok_or_else(missing)?;
    let index = corpus.cases.iter().position(|case| *case.id == *id).ok_or_else(missing)?;
    let case = shuffle
        .map_or_else(|| corpus.cases[index].clone(), |seed| corpus.shuffled_case(index, seed));
    corpus.cases = vec![case];
    Ok(corpus)
}
