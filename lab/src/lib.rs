//! Experiments: worker processes under hard limits, judged rows, and the folders that keep them.

#[cfg(feature = "serial")]
pub mod board_test;
mod corpus;
mod cross_check;
mod error;
mod experiment;
mod folder;
mod record;
mod settings;
mod worker;

pub use corpus::{Case, Corpus, Truth};
pub use error::Error;
pub use experiment::{Choices, Experiment, parse_memory};
pub use folder::{CorpusEntry, Machine, Manifest, Run, RunFolder, csv_text};
pub use record::{Record, WALL_CLOCK, t_max};
pub use settings::{Settings, Shard, Timing};
pub use worker::serve_as_worker;
