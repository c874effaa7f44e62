//! Holds the answers to one puzzle against each other.

use crate::{Record, Run};
use dokulab_engine::{Request, Status};
use std::collections::HashMap;
use std::sync::Arc;

/// Makes every claim of no solution `wrong` if another run found one. Says whether any was.
pub(crate) fn refute_unsolvable(records: &mut [Record]) -> bool {
    let mut claims: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for (index, row) in records.iter().enumerate() {
        if row.status == Status::Unsolvable {
            claims.entry((&row.corpus, &row.id)).or_default().push(index);
        }
    }
    let mut refuted: Vec<(usize, Arc<str>)> = Vec::new();
    for witness in records.iter().filter(|row| row.has_verified_solution()) {
        if claims.is_empty() {
            break;
        }
        let false_claims = claims.remove(&(&*witness.corpus, &*witness.id)).unwrap_or_default();
        refuted.extend(false_claims.into_iter().map(|index| (index, witness.strategy.clone())));
    }
    for (index, witness) in &refuted {
        records[*index].refute(&format!("it claimed no solution, but {witness} found one"));
    }
    !refuted.is_empty()
}

impl Run {
    /// For each puzzle on whose count two runs disagree: a run that settled the count, and a run
    /// that found more. The rules cannot tell which is right.
    pub fn disagreements(&self) -> Vec<[&Record; 2]> {
        let counts = self.records.iter().filter(|row| row.has_verified_solution());
        let mut lowest: HashMap<(&str, &str), &Record> = HashMap::new();
        let limit = self.manifest.settings.limit;
        let is_less =
            |a: &Record, b: &Record| (a.solutions, &a.large_total) < (b.solutions, &b.large_total);
        // A count at the limit is the highest there can be.
        for row in
            counts.clone().filter(|it| it.exact && (it.solutions < limit || limit == Request::ALL))
        {
            let known = lowest.entry((&row.corpus, &row.id)).or_insert(row);
            if is_less(row, known) {
                *known = row;
            }
        }
        let mut found = Vec::new();
        for row in counts.filter(|row| row.solutions > 1) {
            let key = (&*row.corpus, &*row.id);
            if lowest.get(&key).is_some_and(|low| is_less(low, row)) {
                found.extend(lowest.remove(&key).map(|low| [low, row]));
            }
        }
        found
    }
}
