//! Counts varisat's conflicts from its proof, since it keeps its statistics to itself.
//! Its decisions leave no trace there, so those stay unknown.

use std::io::{self, Write};
use varisat_internal_proof::binary_format::Parser;
use varisat_internal_proof::{DeleteClauseProof, ProofStep};

#[derive(Default)]
pub struct ConflictCounter {
    parser: Parser,
    /// The start of a step whose end has not come yet, and what has come since.
    unread: Vec<u8>,
    /// Reading waits for this many bytes, so that a long step is not begun again and again.
    wanted: usize,
    derived: u64,
    simplified: u64,
}

impl ConflictCounter {
    fn read(&mut self) {
        let mut rest = &self.unread[..];
        let mut left = rest.len();
        while let Ok(step) = self.parser.parse_step(&mut rest) {
            match step {
                ProofStep::AtClause { .. } => self.derived += 1,
                ProofStep::DeleteClause { proof: DeleteClauseProof::Simplified, .. } => {
                    self.simplified += 1
                }
                _ => {}
            }
            left = rest.len();
        }
        self.unread.drain(..self.unread.len() - left);
        self.wanted = (2 * left).max(1 << 15);
    }

    /// Each conflict derives a clause. So does each simplification, which also deletes the old one.
    pub fn finish(mut self) -> u64 {
        self.read();
        self.derived.saturating_sub(self.simplified)
    }
}

impl Write for ConflictCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unread.extend_from_slice(bytes);
        if self.unread.len() >= self.wanted {
            self.read();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
