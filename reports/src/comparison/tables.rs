//! The figures as tables for people.

use super::figures::{Figures, Section};
use super::ratio::Ratio;
use crate::Table;
use crate::units::{bytes, significant, time};
use dokulab_engine::Status;

pub(super) const ABSENT: &str = "–";

type Column = (&'static str, fn(&Figures) -> Option<String>);

const TIMING: Column = ("timing", |it| Some(it.method.label()).filter(|label| !label.is_empty()));
const SOLVED: Column = ("solved", |it| Some(format!("{}/{}", it.solved(), it.runs)));
const MEDIAN: Column = ("median", |it| percentile(it, it.median));
const MEAN: Column = ("mean", |it| it.mean.map(time));
const P99: Column = ("99%", |it| percentile(it, it.p99));
const PAR2: Column = ("PAR-2", |it| it.par2.map(time));
const MEMORY: Column = ("memory", |it| it.peak_bytes.map(bytes));
const SPEED_UP: Column = ("speed-up", |it| it.speed_up.map(ratio_text));
const P_VALUE: Column = ("p", |it| it.p_value.map(p_text));
const SPREAD: Column = ("seeds", |it| it.seed_spread.map(|it| format!("±{:.0}%", it * 100.0)));
const SCORE: Column = ("FPT score", |it| it.fpt_score.map(score_text));

/// `heading` says what a section is.
pub(super) fn brief(heading: &str, sections: &[Section]) -> Table {
    table(heading, sections, &[TIMING], &[SOLVED, MEDIAN, MEAN, PAR2, MEMORY, SPEED_UP])
}

/// The timing has a column only if some of it is not plain latency.
pub(super) fn for_paper(heading: &str, sections: &[Section]) -> Table {
    let mut lines = sections.iter().flat_map(|section| &section.lines);
    let is_plain = lines.all(|line| matches!(&*line.method.label(), "" | "latency"));
    table(
        heading,
        sections,
        if is_plain { &[] } else { &[TIMING] },
        &[SOLVED, MEDIAN, PAR2, SPEED_UP],
    )
}

pub(super) fn summary(sections: &[Section]) -> Table {
    table(
        "corpus",
        sections,
        &[TIMING],
        &[SOLVED, MEDIAN, MEAN, P99, PAR2, MEMORY, SPEED_UP, P_VALUE, SPREAD, SCORE],
    )
}

pub(super) fn details(sections: &[Section]) -> Table {
    table(
        "corpus",
        sections,
        &[TIMING, ("other outcomes", other_outcomes), ("counters (mean)", counters)],
        &[
            MEAN,
            ("CPU", |it| it.cpu.map(time)),
            ("encoding", |it| it.encode.map(time)),
            ("geometric speed-up", |it| it.geometric_speed_up.map(ratio_text)),
            ("on runs", |it| Some(it.shared_runs.to_string())),
        ],
    )
}

fn table(heading: &str, sections: &[Section], text: &[Column], numbers: &[Column]) -> Table {
    let headings = |columns: &[Column]| columns.iter().map(|it| it.0).collect::<Vec<_>>();
    let mut table =
        Table::new(&[&[heading, "strategy"], &headings(text)[..]].concat(), &headings(numbers));
    for section in sections {
        table.group();
        for line in section.lines.iter().filter(|line| line.runs > 0) {
            let mut row = vec![section.name.clone(), line.label.clone()];
            let cells = text.iter().chain(numbers).map(|(_, cell)| cell(line));
            match line.took_part() {
                true => row.extend(cells.map(|cell| cell.unwrap_or(ABSENT.to_owned()))),
                false => row.push(Status::Unsupported.to_string()),
            }
            table.row(row);
            table.tag("corpus", &section.name);
            table.tag("strategy", &line.label);
            table.tag(
                "order",
                &Vec::from_iter(section.families.iter().map(|it| it.name())).join(" "),
            );
        }
    }
    table
}

/// A batch hides how its time was spread over its puzzles.
fn percentile(line: &Figures, seconds: Option<f64>) -> Option<String> {
    (!line.method.timing.contains("batch")).then(|| seconds.map_or("unsolved".to_owned(), time))
}

fn p_text(p_value: f64) -> String {
    if p_value < 0.001 { "<0.001".to_owned() } else { format!("{p_value:.3}") }
}

pub(super) fn ratio_text(ratio: Ratio) -> String {
    let value = significant(ratio.value);
    match ratio.interval.map(|ends| ends.map(significant)) {
        Some([low, high]) if low != high => format!("{value}× [{low}, {high}]"),
        _ => format!("{value}×"),
    }
}

fn score_text(score: f64) -> String {
    if score < 1e4 { significant(score) } else { format!("{score:.2e}") }
}

fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| format!("{list}, {item}"))
}

fn other_outcomes(line: &Figures) -> Option<String> {
    let others = line.statuses.iter().filter(|(status, _)| **status != Status::Solved);
    listed(others.map(|(status, count)| format!("{count} {status}")))
}

fn counters(line: &Figures) -> Option<String> {
    listed(line.counters.iter().map(|(name, mean)| format!("{name} {}", significant(*mean))))
}
