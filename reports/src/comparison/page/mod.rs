//! `report.html`. Its size is bounded whatever the number of rows.

mod points;

use super::plots::Figure;
use super::{ComparisonReport, tables};
use crate::html::{self, escape};
use crate::units::{bytes, round_time};
use crate::{Table, html::paragraph};
use dokulab_engine::{Request, Status};
use dokulab_lab::{Manifest, Record};
use std::collections::BTreeSet;
use std::path::Path;

const MOST_TABLE_ROWS: usize = 1200;
const MOST_LISTED: usize = 100;

/// The plots after the first, under headings: the starts of their names, and whether they are open.
const GALLERIES: [(&str, &[&str], bool); 4] = [
    ("Time by order, rank and fill", &["time-by-", "solved-by-"], true),
    ("Head to head", &["scatter-"], true),
    ("Each strategy by order and hardness", &["heat-map-"], false),
    ("The spread of times", &["cactus", "distribution"], false),
];

const FINDINGS_NOTE: &str = "Speed here is the geometric mean of times, with each unsolved run at twice \
    the limit and each corpus weighing the same. A lead counts as clear if it is above 10% and a paired \
    test finds it at the 5% level, after correction for the number of orders or corpora.";

const SUMMARY_NOTE: &str = "Latency is the time of one puzzle solved alone. Batch is throughput: \
    the time of a batch over its number of puzzles, which has no median. Solved includes puzzles \
    proved unsolvable. The median and 99% are of all runs, and read unsolved if they fall among those \
    that were not solved. The mean is of solved runs; PAR-2 is the mean of all runs, with twice the time \
    limit for each unsolved one. In (all), each corpus weighs the same. p is of a paired test against \
    the baseline on all runs, corrected for the number of such tests by Holm's method. Memory is the \
    highest peak of the worker process. Seeds is the standard deviation of PAR-2 from seed to seed. The \
    virtual best takes the fastest strategy on each puzzle. The FPT score is the sum over orders N of N⁶ \
    over the mean seconds; it does not compare with the 2009 competition's results.";

/// `folder` holds the run's puzzles.
pub(super) fn page(report: &ComparisonReport, figures: &[Figure], folder: &Path) -> String {
    let manifest = &report.run.manifest;
    let mut body = "<h2>Findings</h2>\n<ul class=\"findings\">\n".to_owned();
    body.extend(report.findings().iter().map(|finding| format!("<li>{}</li>\n", escape(finding))));
    body += "</ul>\n";
    for warning in report.warnings() {
        body += &format!("<p class=\"warning\">{}</p>\n", escape(&warning));
    }
    body += &format!("<p class=\"note\">{} {FINDINGS_NOTE}</p>\n", escape(&overview(report)));
    body += &plots(figures);

    let lines_each = report.sections.first().map_or(1, |section| section.lines.len().max(1));
    let shown = report.sections.len().min((MOST_TABLE_ROWS / lines_each).max(1));
    let sections = &report.sections[..shown];
    body += &filters(report, shown);
    body += &part("Summary", &tables::summary(sections), &summary_note(report, shown));
    if let Some(changes) = &report.changes {
        let note = format!(
            "The speed-up is the geometric mean of old time over new, with unsolved runs at twice \
             the limit. A change counts if its whole 95% interval is beyond a factor of {}.",
            changes.noise
        );
        body += &part("Against the earlier run", &changes.table(), &note);
    }
    let note = "Means over solved runs. Encoding is part of the time, and only the strategies that \
                encode have it. Each strategy has its own counters, which do not compare between strategies.";
    body += &part("Details", &tables::details(sections), note);
    let note = format!("At most {MOST_LISTED} are listed; runs.csv has all.");
    body += &part("Wrong answers and failures", &failures(&report.run.records), &note);
    body += &part("Strategies", &strategies(report), "");
    body += &part("Corpora", &corpora(manifest), "");
    body += &part("Method", &method(manifest), "");
    body += include_str!("point.html");
    body += &format!(
        "<script type=\"application/json\" id=\"points\">{}</script>\n",
        points::json(figures, folder)
    );
    body += &format!("<script type=\"module\">\n{}</script>\n", include_str!("page.js"));
    html::page("Solvers compared", include_str!("page.css"), &body)
}

