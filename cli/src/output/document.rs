//! The forms that are not a run of records: formulas and matrices.

use super::{Output, To};
use anyhow::{Context, bail};
use dokulab_encoders::cnf::Formula;
use dokulab_encoders::exact_cover::ExactCover;
use dokulab_engine::{Puzzle, write_atomically};
use std::fs;
use std::io::{self, BufWriter, Write};

pub struct Document {
    output: Output,
    puzzles: Vec<(String, Puzzle)>,
    files_written: u64,
}

impl Document {
    pub fn new(output: &Output) -> anyhow::Result<Option<Document>> {
        if let Some(folder) = &output.split {
            let name = folder.display();
            fs::create_dir_all(folder).with_context(|| format!("cannot make {name}"))?;
            if folder.read_dir()?.next().is_some() {
                bail!("{name} is not empty; give --split a new folder");
            }
        }
        let document = Document { output: output.clone(), puzzles: Vec::new(), files_written: 0 };
        Ok(matches!(output.to, Some(To::Dimacs | To::Xc)).then_some(document))
    }

    pub fn add(&mut self, id: String, puzzle: Puzzle) -> anyhow::Result<()> {
        if let Some(folder) = &self.output.split {
            self.files_written += 1;
            let extension = if self.output.to == Some(To::Dimacs) { "cnf" } else { "xc" };
            let path = folder.join(format!("{}.{extension}", self.files_written));
            return write_atomically(&path, |out| self.write_problem(&puzzle, out))
                .with_context(|| format!("cannot write {}", path.display()));
        } else if !self.puzzles.is_empty() {
            bail!(
                "this form holds one puzzle, and there are more; give --split DIR for a file each"
            );
        }
        self.puzzles.push((id, puzzle));
        Ok(())
    }

    fn write_problem(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        match self.output.to {
            Some(To::Dimacs) => {
                Formula::new(puzzle, self.output.formula_options()).write_dimacs(out)
            }
            _ => ExactCover::reduced(puzzle).write(out),
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if let Some((_, puzzle)) = self.puzzles.first() {
            self.write_problem(puzzle, &mut out)?;
        }
        Ok(out.flush()?)
    }
}
