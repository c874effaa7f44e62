//! Finds what a test needs from outside the checkout, and says so if the test must be skipped.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file or folder of the public data under `../shared/data`. A test may do without it, in CI too.
pub fn shared_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data").join(name);
    path.canonicalize().inspect_err(|_| say_skipped(&format!("../shared/data/{name}"))).ok()
}

/// An outside program on the `PATH`. See [`skip`] for when there is none.
pub fn program(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|at| at.join(name)).find(|path| path.is_file());
    if found.is_none() {
        skip(name);
    }
    found
}

/// Says that this test is skipped. Under `.ci/run`, which installs all that is needed, it fails.
pub fn skip(missing: &str) {
    let may_skip = std::env::var_os("DOKULAB_NO_SKIPS").is_none();
    assert!(may_skip, "{missing} is not there; add its package to .ci/packages");
    say_skipped(missing);
}

/// Says that a kernel cannot be run on this CPU. No package can mend that, so CI goes on.
pub fn lacks_instructions(name: &str) {
    say_skipped(&format!("a CPU that runs {name}"));
}

/// It writes past the test harness, which would swallow `eprintln!`.
fn say_skipped(missing: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let _ = writeln!(io::stderr(), "skipped {test}: {missing} is not there");
}
