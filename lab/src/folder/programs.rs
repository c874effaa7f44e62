//! The outside programs that a run measured.

use dokulab_engine::OutsideProgram;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io;
use std::path::Path;

/// What identifies the program behind a strategy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProgramEntry {
    /// The strategy, as it is named in the rows.
    pub strategy: String,
    /// What the program says of its version.
    pub version: Option<String>,
    /// Its executable, and any files among its arguments.
    pub files: Vec<HashedFile>,
}

/// A file as it was when a run used it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HashedFile {
    /// Its name, without the folders.
    pub name: String,
    /// The SHA-256 of its content, in hexadecimal.
    pub sha256: String,
}

impl ProgramEntry {
    /// Hashes the program's files. One that cannot be read is left out.
    pub(crate) fn of(strategy: &str, program: &OutsideProgram) -> ProgramEntry {
        let files = program.files.iter().filter_map(|path| hashed(path)).collect();
        ProgramEntry { strategy: strategy.to_owned(), version: program.version.clone(), files }
    }
}

fn hashed(path: &Path) -> Option<HashedFile> {
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
    let name = path.file_name()?.to_string_lossy().into_owned();
    Some(HashedFile { name, sha256: format!("{:x}", hasher.finalize()) })
}
