//! CNF, solved by varisat. Further solutions are found by blocking clauses.

mod proof;

use crate::cnf_settings::{self, AT_MOST_ONE, ENCODING, REDUCE};
use crate::tally::Tally;
use crate::{Entry, Setting, Settings, SpecError, memory};
use dokulab_encoders::cnf::{CnfOptions, Formula, Size};
use dokulab_engine::{Abilities, Answer, Counters, Meter, Puzzle, Request, Status, Strategy};
use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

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
        let size = formula.size();
        let counters = Counters::new(&["variables", "clauses"], [size.variables, size.clauses]);
        if let Some(refusal) =
            memory::refusal(bytes_for(size), &request.budget, cnf_settings::SMALLER)
        {
            return refusal.with_counters(counters);
        }
        let mut solver = Solver::new();
        // Only this format survives adding clauses between solves.
        solver.write_proof(Metered { meter: &meter, out: io::sink() }, ProofFormat::Varisat);
        let loaded = load(&mut solver, &formula, size, &meter);
        let encode_time = started.elapsed();

        let mut tally = Tally::new(request.limit);
        let finished = loaded && enumerate(&mut solver, &mut formula, &mut tally);
        let mut answer = tally.answer(finished);
        if let Some(folder) =
            self.proof_folder.as_ref().filter(|_| finished && answer.solutions < request.limit)
        {
            answer = match proof::write(folder, puzzle, &formula, &meter) {
                Ok(path) => answer.with_note(format!("proof in {}", path.display())),
                Err(_) if meter.borrow().is_exhausted() => {
                    Answer::timed_out(answer.solutions, answer.solution)
                }
                Err(cause) => Answer::undecided(Status::Error)
                    .with_note(format!("cannot write the proof in {}: {cause}", folder.display())),
            };
        }
        answer.encode_time = Some(encode_time);
        answer.with_counters(counters)
    }
}

/// Varisat's memory once loaded. On 36x36 grids this is 1 to 1.5 times its peak, by encoding.
fn bytes_for(size: Size) -> u64 {
    300 * size.variables + 8 * size.clauses + 6 * size.literals
}

/// Says whether the whole formula went in before the budget ran out.
fn load(solver: &mut Solver, formula: &Formula, size: Size, meter: &RefCell<Meter>) -> bool {
    let out_of_budget = |step: u64| step.is_multiple_of(1024) && meter.borrow().is_exhausted();
    // Declared in order, the variables keep their numbers in a proof.
    for variable in 0..size.variables {
        if out_of_budget(variable) {
            return false;
        }
        solver.new_var();
    }
    let mut literals = Vec::new();
    let mut added = 0;
    let flow = formula.clauses(|clause| {
        add_clause(solver, clause, &mut literals);
        added += 1;
        if out_of_budget(added) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    flow.is_continue()
}

fn add_clause(solver: &mut Solver, clause: &[i32], literals: &mut Vec<Lit>) {
    literals.clear();
    literals.extend(clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)));
    solver.add_clause(literals);
}

/// Finds solutions up to the tally's limit, and says whether the budget lasted.
fn enumerate(solver: &mut Solver, formula: &mut Formula, tally: &mut Tally) -> bool {
    loop {
        let model = match solver.solve() {
            Ok(true) => solver.model().unwrap_or_default(),
            Ok(false) => return true,
            Err(_) => return false,
        };
        let mut is_true =
            vec![false; model.iter().map(|literal| literal.index() + 2).max().unwrap_or(0)];
        model.iter().for_each(|literal| is_true[literal.index() + 1] = literal.is_positive());
        let solution = formula.decode(|variable| is_true.get(variable as usize) == Some(&true));
        if !tally.record(|| solution.clone()) {
            return true;
        }
        add_clause(solver, formula.exclude(&solution), &mut Vec::new());
    }
}

/// A proof sink that fails once the budget is spent, which is the only way to stop varisat.
/// A unit of work is 16 bytes of proof.
struct Metered<'a, W> {
    meter: &'a RefCell<Meter>,
    out: W,
}

impl<W: Write> Write for Metered<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut meter = self.meter.borrow_mut();
        if !meter.spend(bytes.len().div_ceil(16) as u64) || meter.is_exhausted() {
            return Err(io::Error::other("the budget is spent"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
