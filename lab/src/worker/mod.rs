//! Worker processes. Each serves one strategy.
//!
//! A worker leads a session of its own, so all that its strategy starts can be measured and ended
//! with it. Either side ends that tree of processes when it sees the other go, however that came about.

mod cpu_limit;
mod handle;
mod os;
mod output_tail;
mod process_tree;
mod program;
mod serve;
mod suspension;
mod usage;
mod wire;

pub(crate) use handle::{Failure, Halt, Worker};
pub use program::WorkerProgram;
pub use serve::serve_as_worker;
pub(crate) use suspension::Suspensions;
pub(crate) use wire::{Call, Job};
