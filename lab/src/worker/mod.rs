//! Worker processes. Each is this same binary, started again to serve one strategy.
//!
//! A worker leads a session of its own, so all that its strategy starts can be measured and ended
//! with it. Either side ends that family when it sees the other go, however that came about.

mod family;
mod gauge;
mod handle;
mod last_words;
mod os;
mod serve;
mod wire;

pub(crate) use handle::{Failure, Halt, Worker};
pub use serve::serve_as_worker;
pub(crate) use wire::{Call, Job};
