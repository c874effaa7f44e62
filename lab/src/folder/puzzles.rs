//! `puzzles.csv`: the puzzles of a run, so that the folder alone is enough to repeat it.

use super::sheet::{Field, csv_text, read_rows};
use crate::{Case, Corpus, Error, Manifest, Truth};
use dokulab_engine::{Puzzle, PuzzleText, Shape, write_atomically};
use std::fs::File;
use std::path::Path;

pub(super) const FILE: &str = "puzzles.csv";

const COLUMNS: [&str; 8] =
    ["corpus", "id", "box", "rank", "fill", "known_solutions", "puzzle", "candidates"];

const SOME_SOLUTION: &str = "some";

pub(super) fn write(folder: &Path, corpora: &[Corpus]) -> Result<(), Error> {
    let path = folder.join(FILE);
    write_atomically(&path, |out| {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(COLUMNS)?;
        for corpus in corpora {
            for case in &corpus.cases {
                let truth = match case.truth {
                    Truth::Unknown => String::new(),
                    Truth::Solvable => SOME_SOLUTION.to_owned(),
                    Truth::Count(count) => count.to_string(),
                };
                let text = PuzzleText::of(&case.puzzle);
                writer.write_record([
                    &*csv_text(&corpus.name),
                    &csv_text(&case.id),
                    &text.boxes,
                    &case.rank.map(|rank| rank.to_string()).unwrap_or_default(),
                    &case.fill.to_string(),
                    &truth,
                    &text.givens,
                    &text.candidates,
                ])?;
            }
        }
        writer.flush()
    })
    .map_err(Error::at(&path))
}

/// The corpora of a run, checked against the hashes in its manifest.
pub(super) fn read(folder: &Path, manifest: &Manifest) -> Result<Vec<Corpus>, Error> {
    let path = folder.join(FILE);
    let file = File::open(&path).map_err(Error::at(&path))?;
    let mut corpora: Vec<Corpus> =
        manifest.corpora.iter().map(|it| Corpus::new(&it.name, &it.source, Vec::new())).collect();
    let mut current = 0;
    read_rows(&path, file, COLUMNS, |[corpus, id, shape, rank, fill, truth, givens, marks]| {
        let later = corpora[current..].iter().position(|known| *known.name == *corpus.text());
        current += later.ok_or_else(|| corpus.invalid())?;
        corpora[current].cases.push(Case {
            id: id.text().into(),
            puzzle: puzzle_of(shape.shape()?, givens, marks)?,
            rank: rank.optional()?,
            fill: fill.value()?,
            truth: match truth.text() {
                SOME_SOLUTION => Truth::Solvable,
                _ => truth.optional()?.map_or(Truth::Unknown, Truth::Count),
            },
        });
        Ok(())
    })?;
    match corpora.iter().zip(&manifest.corpora).find(|(read, entry)| read.hash() != entry.sha256) {
        None => Ok(corpora),
        Some((changed, _)) => Err(Error::Refused(format!(
            "{}: corpus {} no longer matches its hash; restore the file, or name the corpora again",
            path.display(),
            changed.name
        ))),
    }
}

fn puzzle_of(shape: Shape, givens: Field, marks: Field) -> Result<Puzzle, String> {
    let at_fault = if marks.text().is_empty() { givens } else { marks };
    Puzzle::from_text(shape, givens.text(), marks.text()).map_err(|_| at_fault.invalid())
}
