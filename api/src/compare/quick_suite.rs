//! What `compare` runs when it is not told.

use dokulab_lab::{Corpus, Settings};
use dokulab_strategies::Registry;
use std::time::Duration;

/// Large grids are few, since `backtrack` spends the whole time limit on each.
const CORPORA: [(&str, usize); 5] =
    [("order-3", 1000), ("order-4", 10), ("order-5", 4), ("order-6", 3), ("order-8", 2)];

pub fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.timeout = Duration::from_millis(200);
    // The fewest that give an interval for a strategy that solves a corpus in one batch.
    settings.seeds = vec![0, 1, 2];
    settings
}

pub fn corpora(settings: &Settings) -> Vec<Corpus> {
    let corpus = |(name, size): (&str, usize)| {
        Corpus::built_in(
            name,
            settings.corpus_seed,
            Some(settings.sample.unwrap_or(size).min(size)),
        )
    };
    CORPORA.into_iter().filter_map(corpus).collect()
}

/// The usual contenders and those that another crate added, if they can do what `limit` asks.
pub fn strategies(registry: &Registry, limit: u64) -> Vec<String> {
    let is_fit =
        |name: &&str| registry.build(name).is_ok_and(|it| limit == 1 || it.abilities().counts);
    registry.contenders().filter(is_fit).map(str::to_owned).collect()
}
