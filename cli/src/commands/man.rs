//! `dokulab man`

use crate::context::{Context, Exit};
use anyhow::Context as _;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use dokulab_engine::write_atomically;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The command whose page to print, such as compare [default: the main page]
    #[arg(value_name = "COMMAND", conflicts_with = "out")]
    words: Vec<String>,

    /// Write every page into this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<Exit> {
    let mut main = crate::Cli::command().disable_help_subcommand(true);
    main.build();
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        write_pages(&main, folder)?;
        return Ok(Exit::Success);
    }
    let command = args.words.iter().try_fold(&main, |command, word| {
        let advice = || format!("there is no command {word:?}; `dokulab --help` lists them");
        command.find_subcommand(word).with_context(advice)
    })?;
    render(&page(command), &mut io::stdout().lock())?;
    Ok(Exit::Success)
}

fn page(command: &Command) -> Man {
    Man::new(command.clone()).source(concat!("dokulab ", env!("CARGO_PKG_VERSION")))
}

fn render(page: &Man, out: &mut dyn Write) -> io::Result<()> {
    page.render(out)?;
    out.write_all(
        b".SH \"EXIT STATUS\"\n0 if all is well; 1 if the command worked and the news is bad, such \
          as an unsolved puzzle or a wrong answer; 2 for bad usage or input.\n",
    )
}

fn write_pages(command: &Command, folder: &Path) -> anyhow::Result<()> {
    let page = page(command);
    let path = folder.join(page.get_filename());
    write_atomically(&path, |out| render(&page, out))
        .with_context(|| path.display().to_string())?;
    let mut shown = command.get_subcommands().filter(|inner| !inner.is_hide_set());
    shown.try_for_each(|inner| write_pages(inner, folder))
}
