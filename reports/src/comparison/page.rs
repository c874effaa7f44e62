//! `report.html`. Its size is bounded whatever the number of rows.

use super::plots::Figure;
use super::{ComparisonReport, tables};
use crate::html::{self, escape};
use crate::units::{bytes, round_time};
use crate::{Table, html::paragraph};
use dokulab_engine::Status;
use dokulab_lab::{Manifest, Record};

const MOST_TABLE_ROWS: usize = 1000;
const MOST_LISTED: usize = 100;

const SUMMARY_NOTE: &str = "Latency is the time of one puzzle solved alone. Batch is throughput: \
    the time of a batch over its number of puzzles, which has no median. Solved includes puzzles \
    proved unsolvable. Median, mean and 99% are over solved runs; PAR-2 is the mean of all runs, \
    with twice the time limit for each unsolved one. Memory is the highest peak of the worker \
    process. Seeds is the standard deviation of PAR-2 from seed to seed. The virtual best takes \
    the fastest strategy on each puzzle. The FPT score is the sum over orders N of N⁶ over the \
    mean seconds; it does not compare with the 2009 competition's results.";

pub(super) fn page(report: &ComparisonReport, figures: &[Figure]) -> String {
    let manifest = &report.run.manifest;
    let mut body = paragraph(&overview(report));
    for warning in report.warnings() {
        body += &format!("<p class=\"warning\">{}</p>\n", escape(&warning));
    }
    let lines_each = report.sections.first().map_or(1, |section| section.lines.len().max(1));
    let shown = report.sections.len().min((MOST_TABLE_ROWS / lines_each).max(1));
    let sections = &report.sections[..shown];
    body += &part("Summary", &tables::summary(sections), &summary_note(report, shown));
    if let Some(changes) = &report.changes {
        let note = format!(
            "The speed-up is the geometric mean of old time over new, with unsolved runs at twice \
             the limit. A change counts if its whole 95% interval is beyond a factor of {}.",
            changes.noise
        );
        body += &part("Against the earlier run", &changes.table(), &note);
    }
    if !figures.is_empty() {
        let drawn: String = figures.iter().map(|it| html::figure(&it.svg, &it.caption)).collect();
        body += &format!("<h2>Plots</h2>\n<div class=\"figures\">\n{drawn}</div>\n");
    }
    let note = "Means over solved runs. Encoding is part of the time. Each strategy has its own \
                counters, which do not compare between strategies.";
    body += &part("Details", &tables::details(sections), note);
    let note = format!("At most {MOST_LISTED} are listed; runs.csv has all.");
    body += &part("Wrong answers and failures", &failures(&report.run.records), &note);
    body += &part("Corpora", &corpora(manifest), "");
    body += &part("Method", &method(manifest), "");
    html::page("Sudoku solvers compared", "", &body)
}

fn part(heading: &str, table: &Table, note: &str) -> String {
    if table.is_empty() {
        return String::new();
    }
    let table = table.first_rows(MOST_TABLE_ROWS).to_html();
    format!("<h2>{heading}</h2>\n{table}<p class=\"note\">{}</p>\n", escape(note))
}

fn overview(report: &ComparisonReport) -> String {
    let Manifest { settings, machines, started, .. } = &report.run.manifest;
    let goal = match settings.limit {
        1 => "to the first solution".to_owned(),
        limit => format!("counting up to {limit} solutions"),
    };
    format!(
        "{} runs, {goal}, with a limit of {} each. Begun {started} on {}.",
        report.run.records.len(),
        round_time(report.trials.limit),
        machines.first().map_or("an unknown CPU".to_owned(), |machine| machine.processor()),
    )
}

fn summary_note(report: &ComparisonReport, sections_shown: usize) -> String {
    let baseline = report.trials.contenders().get(report.baseline).map_or("", |it| it.name);
    let cut =
        if sections_shown < report.sections.len() { "summary.csv has the rest. " } else { "" };
    format!(
        "{cut}The speed-up is the total time of {baseline} over the strategy's, on the runs that \
         both solved, with a 95% bootstrap interval. {SUMMARY_NOTE}"
    )
}

fn failures(records: &[Record]) -> Table {
    let mut table = Table::new(&["status", "strategy", "corpus", "puzzle", "cause"], &["seed"]);
    let with = |status| records.iter().filter(move |row| row.status == status);
    let rows = [Status::Wrong, Status::Error, Status::Memory].into_iter().flat_map(with);
    for row in rows.take(MOST_LISTED) {
        let seed = row.seed.to_string();
        table.row([row.status.name(), &row.strategy, &row.corpus, &row.id, &row.note, &seed]);
    }
    table
}

fn corpora(manifest: &Manifest) -> Table {
    let mut table = Table::new(&["corpus", "source", "SHA-256"], &["puzzles"]);
    for it in &manifest.corpora {
        table.row([&it.name, &it.source, &it.sha256, &it.puzzles.to_string()]);
    }
    table
}

fn method(manifest: &Manifest) -> Table {
    let settings = &manifest.settings;
    let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
    let none = || "none".to_owned();
    let seeds: Vec<String> = settings.seeds.iter().map(u64::to_string).collect();
    let mut table = Table::new(&["setting", "value"], &[]);
    for (name, value) in [
        ("seeds", seeds.join(" ")),
        ("seed of corpora and samples", settings.corpus_seed.to_string()),
        ("solution limit", settings.limit.to_string()),
        ("time limit", round_time(settings.timeout.as_secs_f64())),
        ("memory limit", settings.memory.map_or_else(none, bytes)),
        ("work limit", settings.work.map_or_else(none, |work| work.to_string())),
        ("threads for one puzzle", settings.threads.to_string()),
        ("runs side by side", settings.jobs.to_string()),
        ("shuffle by symmetries", switch(settings.shuffle)),
        ("warm-up", switch(settings.warm_up)),
    ] {
        table.row([name, &value]);
    }
    for it in &manifest.machines {
        let processor = it.processor();
        let cores = it.cores;
        let system = &it.system;
        table.row([
            "machine",
            &format!("{processor}, {cores} cores, {system}, dokulab {}", it.version),
        ]);
    }
    table
}
