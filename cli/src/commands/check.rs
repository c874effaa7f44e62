//! `dokulab check`

use crate::context::{Context, Exit};
use crate::input::print_remarks;
use crate::units;
use anyhow::{Context as _, anyhow, bail};
use dokulab_engine::write_atomically;
use dokulab_formats::sudokupad;
use dokulab_marks::{CheckReport, Colours, Error, Request};
use dokulab_techniques::Grade;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// A .replay file, saved progress, a JSON state or a link [default: standard input]
    file: Option<PathBuf>,

    /// The puzzle that saved progress belongs to
    #[arg(long, value_name = "LINK|FILE")]
    puzzle: Option<PathBuf>,

    /// The solution, for a puzzle that embeds none: one character or one word a cell
    #[arg(long, value_name = "GRID|FILE")]
    solution: Option<PathBuf>,

    /// Check colours as clones, parity, modularity, entropy, polarity or custom; auto tries all
    #[arg(long, alias = "colors", value_name = "GROUPING")]
    colours: Option<Colours>,

    /// Draw the grid with the cells at fault
    #[arg(long)]
    show: bool,

    /// Count the undos to the last sound state, and name the move that broke the puzzle
    #[arg(long)]
    rewind: bool,

    /// Write a replay in the rewound state, with the later moves left to redo
    #[arg(long, value_name = "FILE", requires = "rewind")]
    out: Option<PathBuf>,

    /// Give the next step of a classic puzzle, from a sound or rewound state
    #[arg(long, value_name = "GRADE", num_args = 0..=1, default_missing_value = "where")]
    #[arg(require_equals = true)]
    hint: Option<HintGrade>,

    /// Solve and hint by the classic rules, whatever the puzzle's drawings and rules say
    #[arg(long)]
    assume_classic: bool,

    /// The player had SudokuPad's multi-colour mode off
    #[arg(long, alias = "single-color")]
    single_colour: bool,

    /// Time allowed for solving the puzzle, and for finding a hint
    #[arg(long, value_name = "T", default_value = "10s", value_parser = units::duration)]
    timeout: Duration,

    /// The form of the result
    #[arg(long, value_name = "F", default_value = "text")]
    to: Form,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Text,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HintGrade {
    /// Where to look
    Where,
    /// Also the technique
    Technique,
    /// The whole step
    Move,
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<Exit> {
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let mut request = Request::new(puzzle_or_file(file)?);
    request.puzzle = args.puzzle.as_deref().map(puzzle_or_file).transpose()?;
    request.solution = args.solution.as_deref().map(grid_or_file).transpose()?;
    request.colours = args.colours;
    request.assume_classic = args.assume_classic;
    request.single_colour = args.single_colour;
    request.timeout = args.timeout;
    let report = dokulab_marks::check(&request).map_err(with_advice).with_context(|| name(file))?;

    if let Some(out) = &args.out {
        let replay = report.rewound_replay()?;
        write_atomically(out, |file| file.write_all(replay.as_bytes()))
            .with_context(|| format!("cannot write {}", out.display()))?;
    }
    let text = match args.to {
        Form::Text => as_text(&report, &args),
        Form::Json => as_json(&report, &args),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if report.is_sound() { Exit::Success } else { Exit::Failure })
}

fn as_text(report: &CheckReport, args: &Args) -> String {
    let mut parts = vec![report.to_string()];
    if args.show {
        parts.push(report.drawing());
    }
    if args.rewind {
        let undos = report.undos().map_err(warn);
        parts.extend(undos.map(|undos| rewind_advice(undos, report.mistake())));
    }
    parts.extend(hint(report, args).map(|hint| format!("Hint: {hint}\n")));
    parts.join("\n")
}

fn rewind_advice(undos: usize, mistake: Option<String>) -> String {
    let mistake = mistake.map(|mistake| format!("The move that broke the puzzle: {mistake}.\n"));
    match undos {
        0 => "The grid is sound: 0 undos are needed.\n".to_owned(),
        1 => format!("1 undo returns to the last sound state.\n{}", mistake.unwrap_or_default()),
        _ => format!(
            "{undos} undos return to the last sound state.\n{}",
            mistake.unwrap_or_default()
        ),
    }
}

fn as_json(report: &CheckReport, args: &Args) -> String {
    let mut json = report.to_json();
    if args.show {
        json["drawing"] = report.drawing().into();
    }
    if args.rewind {
        json["move"] = report.mistake().into();
        if let Err(error) = report.undos() {
            warn(error);
        }
    }
    if args.hint.is_some() {
        json["hint"] = hint(report, args).into();
    }
    format!("{json}\n")
}

/// The hint that was asked for. The verdict stands without one, so a failure is only a warning.
fn hint(report: &CheckReport, args: &Args) -> Option<String> {
    let grade = match args.hint? {
        HintGrade::Where => Grade::Where,
        HintGrade::Technique => Grade::Technique,
        HintGrade::Move => Grade::Move,
    };
    if !report.is_sound() && !args.rewind {
        warn("there is no hint for a broken grid; add --rewind");
        return None;
    }
    report.hint(grade).map_err(warn).ok()
}

fn warn(cause: impl Display) {
    print_remarks(&format!("warning: {cause}\n"));
}

fn with_advice(error: Error) -> anyhow::Error {
    match error {
        Error::NoPuzzle => anyhow!("{error}. Give its long link with --puzzle"),
        Error::NoSolution(_) => anyhow!("{error}. Give one with --solution"),
        Error::Variant(_) => {
            anyhow!("{error}. Give --solution, or --assume-classic if the classic rules are all")
        }
        other => other.into(),
    }
}

/// How messages name an argument.
fn name(argument: &Path) -> String {
    match argument.to_string_lossy() {
        text if text == "-" => "standard input".to_owned(),
        text if sudokupad::is_puzzle(&text) && !argument.exists() => "the link".to_owned(),
        text => text.into_owned(),
    }
}

fn puzzle_or_file(argument: &Path) -> anyhow::Result<String> {
    match argument.to_str().filter(|_| !argument.exists()) {
        Some(text) if sudokupad::is_puzzle(text) => Ok(text.to_owned()),
        Some(text) => {
            sudokupad::short_id(text).map_or_else(|| read(argument), |advice| bail!(advice))
        }
        None => read(argument),
    }
}

fn grid_or_file(argument: &Path) -> anyhow::Result<String> {
    let is_grid = |text: &&str| {
        let has_extension = text
            .rsplit_once('.')
            .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && end.len() <= 4);
        *text != "-" && !argument.exists() && !text.contains('/') && !has_extension
    };
    argument.to_str().filter(is_grid).map_or_else(|| read(argument), |grid| Ok(grid.to_owned()))
}

fn read(path: &Path) -> anyhow::Result<String> {
    let text = match path == Path::new("-") {
        true => dokulab_marks::read_document(io::stdin()),
        false => File::open(path).and_then(dokulab_marks::read_document),
    };
    text.with_context(|| format!("cannot read {}", name(path)))
}
