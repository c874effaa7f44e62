//! `dokulab corpora`

use crate::context::News;
use std::io::{self, Write};

pub fn run() -> anyhow::Result<News> {
    let mut out = io::stdout().lock();
    for corpus in dokulab_corpora::all() {
        writeln!(out, "{:<10} {:>5} puzzles  {}", corpus.name, corpus.size, corpus.summary)?;
    }
    Ok(News::Good)
}