fn plots(figures: &[Figure]) -> String {
    let drawn = |figure: &Figure| {
        let caption = escape(&format!("{} (plots/{}.svg)", figure.caption, figure.stem));
        format!(
            "<figure data-plot=\"{}\">\n<div class=\"picture\">{}</div>\n<figcaption>{caption}</figcaption>\n</figure>\n",
            escape(&figure.stem),
            figure.svg
        )
    };
    if figures.is_empty() {
        return paragraph(
            "No plots were drawn for this page. Any in the folder plots are from an earlier report.",
        );
    }
    let (winners, others): (Vec<&Figure>, Vec<&Figure>) =
        figures.iter().partition(|it| it.stem == "heat-map-best");
    let mut html: String = winners.into_iter().map(drawn).collect();
    html += "<h2>Plots</h2>\n<p class=\"note\">Choose a name in a legend to switch its curve off or on. Choose a mark in a \
             head-to-head plot to see its puzzle and the command that repeats it.</p>\n";
    for (heading, kinds, is_open) in GALLERIES {
        let of_kind = others.iter().filter(|it| kinds.iter().any(|kind| it.stem.starts_with(kind)));
        let gallery: String = of_kind.map(|figure| drawn(figure)).collect();
        if !gallery.is_empty() {
            let open = if is_open { " open" } else { "" };
            html += &format!(
                "<details{open}><summary>{heading}</summary>\n<div class=\"figures\">\n{gallery}</div>\n</details>\n"
            );
        }
    }
    html
}

fn filters(report: &ComparisonReport, sections_shown: usize) -> String {
    let sections = &report.sections[..sections_shown];
    let families: BTreeSet<_> = sections.iter().flat_map(|it| &it.families).collect();
    let choices: [(&str, Vec<String>); 3] = [
        ("corpus", sections.iter().map(|section| section.name.clone()).collect()),
        ("order", families.into_iter().map(|family| family.name()).collect()),
        (
            "strategy",
            report
                .trials
                .contenders()
                .iter()
                .take(MOST_TABLE_ROWS)
                .map(|it| it.label.clone())
                .collect(),
        ),
    ];
    let menu = |(name, values): (&str, Vec<String>)| {
        let options: String = values
            .iter()
            .map(|it| format!("<option value=\"{0}\">{0}</option>", escape(it)))
            .collect();
        format!(
            "<label>{name} <select name=\"{name}\"><option value=\"\">any</option>{options}</select></label>\n"
        )
    };
    format!(
        "<h2>Tables</h2>\n<form id=\"filters\">\n{}</form>\n<p class=\"note\">Choose a heading to sort by its column.</p>\n",
        choices.map(menu).concat()
    )
}

fn strategies(report: &ComparisonReport) -> Table {
    let mut table = Table::new(&["label", "strategy", "outside program"], &[]);
    for contender in report.trials.contenders() {
        let programs =
            report.run.manifest.programs.iter().filter(|it| it.strategy == contender.name);
        let facts = programs.flat_map(|program| {
            let files = program
                .files
                .iter()
                .map(|file| format!("{} has SHA-256 {}", file.name, file.sha256));
            program.version.iter().map(|version| format!("version {version}")).chain(files)
        });
        table.row([&contender.label, contender.name, &facts.collect::<Vec<_>>().join("; ")]);
    }
    table
}

fn part(heading: &str, table: &Table, note: &str) -> String {
    if table.is_empty() {
        return String::new();
    }
    let table = table.first_rows(MOST_TABLE_ROWS).to_html();
    format!("<h3>{heading}</h3>\n{table}<p class=\"note\">{}</p>\n", escape(note))
}

fn overview(report: &ComparisonReport) -> String {
    let Manifest { settings, machines, started, .. } = &report.run.manifest;
    let goal = match settings.limit {
        1 => "to the first solution".to_owned(),
        Request::ALL => "counting all solutions".to_owned(),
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
    let baseline = report.trials.contenders().get(report.baseline).map_or("", |it| &it.label);
    let cut =
        if sections_shown < report.sections.len() { "summary.csv has the rest. " } else { "" };
    format!(
        "{cut}The speed-up is the total time of {baseline} over the strategy's, on the runs that \
         both solved, with a 95% interval. {SUMMARY_NOTE}"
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
    let mut table = Table::new(&["corpus", "source", "grids", "SHA-256"], &["puzzles"]);
    for it in &manifest.corpora {
        let grids = if it.patterned { "patterned" } else { "" };
        table.row([&it.name, &it.source, grids, &it.sha256, &it.puzzles.to_string()]);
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
        (
            "solution limit",
            if settings.limit == Request::ALL { none() } else { settings.limit.to_string() },
        ),
        ("time limit", round_time(settings.timeout.as_secs_f64())),
        ("CPU time limit", settings.cpu_time.map_or_else(none, |it| round_time(it.as_secs_f64()))),
        ("memory limit", settings.memory.map_or_else(none, bytes)),
        ("work limit", settings.work.map_or_else(none, |work| work.to_string())),
        ("threads for one puzzle", settings.threads.to_string()),
        ("runs side by side", settings.jobs.to_string()),
        ("shuffle by symmetries", switch(settings.shuffle)),
        ("sparing after a failed corpus", switch(settings.spare)),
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
