//! Proofs are checked by reverse unit propagation, with no code from the solver.

use dokulab_encoders::text::parse_cover;
use dokulab_engine::{Puzzle, Request};
use dokulab_strategies::Registry;
use std::collections::HashSet;

type Clauses = Vec<Vec<i32>>;

/// Singles leave this unique puzzle open, so its proof needs learnt clauses.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The added clauses. Skipping deletions is sound for this check.
fn clauses(text: &str) -> Clauses {
    let lines = text.lines().filter(|line| !line.starts_with(['c', 'p', 'd']));
    lines
        .map(|line| {
            line.split_whitespace().map(|n| n.parse().unwrap()).filter(|&n| n != 0).collect()
        })
        .collect()
}

fn follows(known: &Clauses, lemma: &[i32]) -> bool {
    let mut assumed: HashSet<i32> = lemma.iter().map(|literal| -literal).collect();
    loop {
        let before = assumed.len();
        for clause in known {
            let mut open = clause.iter().filter(|&&literal| !assumed.contains(&-literal));
            match (open.next(), open.next()) {
                (None, _) => return true,
                (Some(&unit), None) => assumed.insert(unit),
                _ => false,
            };
        }
        if assumed.len() == before {
            return false;
        }
    }
}

fn refutes(formula: &Clauses, proof: &[Vec<i32>]) -> bool {
    let mut known = formula.clone();
    for lemma in proof {
        if !follows(&known, lemma) {
            return false;
        }
        known.push(lemma.clone());
    }
    proof.last().is_some_and(Vec::is_empty)
}

fn prove(puzzle: &str, solutions: u64) -> Option<(Clauses, Clauses)> {
    let folder = tempfile::tempdir().unwrap();
    let mut sat =
        Registry::standard().build(&format!("sat:proof={}", folder.path().display())).unwrap();
    assert_eq!(
        sat.solve(&puzzle.parse::<Puzzle>().unwrap(), &Request::new(2)).count(2),
        Some(solutions)
    );
    let file = folder.path().read_dir().unwrap().next()?.unwrap().path();
    let read =
        |extension| clauses(&std::fs::read_to_string(file.with_extension(extension)).unwrap());
    Some((read("cnf"), read("drat")))
}

#[test]
fn a_proof_of_uniqueness_is_accepted_and_a_damaged_one_is_not() {
    let (formula, proof) = prove(HARD, 1).unwrap();
    assert!(refutes(&formula, &proof));
    assert!(!refutes(&formula, &proof[proof.len() * 9 / 10..]), "most lemmas cut");
    let flipped: Clauses =
        proof.iter().map(|lemma| lemma.iter().map(|literal| -literal).collect()).collect();
    assert!(!refutes(&formula, &flipped), "signs flipped");
    assert!(
        !refutes(&formula[..formula.len() - 1].to_vec(), &proof),
        "the solution is no longer excluded"
    );
}

#[test]
fn a_proof_of_no_solution_is_accepted() {
    for unsolvable in [HARD.replacen("8.", "82", 1), HARD.replacen("8.", "88", 1)] {
        let (formula, proof) = prove(&unsolvable, 0).unwrap();
        assert!(refutes(&formula, &proof));
    }
}

#[test]
fn nothing_is_proved_of_an_ambiguous_puzzle() {
    assert!(prove(&HARD.replacen('8', ".", 1), 2).is_none());
}

#[test]
fn a_proof_that_a_cover_has_no_solution_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let mut sat =
        Registry::standard().build(&format!("sat:proof={}", folder.path().display())).unwrap();
    let odd =
        parse_cover("odd", "2|a b c d | x\na b x:1\na c x:1\na d x:2\nb c\nc d\nb d\n").unwrap();
    assert_eq!(sat.solve_cover(&odd, &Request::new(1)).count(1), Some(0));
    let file = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let read =
        |extension| clauses(&std::fs::read_to_string(file.with_extension(extension)).unwrap());
    assert!(refutes(&read("cnf"), &read("drat")));
}
