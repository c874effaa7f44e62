//! Finds what a test needs from outside the checkout, and says so if the test must be skipped.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file or folder of the public data under `../shared/data`.
pub fn shared_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data").join(name);
    path.canonicalize().inspect_err(|_| skip(&format!("../shared/data/{name}"))).ok()
}

/// An outside program on the `PATH`.
pub fn program(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|at| at.join(name)).find(|path| path.is_file());
    if found.is_none() {
        skip(name);
    }
    found
}

/// Says that this test is skipped. It writes past the test harness, which would swallow `eprintln!`.
pub fn skip(missing: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let _ = writeln!(io::stderr(), "skipped {test}: {missing} is not there");
}
