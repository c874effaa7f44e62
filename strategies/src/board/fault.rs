//! What can go wrong in an exchange, and the judging of a whole reply.

use dokulab_encoders::frame;
use dokulab_engine::{Answer, Grid, Puzzle, Status, verify};
use std::io;

/// Why an exchange gave no solution. Its text opens with its [`Fault::name`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// No reply began in time.
    #[error("no reply: {0}")]
    NoReply(String),
    /// The reply stopped before its last cell.
    #[error("short frame: {0}")]
    ShortFrame(String),
    /// The reply is for a grid of another side.
    #[error("wrong size: {0}")]
    WrongSize(String),
    /// The checksum does not fit the cells.
    #[error("bad checksum: {0}")]
    BadChecksum(String),
    /// The reply differs from the puzzle in a given.
    #[error("changed given: {0}")]
    ChangedGiven(String),
    /// The reply keeps the givens, and is no solution.
    #[error("broken rule: {0}")]
    BrokenRule(String),
    /// The board still owes an earlier reply, so the puzzle was not sent.
    #[error("not recovered: {0}")]
    NotRecovered(String),
    /// The port or the simulation could not be opened, or failed.
    #[error("no link: {0}")]
    NoLink(String),
}

impl Fault {
    /// The kind of fault, in two words.
    pub fn name(&self) -> &'static str {
        match self {
            Fault::NoReply(_) => "no reply",
            Fault::ShortFrame(_) => "short frame",
            Fault::WrongSize(_) => "wrong size",
            Fault::BadChecksum(_) => "bad checksum",
            Fault::ChangedGiven(_) => "changed given",
            Fault::BrokenRule(_) => "broken rule",
            Fault::NotRecovered(_) => "not recovered",
            Fault::NoLink(_) => "no link",
        }
    }

    pub(super) fn from_io(error: io::Error) -> Fault {
        Fault::NoLink(format!("the port failed ({error}); check the cable and the board's power"))
    }
}

impl From<Fault> for Answer {
    fn from(fault: Fault) -> Answer {
        let status = match fault {
            Fault::NoReply(_) => Status::Timeout,
            Fault::ChangedGiven(_) | Fault::BrokenRule(_) => Status::Wrong,
            _ => Status::Error,
        };
        Answer::undecided(status).with_note(fault.to_string())
    }
}

/// Judges a reply that has all its cells.
pub(super) fn judge(puzzle: &Puzzle, claimed: u8, cells: &[u8]) -> Result<Answer, Fault> {
    let shape = puzzle.shape();
    let givens = puzzle.givens().cells();
    let actual = frame::checksum(shape.side(), cells);
    if claimed != actual {
        return Err(Fault::BadChecksum(format!(
            "the reply says {claimed:02X}, and its cells sum to {actual:02X}"
        )));
    }
    if let Some(cell) = (0..cells.len()).find(|&cell| ![0, cells[cell]].contains(&givens[cell])) {
        let name = shape.cell_name(cell);
        let given = givens[cell];
        let digit = cells[cell];
        return Err(Fault::ChangedGiven(format!("{name} was {given} and came back as {digit}")));
    }
    let grid = Grid::new(shape, cells).map_err(|cause| Fault::BrokenRule(cause.to_string()))?;
    match verify(puzzle, &grid) {
        Ok(()) => Ok(Answer::found(grid)),
        // The protocol has no word for "no solution", so this proves nothing.
        Err(_) if cells == givens => {
            Ok(Answer::undecided(Status::Stuck).with_note("the board sent the puzzle back"))
        }
        Err(violation) => Err(Fault::BrokenRule(violation.to_string())),
    }
}
