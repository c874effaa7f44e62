//! Experiments: worker processes under hard limits, judged rows, and the folders that keep them.

#[cfg(feature = "serial")]
pub mod board_test;
mod corpus;
mod cross_check;
mod error;
mod folder;
mod record;
mod settings;

pub use corpus::{Case, Corpus, Truth};
pub use error::Error;
pub use folder::{CorpusEntry, Machine, Manifest, Run, RunFolder, csv_text};
pub use record::{Record, WALL_CLOCK, t_max};
pub use settings::{Settings, Shard, Timing};
