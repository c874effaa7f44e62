//! The forms that are not a run of records: formulas, matrices, sheets and pictures.

use super::{Output, To};
use anyhow::{Context, bail};
use dokulab_encoders::cnf::Formula;
use dokulab_encoders::exact_cover::ExactCover;
use dokulab_engine::write_atomically;
use dokulab_reports::sheets::Figure;
use std::fs;
use std::io::{self, BufWriter, Write};

pub struct Document {
    output: Output,
    figures: Vec<Figure>,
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
        let document = Document { output: output.clone(), figures: Vec::new(), files_written: 0 };
        Ok(matches!(output.to, Some(To::Dimacs | To::Xc | To::Pdf | To::Svg)).then_some(document))
    }

    pub fn add(&mut self, figure: Figure) -> anyhow::Result<()> {
        if let Some(folder) = &self.output.split {
            self.files_written += 1;
            let extension = match self.output.to {
                Some(To::Dimacs) => "cnf",
                Some(To::Svg) => "svg",
                _ => "xc",
            };
            let path = folder.join(format!("{}.{extension}", self.files_written));
            return write_atomically(&path, |out| self.write(vec![figure], out))
                .with_context(|| format!("cannot write {}", path.display()));
        } else if !self.figures.is_empty() && matches!(self.output.to, Some(To::Dimacs | To::Xc)) {
            bail!(
                "this form holds one puzzle, and there are more; give --split DIR for a file each"
            );
        }
        self.figures.push(figure);
        Ok(())
    }

    fn write(&self, figures: Vec<Figure>, out: &mut dyn Write) -> io::Result<()> {
        let sheets = &self.output.sheets;
        match (self.output.to, figures.first()) {
            (Some(To::Pdf), _) => out.write_all(&sheets.pdf(figures).map_err(io::Error::other)?),
            (Some(To::Svg), _) => out.write_all(&sheets.svg(&figures).map_err(io::Error::other)?),
            (_, None) => Ok(()),
            (Some(To::Dimacs), Some(Figure { puzzle, .. })) => {
                Formula::new(puzzle, self.output.formula_options()).write_dimacs(out)
            }
            (_, Some(Figure { puzzle, .. })) => ExactCover::reduced(puzzle).write(out),
        }
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if self.output.split.is_none() {
            let figures = std::mem::take(&mut self.figures);
            self.write(figures, &mut out)?;
        }
        Ok(out.flush()?)
    }
}
