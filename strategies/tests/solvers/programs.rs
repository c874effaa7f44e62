//! Outside programs for the tests: real ones where they are installed, and scripted stand-ins.

use dokulab_engine::{Budget, Request, Strategy};
use dokulab_strategies::Registry;
use std::time::Duration;

/// Longer than anything takes on a busy machine. No test passes by running into it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The `cmd` setting that runs these words.
pub fn command(words: &[&str]) -> String {
    format!("cmd={}", shlex::try_join(words.iter().copied()).unwrap().replace(',', r"\,"))
}

pub fn build(spec: &str) -> Box<dyn Strategy> {
    Registry::standard().build(spec).unwrap()
}

pub fn patient(limit: u64) -> Request {
    Request::new(limit).with_budget(Budget::of_time(PATIENCE))
}
