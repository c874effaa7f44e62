//! Experiments: worker processes under hard limits, judged rows, and the folders that keep them.
//!
//! [`Experiment`] runs strategies in workers. A program that times them in its own way can still
//! have the answers judged and stored, and so get every report:
//!
//! ```
//! use dokulab_engine::{Request, Status};
//! use dokulab_lab::{Corpus, Manifest, Record, Run, RunFolder, Settings};
//!
//! let corpora = [Corpus::built_in("order-4", 0, Some(1)).expect("it is built in")];
//! let case = &corpora[0].cases[0];
//! let place = tempfile::tempdir()?;
//! let manifest = Manifest::new(Settings::default(), &corpora, None);
//! let mut folder = RunFolder::create(place.path(), manifest, &corpora)?;
//!
//! let mut dlx = dokulab_strategies::Registry::standard().build("dlx")?;
//! let began = std::time::Instant::now();
//! let answer = dlx.solve(&case.puzzle, &Request::new(1));
//! let mut row = Record::new(&corpora[0], case, "dlx", 0, began.elapsed());
//! row.judge(answer, &case.puzzle, case.truth, 1);
//! folder.append(vec![row])?;
//!
//! assert_eq!(Run::read(place.path())?.records[0].status, Status::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "serial")]
pub mod board_test;
mod corpus;
mod cross_check;
mod error;
mod experiment;
mod folder;
mod record;
mod sampling;
mod settings;
mod worker;

pub use corpus::{Case, Corpus, Kind, Truth};
pub use error::Error;
pub use experiment::{Choices, Experiment, parse_limit, parse_memory};
pub use folder::{
    CorpusEntry, HashedFile, Machine, Manifest, ProgramEntry, Run, RunFolder, csv_text,
};
pub use record::{Record, WALL_CLOCK, t_max};
pub use sampling::sample_indices;
pub use settings::{Settings, Shard, Timing};
pub use worker::{WorkerProgram, serve_as_worker};
