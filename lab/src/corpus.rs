//! The puzzles of an experiment, with what is known about them.

use dokulab_engine::{Grid, Puzzle, Rng, verify};
use sha2::{Digest, Sha256};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// What is known of a puzzle's number of solutions before any strategy runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Truth {
    /// Nothing.
    #[default]
    Unknown,
    /// It has a solution.
    Solvable,
    /// It has just this many.
    Count(u64),
}

impl Truth {
    /// What a file's claims amount to. A solution counts only if it solves the puzzle.
    pub fn claimed(puzzle: &Puzzle, count: Option<u64>, solution: Option<&Grid>) -> Truth {
        match (count, solution) {
            (Some(count), _) => Truth::Count(count),
            (None, Some(grid)) if verify(puzzle, grid).is_ok() => Truth::Solvable,
            _ => Truth::Unknown,
        }
    }
}

/// One puzzle of a corpus.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// Unique within the corpus.
    pub id: Arc<str>,
    /// The puzzle as it was given.
    pub puzzle: Puzzle,
    /// The difficulty rank, where known.
    pub rank: Option<u8>,
    /// The percentage of cells that are given.
    pub fill: u8,
    /// The ground truth.
    pub truth: Truth,
}

impl Case {
    /// A puzzle of which nothing more is known.
    pub fn new(id: &str, puzzle: Puzzle) -> Case {
        let cells = puzzle.shape().cell_count();
        let fill = ((puzzle.givens().filled() * 100 + cells / 2) / cells) as u8;
        Case { id: id.into(), puzzle, rank: None, fill, truth: Truth::Unknown }
    }
}

/// A named list of puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Corpus {
    /// The name in every row.
    pub name: Arc<str>,
    /// Where it came from: a path, or `built-in`.
    pub source: String,
    /// The puzzles.
    pub cases: Vec<Case>,
}

impl Corpus {
    /// The name of the trivial puzzles that a board test adds. They earn no FPT score.
    pub const EDGE_CASES: &str = "edge-cases";

    /// A corpus. An id that is used again gets a suffix such as `#2`.
    pub fn new(name: &str, source: &str, mut cases: Vec<Case>) -> Corpus {
        make_unique(cases.iter_mut().map(|case| &mut case.id));
        Corpus { name: one_line(name).into(), source: source.to_owned(), cases }
    }

    /// The built-in corpus of this name, or a seeded sample of it.
    pub fn built_in(name: &str, seed: u64, sample: Option<usize>) -> Option<Corpus> {
        let recipe = dokulab_corpora::find(name)?;
        let case_of = |index| {
            let made = recipe.sample(index, seed);
            let mut case = Case::new(&made.id, made.puzzle);
            case.rank = made.rank;
            case.fill = made.fill.unwrap_or(case.fill);
            case.truth = if made.unique { Truth::Count(1) } else { Truth::Solvable };
            case
        };
        let cases = chosen(recipe.size, sample, seed).into_iter().map(case_of).collect();
        Some(Corpus::new(name, "built-in", cases))
    }

    /// A seeded sample of at most `size` puzzles, in their old order.
    pub fn sampled(mut self, size: Option<usize>, seed: u64) -> Corpus {
        if size.is_some_and(|size| size < self.cases.len()) {
            let kept = chosen(self.cases.len(), size, seed);
            self.cases = kept.into_iter().map(|index| self.cases[index].clone()).collect();
        }
        self
    }

    /// Gives corpora of one name a suffix such as `#2`, so that their rows stay apart.
    pub fn name_apart(corpora: &mut [Corpus]) {
        make_unique(corpora.iter_mut().map(|corpus| &mut corpus.name));
    }

    /// The SHA-256 of the ids and puzzles, in hexadecimal. It does not depend on a file's layout.
    pub fn hash(&self) -> String {
        let mut hasher = Sha256::new();
        for Case { id, puzzle, .. } in &self.cases {
            let shape = puzzle.shape();
            hasher.update(id.as_bytes());
            hasher.update([b'\n', shape.box_height() as u8, shape.box_width() as u8]);
            hasher.update(puzzle.givens().cells());
            for cell in (0..shape.cell_count()).filter(|_| puzzle.has_candidates()) {
                hasher.update(puzzle.allowed(cell).iter().chain([0]).collect::<Vec<u8>>());
            }
        }
        format!("{:x}", hasher.finalize())
    }
}

fn chosen(total: usize, size: Option<usize>, seed: u64) -> Vec<usize> {
    let mut indices = Rng::new(seed).permutation(total);
    indices.truncate(size.unwrap_or(total));
    indices.sort_unstable();
    indices
}

/// Each row of a run is one line, so that a torn row can be told from a whole one.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn make_unique<'a>(names: impl Iterator<Item = &'a mut Arc<str>>) {
    let mut taken: HashSet<Arc<str>> = HashSet::new();
    let mut last_suffix: HashMap<Arc<str>, usize> = HashMap::new();
    for name in names {
        if name.contains(char::is_control) {
            *name = one_line(name).into();
        }
        let stem = name.clone();
        while !taken.insert(name.clone()) {
            let suffix = last_suffix.entry(stem.clone()).or_insert(1);
            *suffix += 1;
            *name = format!("{stem}#{suffix}").into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_made_unique_and_one_line() {
        let case = |id| Case::new(id, "12..34..........".parse().unwrap());
        let corpus = Corpus::new("c", "", ["a", "a#2", "a", "a", "b\n", "b "].map(case).into());
        let ids: Vec<&str> = corpus.cases.iter().map(|case| &*case.id).collect();
        assert_eq!(ids, ["a", "a#2", "a#3", "a#4", "b ", "b #2"]);
        assert_eq!(corpus.cases[0].fill, 25);
    }

    #[test]
    fn a_sample_follows_its_seed() {
        let whole = Corpus::built_in("order-4", 1, None).unwrap();
        let sample = |seed| whole.clone().sampled(Some(5), seed);
        assert_eq!(sample(1), Corpus::built_in("order-4", 1, Some(5)).unwrap());
        assert_eq!(sample(1).cases.len(), 5);
        assert_ne!(sample(1).hash(), sample(2).hash());
    }
}
