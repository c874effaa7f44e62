//! What the commands that make or read run folders share.

mod interrupt;

pub use interrupt::Interrupt;

use crate::input::print_remarks;
use anyhow::Context as _;
use dokulab_reports::comparison::ComparisonReport;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A bar on standard error, if that is a terminal. `things` names what it counts.
pub fn progress_bar(done: usize, total: usize, things: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {things}, {{elapsed}} {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(total as u64).with_position(done as u64).with_style(style)
}

/// Makes a new, empty folder under `runs`, named for the time in UTC.
pub fn new_run_folder() -> anyhow::Result<PathBuf> {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "");
    let advice = "cannot make a folder under runs; choose a place with --out";
    std::fs::create_dir_all("runs").context(advice)?;
    let mut folder = Path::new("runs").join(&now);
    for attempt in 2.. {
        match std::fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                folder.set_file_name(format!("{now}-{attempt}"));
            }
            made => return made.context(advice).map(|()| folder),
        }
    }
    unreachable!("some name is free")
}

/// Prints a report's warnings, then its text, then where it was written.
pub fn show(text: &str, report: &ComparisonReport, folder: Option<&Path>) -> io::Result<()> {
    print_remarks(&String::from_iter(
        report.warnings().iter().map(|it| format!("warning: {it}\n")),
    ));
    let printed = io::stdout().write_all(text.as_bytes());
    if let Some(folder) = folder {
        print_remarks(&format!("Report: {}\n", folder.join("report.html").display()));
    }
    // A closed pipe must not hide the exit code of a wrong answer.
    printed.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
