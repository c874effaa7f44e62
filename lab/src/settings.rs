//! Everything but the puzzles that decides what an experiment measures.

use crate::Error;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

const MOST_JOBS: usize = 1024;

/// Whether puzzles are timed one by one or in batches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Timing {
    /// In batches if every strategy gains by them and the grids are 9x9 or smaller. So all
    /// contenders on a corpus are timed alike.
    #[default]
    Auto,
    /// One puzzle a call.
    Latency,
    /// Many puzzles a call.
    Batch,
}

impl FromStr for Timing {
    type Err = String;

    fn from_str(word: &str) -> Result<Timing, String> {
        serde_json::from_value(word.into()).map_err(|_| "choose auto, latency or batch".to_owned())
    }
}

/// The contenders, limits and seeds of an experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The strategies with their settings, as given to `-s`.
    pub strategies: Vec<String>,
    /// Each puzzle is run once for each of these.
    pub seeds: Vec<u64>,
    /// The seed that made the built-in corpora and drew the samples.
    pub corpus_seed: u64,
    /// The most puzzles taken from a corpus.
    pub sample: Option<usize>,
    /// A search stops at this many solutions.
    pub limit: u64,
    /// The wall time for each run.
    #[serde(with = "humantime_serde")]
    pub timeout: Duration,
    /// The CPU time for each run, over all threads and child processes.
    #[serde(default, with = "humantime_serde")]
    pub cpu_time: Option<Duration>,
    /// The strategy's own units of work for each run.
    pub work: Option<u64>,
    /// Resident bytes for a worker and its children.
    pub memory: Option<u64>,
    /// The threads that one puzzle may use.
    pub threads: usize,
    /// The runs that go on at the same time.
    pub jobs: usize,
    /// Latency or throughput.
    pub timing: Timing,
    /// Whether each seed shows the puzzles through another symmetry.
    pub shuffle: bool,
    /// Whether a new worker first solves a few puzzles of its own.
    pub warm_up: bool,
    /// Whether a strategy that failed a whole graded corpus is spared the harder ones.
    #[serde(default)]
    pub spare: bool,
}

impl Default for Settings {
    /// No strategy yet; one solution within 10 s and 4 GiB, on one thread, with seed 0.
    fn default() -> Settings {
        Settings {
            strategies: Vec::new(),
            seeds: vec![0],
            corpus_seed: 0,
            sample: None,
            limit: 1,
            timeout: Duration::from_secs(10),
            cpu_time: None,
            work: None,
            memory: Some(4 << 30),
            threads: 1,
            jobs: 1,
            timing: Timing::Auto,
            shuffle: true,
            warm_up: true,
            spare: false,
        }
    }
}

impl Settings {
    /// The time limit that binds first on one thread: on wall time or on CPU time.
    pub fn time_limit(&self) -> Duration {
        self.cpu_time.map_or(self.timeout, |cpu_time| cpu_time.min(self.timeout))
    }

    /// Refuses settings under which rows could not be made or told apart.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let fault = if self.strategies.is_empty() || self.seeds.is_empty() {
            "an experiment needs a strategy and a seed".to_owned()
        } else if let Some(twice) = repeated(&self.strategies) {
            format!("strategy {twice} is given twice; keep one, and repeat runs with --repeat")
        } else if let Some(twice) = repeated(&self.seeds) {
            format!("seed {twice} is given twice; keep one")
        } else if let Some(odd) = self.strategies.iter().find(|s| s.contains(char::is_control)) {
            format!("strategy {odd:?} holds a control character; write it on one line")
        } else if self.jobs > MOST_JOBS {
            format!("at most {MOST_JOBS} jobs can run side by side")
        } else if self.limit == 0
            || self.threads == 0
            || self.jobs == 0
            || self.time_limit().is_zero()
        {
            "limit, threads, jobs and timeout must be above zero".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::Refused(fault))
    }

    /// Each setting that differs, as its name, the value here and the value in `other`.
    pub fn differences(&self, other: &Settings) -> Vec<[String; 3]> {
        let [ours, theirs] = [self, other].map(|it| serde_json::to_value(it).unwrap_or_default());
        let shown = |value: &serde_json::Value| match value {
            serde_json::Value::Null => "not set".to_owned(),
            serde_json::Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let all = ours.as_object().into_iter().flatten();
        all.filter(|(name, value)| **value != theirs[name])
            .map(|(name, value)| [name.clone(), shown(value), shown(&theirs[name])])
            .collect()
    }
}

fn repeated<T: Eq + Hash>(items: &[T]) -> Option<&T> {
    let mut seen = HashSet::new();
    items.iter().find(|item| !seen.insert(*item))
}

/// One of several parts of an experiment, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    const MOST: usize = 100_000;

    /// Every shard of the same split.
    pub fn siblings(self) -> impl Iterator<Item = Shard> {
        (1..=self.count).map(move |index| Shard { index, ..self })
    }

    /// The number of shards.
    pub fn count(self) -> usize {
        self.count
    }

    /// Whether it runs a puzzle (numbered across all corpora) on a repeat. All strategies meet a
    /// puzzle in one shard, so a slower machine slows them alike.
    pub(crate) fn holds(self, puzzle: usize, repeat: usize) -> bool {
        (puzzle + repeat) % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parsed = text.split_once('/').and_then(|(index, count)| {
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        parsed.filter(|it| (1..=it.count).contains(&it.index) && it.count <= Self::MOST).ok_or_else(
            || format!("write I/N, with I from 1 to N and N up to {}, such as 2/8", Self::MOST),
        )
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
