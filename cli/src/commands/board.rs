//! `dokulab board`

use crate::context::{Context, News};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<News> {
    anyhow::bail!("not written yet")
}
