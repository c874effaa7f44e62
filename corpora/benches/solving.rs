//! Each strategy, and the verifier, on seeded puzzles of the built-in corpora.

// `criterion_group!` makes a public function without documentation.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dokulab_engine::{Puzzle, Request, Status, verify};
use dokulab_strategies::{Registry, default_strategy};
use std::hint::black_box;

const SEED: u64 = 0;

/// A corpus, how many of its puzzles, the solution limit, and the strategies.
const RACES: [(&str, usize, u64, &[&str]); 3] = [
    ("order-3", 64, 2, &["auto", "propagate", "dlx", "sat"]),
    ("order-4", 8, 1, &["auto", "propagate", "dlx", "sat"]),
    ("order-3", 64, 1, &["human"]),
];

fn puzzles(corpus: &str, count: usize) -> Vec<Puzzle> {
    let corpus = dokulab_corpora::find(corpus).expect("the corpus is built in");
    (0..count).map(|index| corpus.sample(index, SEED).puzzle).collect()
}

fn solving(criterion: &mut Criterion) {
    for (corpus, count, limit, specs) in RACES {
        let puzzles = puzzles(corpus, count);
        let request = Request::new(limit);
        let mut group = criterion.benchmark_group(format!("{corpus}/limit-{limit}"));
        group.throughput(Throughput::Elements(count as u64));
        for &spec in specs {
            let mut strategy = Registry::standard().build(spec).expect("the strategy is built in");
            group.bench_function(spec, |bencher| {
                let mut answers = Vec::new();
                bencher.iter(|| {
                    answers.clear();
                    strategy.solve_batch(black_box(&puzzles), &request, &mut answers);
                });
                for (puzzle, answer) in puzzles.iter().zip(&mut answers) {
                    answer.verify(puzzle);
                    let gave_up = answer.status == Status::Stuck && !strategy.abilities().complete;
                    assert!(answer.status == Status::Solved || gave_up, "{spec}: {answer:?}");
                }
            });
        }
        group.finish();
    }
}

fn verifying(criterion: &mut Criterion) {
    let mut solver = default_strategy();
    for corpus in ["order-3", "order-4"] {
        let puzzle = puzzles(corpus, 1).remove(0);
        let solution = solver.solve(&puzzle, &Request::new(1)).solution.expect("it has a solution");
        criterion.bench_function(&format!("{corpus}/verify"), |bencher| {
            bencher.iter(|| verify(black_box(&puzzle), black_box(&solution)).expect("it is right"));
        });
    }
}

criterion_group!(benches, solving, verifying);
criterion_main!(benches);
