//! Sparing a strategy the graded corpora that are harder than one which it failed throughout.

use crate::{Corpus, Record, Run};
use dokulab_corpora::Grade;
use dokulab_engine::Status;
use std::collections::HashSet;

/// The corpora whose failure spares a strategy this one. Everyone runs the easy corpora, and the
/// baseline runs the hard ones, so that each order has figures for all and a measure of its search.
fn easier(corpus: &str, is_baseline: bool) -> Vec<String> {
    match Grade::of_corpus(corpus) {
        None | Some((Grade::Easy, _)) => Vec::new(),
        Some((Grade::Hard, _)) if is_baseline => Vec::new(),
        Some((grade, order)) => {
            vec![Grade::Easy.corpus_name(order), grade.corpus_name(order.saturating_sub(1))]
        }
    }
}

/// Why a contender need not run a corpus, if so: the note of its rows.
pub(super) fn reason(run: &Run, corpus: &Corpus, contender: usize) -> Option<String> {
    let strategy = &run.manifest.settings.strategies[contender];
    let is_built_in =
        |name: &str| run.manifest.corpus(name).filter(|entry| entry.source == "built-in");
    is_built_in(&corpus.name)?;
    easier(&corpus.name, contender == 0).into_iter().find_map(|name| {
        let puzzles = is_built_in(&name)?.puzzles;
        let is_of_it = |row: &&Record| *row.corpus == *name && *row.strategy == **strategy;
        let rows: Vec<&Record> = run.records.iter().filter(is_of_it).collect();
        let tried: HashSet<&str> = rows.iter().map(|row| &*row.id).collect();
        // A strategy that gives up or declines costs little time, so it is not spared.
        let is_costly = |row: &&Record| {
            matches!(row.status, Status::Timeout | Status::Memory | Status::Skipped)
        };
        let has_failed =
            rows.iter().any(is_costly) && rows.iter().all(|row| !row.status.is_decided());
        (tried.len() == puzzles && has_failed).then(|| {
            match rows.iter().find(|row| row.status == Status::Skipped) {
                Some(spared) => spared.note.to_string(),
                None => format!("spared, since it solved none of {name}"),
            }
        })
    })
}
