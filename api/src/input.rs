//! Where puzzles come from, and how to read them.

use crate::Remark;
use dokulab_formats::text::{ProblemRecord, PuzzleRecord, ReadError, ReadOptions, Reader};
use std::path::PathBuf;

/// How to read puzzles. By default the layout is told from the content, and damage is an error.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The layout, boxes or alphabet, where the content does not tell them.
    pub options: ReadOptions,
    /// Whether a damaged record is only a [`Remark`].
    pub keep_going: bool,
}

/// Puzzles in any of the layouts that the command line reads.
#[derive(Clone, Debug)]
pub struct Input {
    source: Source,
    reading: Reading,
}

#[derive(Clone, Debug)]
enum Source {
    Files(Vec<PathBuf>),
    Text(Vec<u8>),
}

impl Input {
    /// Files, gzipped or not, folders of them, or SudokuPad links. `-` is standard input.
    pub fn files(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Input {
        let paths = paths.into_iter().map(Into::into).collect();
        Input { source: Source::Files(paths), reading: Reading::default() }
    }

    /// The content of a file.
    pub fn text(content: impl Into<Vec<u8>>) -> Input {
        Input { source: Source::Text(content.into()), reading: Reading::default() }
    }

    /// The same, read in another way.
    pub fn with_reading(self, reading: Reading) -> Input {
        Input { reading, ..self }
    }

    /// The puzzles one by one. `remark` is told of warnings and skipped records as they arise.
    pub fn records<R: FnMut(Remark)>(
        &self,
        remark: R,
    ) -> Result<impl Iterator<Item = Result<PuzzleRecord, ReadError>> + use<R>, ReadError> {
        self.read_each(Reader::next, remark)
    }

    /// The same for problems of any kind.
    pub fn problems<R: FnMut(Remark)>(
        &self,
        remark: R,
    ) -> Result<impl Iterator<Item = Result<ProblemRecord, ReadError>> + use<R>, ReadError> {
        self.read_each(Reader::next_problem, remark)
    }

    fn read_each<T, R: FnMut(Remark)>(
        &self,
        read: fn(&mut Reader) -> Option<Result<T, ReadError>>,
        mut remark: R,
    ) -> Result<impl Iterator<Item = Result<T, ReadError>> + use<T, R>, ReadError> {
        let mut reader = self.open()?;
        let keep_going = self.reading.keep_going;
        Ok(std::iter::from_fn(move || {
            loop {
                let next = read(&mut reader);
                reader.take_warnings().into_iter().map(Remark::Warning).for_each(&mut remark);
                match next? {
                    Err(damage) if keep_going => remark(Remark::Skipped(damage)),
                    read => return Some(read),
                }
            }
        }))
    }

    pub(crate) fn keeps_going(&self) -> bool {
        self.reading.keep_going
    }

    pub(crate) fn open(&self) -> Result<Reader, ReadError> {
        match &self.source {
            Source::Text(content) => Ok(Reader::from_text("text", content, &self.reading.options)),
            Source::Files(paths) => {
                if paths.contains(&PathBuf::from("-")) {
                    widen_input_pipe();
                }
                Reader::open(paths, &self.reading.options)
            }
        }
    }
}

/// Lets a fast writer get whole batches ahead. If standard input is no pipe, nothing changes.
fn widen_input_pipe() {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(std::io::stdin(), 1 << 20);
}
