//! The options that every command reads puzzles with.

use dokulab_encoders::text::{Alphabet, Format, ReadError, ReadOptions, Reader, Record};
use dokulab_engine::{Puzzle, Shape};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

static SKIPPED_DAMAGE: AtomicBool = AtomicBool::new(false);

/// Whether `--keep-going` passed over a damaged record, which makes the exit code 2.
pub fn skipped_damage() -> bool {
    SKIPPED_DAMAGE.load(Ordering::Relaxed)
}

/// Puzzle files, and how to read them.
#[derive(clap::Args)]
pub struct Input {
    /// Puzzle files, gzipped or not, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: Reading,
}

/// How to read puzzle files.
#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct Reading {
    /// The layout: line, sukaku, grid, numbers, csv, opensudoku or sudokupad [default: by content]
    #[arg(long, value_name = "FORMAT", help_heading = "Reading")]
    from: Option<Format>,

    /// The boxes of every puzzle: an order such as 4, or rows by columns such as 2x3
    #[arg(long, value_name = "N", value_parser = boxes, help_heading = "Reading")]
    order: Option<Shape>,

    /// The symbols of the digits: a range such as 0-F, 1-G or A-P, or all of them in order
    #[arg(long, value_name = "SYMBOLS", help_heading = "Reading")]
    alphabet: Option<Alphabet>,

    /// Report a damaged record and go on; the exit code is still 2
    #[arg(long, help_heading = "Reading")]
    keep_going: bool,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.format, options.shape, options.alphabet) = (self.from, self.order, self.alphabet);
        options
    }

    /// A reader of these files, or of standard input if there are none.
    pub fn open(&self, files: &[PathBuf]) -> Result<Reader, ReadError> {
        let standard_input = [PathBuf::from("-")];
        let files = if files.is_empty() { &standard_input } else { files };
        if files.contains(&standard_input[0]) {
            widen_input_pipe();
        }
        Reader::open(files, &self.options())
    }

    /// The puzzles one by one. Warnings are printed, and so is damage under `--keep-going`.
    pub fn records(
        &self,
        files: &[PathBuf],
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Record>> + use<>> {
        let (mut reader, reading) = (self.open(files)?, self.clone());
        Ok(std::iter::from_fn(move || {
            loop {
                let mut remarks = String::new();
                let next = reader.next();
                note_warnings(&mut reader, &mut remarks);
                let next = next.map(|read| match read {
                    Ok(record) => Ok(Some(record)),
                    Err(damage) => reading.pass_over(damage, &mut remarks).map(|()| None),
                });
                print_remarks(&remarks);
                if let Some(item) = next?.transpose() {
                    return Some(item);
                }
            }
        }))
    }

    /// Under `--keep-going`, notes the damage. Otherwise it is the command's error.
    pub fn pass_over(&self, damage: ReadError, remarks: &mut String) -> anyhow::Result<()> {
        if !self.keep_going {
            return Err(damage.into());
        }
        SKIPPED_DAMAGE.store(true, Ordering::Relaxed);
        remarks.push_str(&format!("error: {damage}\n"));
        Ok(())
    }
}

/// Lets a fast writer get whole batches ahead. If standard input is no pipe, nothing changes.
#[allow(unsafe_code)]
fn widen_input_pipe() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes only integers, and fails harmlessly on any other kind of file.
    unsafe {
        libc::fcntl(libc::STDIN_FILENO, libc::F_SETPIPE_SZ, 1 << 20);
    }
}

/// Adds the reader's new warnings to `remarks`.
pub fn note_warnings(reader: &mut Reader, remarks: &mut String) {
    remarks.extend(reader.take_warnings().iter().map(|warning| format!("warning: {warning}\n")));
}

/// Names two givens that clash, if there are any.
pub fn clash_note(puzzle: &Puzzle) -> Option<String> {
    puzzle.clash().map(|clash| format!("the givens clash: {clash}"))
}

/// Writes to standard error. If that is closed, there is no one left to tell.
pub fn print_remarks(remarks: &str) {
    let _ = io::stderr().write_all(remarks.as_bytes());
}

/// An order such as `4`, or a box's rows by columns such as `2x3`.
pub fn boxes(text: &str) -> Result<Shape, String> {
    let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let sizes = height.parse().ok().zip(width.parse().ok());
    sizes.and_then(|(height, width)| Shape::new(height, width).ok()).ok_or_else(|| {
        "give an order from 2 to 15, or a box's rows by columns such as 2x3".to_owned()
    })
}
