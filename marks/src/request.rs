//! What to check, and how.

use crate::Colours;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};
use std::time::Duration;

const MAX_DOCUMENT_BYTES: usize = 16 << 20;

/// The input of [`check`](crate::check).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// A `.replay` file, saved progress, a player state, a `dokulab-state`, or a puzzle alone.
    pub document: String,
    /// The link or payload of the puzzle, for a document that lacks it.
    pub puzzle: Option<String>,
    /// The solution, for a puzzle that embeds none: one character or one word a cell.
    pub solution: Option<String>,
    /// How to check colours. With none, they are not checked.
    pub colours: Option<Colours>,
    /// Takes the puzzle for a classic one whatever its drawings and rules say.
    pub assume_classic: bool,
    /// The player had the app's multi-colour mode off, which replays do not record.
    pub single_colour: bool,
    /// The player state that the app shows now. It is believed over a replay that disagrees.
    pub live_state: Option<String>,
    /// The time allowed for solving a puzzle that embeds no solution.
    pub timeout: Duration,
}

impl Request {
    /// A request to check `document`, leaving colours out.
    pub fn new(document: impl Into<String>) -> Request {
        Request {
            document: document.into(),
            puzzle: None,
            solution: None,
            colours: None,
            assume_classic: false,
            single_colour: false,
            live_state: None,
            timeout: Duration::from_secs(10),
        }
    }
}

/// Reads the text of a document, of at most 16 MiB.
pub fn read_document(source: impl Read) -> io::Result<String> {
    let decoded = DecodeReaderBytesBuilder::new().build(source);
    let text = io::read_to_string(decoded.take(MAX_DOCUMENT_BYTES as u64 + 1))?;
    match text.len() > MAX_DOCUMENT_BYTES {
        true => Err(io::Error::other("it is over 16 MiB, which no replay or state is")),
        false => Ok(text),
    }
}
