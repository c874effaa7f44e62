//! Counts the models of a formula with varisat.

use super::cnf::Cnf;
use super::conflicts::ConflictCounter;
use crate::tally::Tally;
use crate::{cnf_settings, memory};
use dokulab_encoders::cnf::Size;
use dokulab_engine::{Answer, Counters, Meter, Problem, Request, Status};
use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Instant;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

/// Looks for solutions up to the limit. Encoding the puzzle began at `started`.
pub fn count<P: Problem>(
    formula: &mut impl Cnf<P>,
    problem: &P,
    request: &Request,
    tally: Tally<P::Solution>,
    meter: &RefCell<Meter>,
    started: Instant,
) -> Answer<P::Solution> {
    let size = formula.size();
    let claimed =
        memory::claim(bytes_for(size), &request.budget, &meter.borrow(), cnf_settings::SMALLER);
    let _claim = match claimed {
        Ok(claim) => claim,
        Err(refusal) => {
            return refusal.with_counters(Counters::new(
                &["variables", "clauses"],
                [size.variables, size.clauses],
            ));
        }
    };
    let mut conflicts = ConflictCounter::default();
    let mut sink = Metered::new(meter, size, &mut conflicts);
    let mut solver = Solver::new();
    // Only this format survives adding clauses between solves.
    solver.write_proof(&mut sink, ProofFormat::Varisat);
    let loaded = load(&mut solver, formula, size, meter);
    let encode_time = started.elapsed();
    let mut answer = match loaded {
        true => enumerate(&mut solver, formula, problem, tally),
        false => tally.answer(false),
    };
    drop(solver);
    if sink.lacks_memory && answer.status == Status::Timeout {
        answer.status = Status::Memory;
        answer.note = Some("the learnt clauses filled the memory".into());
    }
    answer.encode_time = Some(encode_time);
    let values = [size.variables, size.clauses, conflicts.finish()];
    answer.with_counters(Counters::new(&["variables", "clauses", "conflicts"], values))
}

/// Varisat's memory once loaded. On 36x36 grids this is 1 to 1.5 times its peak, by encoding.
fn bytes_for(size: Size) -> u64 {
    300 * size.variables + 8 * size.clauses + 6 * size.literals
}

/// Says whether the whole formula went in before the budget ran out.
pub fn load<P: Problem>(
    solver: &mut Solver,
    formula: &impl Cnf<P>,
    size: Size,
    meter: &RefCell<Meter>,
) -> bool {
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

fn enumerate<P: Problem>(
    solver: &mut Solver,
    formula: &mut impl Cnf<P>,
    problem: &P,
    mut tally: Tally<P::Solution>,
) -> Answer<P::Solution> {
    loop {
        let model = match solver.solve() {
            Ok(true) => solver.model().unwrap_or_default(),
            Ok(false) => return tally.answer(true),
            Err(_) => return tally.answer(false),
        };
        let mut is_true =
            vec![false; model.iter().map(|literal| literal.index() + 2).max().unwrap_or(0)];
        model.iter().for_each(|literal| is_true[literal.index() + 1] = literal.is_positive());
        let solution = formula.decode(|variable| is_true.get(variable as usize) == Some(&true));
        // Callers see only the first solution, but the count rests on them all.
        if let Err(violation) = problem.check(&solution) {
            return Answer::without_verdict(Status::Wrong)
                .with_note(format!("the model is no solution: {violation}"));
        }
        if !tally.record(|| solution.clone()) {
            return tally.answer(true);
        }
        add_clause(solver, formula.exclude(&solution), &mut Vec::new());
    }
}

/// A proof sink that fails once the budget or the memory is spent, which is the only way to stop
/// varisat. A unit of work is 16 bytes of proof.
pub struct Metered<'a, W> {
    meter: &'a RefCell<Meter>,
    out: W,
    solver_bytes: u64,
    unchecked_bytes: usize,
    lacks_memory: bool,
}

impl<'a, W> Metered<'a, W> {
    const BYTES_BETWEEN_MEMORY_CHECKS: usize = 2 << 20;

    pub fn new(meter: &'a RefCell<Meter>, size: Size, out: W) -> Self {
        Metered {
            meter,
            out,
            solver_bytes: bytes_for(size),
            unchecked_bytes: 0,
            lacks_memory: false,
        }
    }
}

impl<W: Write> Write for Metered<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unchecked_bytes += bytes.len();
        if self.unchecked_bytes > Self::BYTES_BETWEEN_MEMORY_CHECKS {
            self.unchecked_bytes = 0;
            self.lacks_memory |= memory::is_nearly_gone(self.solver_bytes);
        }
        let mut meter = self.meter.borrow_mut();
        if self.lacks_memory
            || !meter.spend(bytes.len().div_ceil(16) as u64)
            || meter.is_exhausted()
        {
            return Err(io::Error::other("the budget is spent"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
