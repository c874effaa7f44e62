//! Outside programs for the tests: real ones where they are installed, and scripted stand-ins.

use dokulab_engine::{Budget, Request, Strategy};
use dokulab_strategies::Registry;
use std::io::Write;
use std::process::Command;
use std::time::Duration;

/// Longer than anything takes on a busy machine. No test passes by running into it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Whether a program can be run. If not, says that its test is skipped.
pub fn is_installed(program: &str) -> bool {
    let found =
        Command::new(program).arg("--version").output().is_ok_and(|run| run.status.success());
    if !found {
        say_skipped(program);
    }
    found
}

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

/// Unlike `eprintln!`, this is not captured by the test harness.
pub fn say_skipped(missing: &str) {
    let _ = writeln!(std::io::stderr(), "skipped: {missing} is not there");
}
