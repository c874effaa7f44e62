//! CNF, solved by varisat. Further solutions are found by blocking clauses.

mod conflicts;
mod proof;
pub(crate) mod solving;

use crate::cnf_settings::{self, AT_MOST_ONE, ENCODING, REDUCE};
use crate::{Entry, Setting, Settings, SpecError};
use dokulab_encoders::cnf::{CnfOptions, Formula};
use dokulab_engine::{Abilities, Answer, Puzzle, Request, Status, Strategy};
use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Instant;

const PROOF: Setting = Setting::new(
    "proof",
    "",
    "A folder for the CNF and a DRAT proof that there is no further solution",
);

pub(crate) const ENTRY: Entry =
    Entry::new("sat", "CNF, by the varisat crate", &[ENCODING, AT_MOST_ONE, REDUCE, PROOF], build);

fn build(settings: &Settings) -> Result<Box<dyn Strategy>, SpecError> {
    let proof_folder =
        Some(settings.text("proof")).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Ok(Box::new(Sat { options: cnf_settings::options(settings)?, proof_folder }))
}

struct Sat {
    options: CnfOptions,
    proof_folder: Option<PathBuf>,
}

impl Strategy for Sat {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let started = Instant::now();
        let meter = RefCell::new(request.budget.start());
        let mut formula = Formula::new(puzzle, self.options);
        let mut answer = solving::count(&mut formula, puzzle, request, &meter, started);
        let is_exhaustive = answer.status.is_decided() && answer.solutions < request.limit;
        if let Some(folder) = self.proof_folder.as_ref().filter(|_| is_exhaustive) {
            match proof::write(folder, puzzle, &formula, &meter) {
                Ok(path) => return answer.with_note(format!("proof in {}", path.display())),
                Err(_) if meter.borrow().is_exhausted() => answer.status = Status::Timeout,
                Err(cause) => {
                    answer.status = Status::Error;
                    answer.note = Some(
                        format!("cannot write the proof in {}: {cause}", folder.display()).into(),
                    );
                }
            }
            answer.exact = false;
        }
        answer
    }
}
