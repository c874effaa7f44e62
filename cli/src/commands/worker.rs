//! `dokulab worker`, which only `compare` starts.

use crate::context::{Context, Exit};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, context: &Context) -> anyhow::Result<Exit> {
    dokulab_lab::serve_as_worker(context.registry)?;
    Ok(Exit::Success)
}
