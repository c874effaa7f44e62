//! `dokulab completions`

use crate::context::{Context, Exit};
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let names: Vec<&str> = context.registry.entries().iter().map(|entry| entry.name).collect();
    let mut command = offering_strategies(crate::Cli::command(), &names);
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "dokulab", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// The parser takes any text after `-s`, since settings may follow; a shell should offer names.
fn offering_strategies(command: Command, names: &[&'static str]) -> Command {
    let offer = |arg: Arg| match arg.get_long() {
        Some("strategy") => arg.value_parser(PossibleValuesParser::new(names)),
        _ => arg,
    };
    command.mut_args(offer).mut_subcommands(|inner| offering_strategies(inner, names))
}
