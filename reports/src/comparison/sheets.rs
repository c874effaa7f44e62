//! The figures as CSV, for programs. Times are in seconds, and what is not known is empty.

use super::changes::Changes;
use super::figures::Section;
use super::ratio::Ratio;
use crate::units::plain;
use dokulab_engine::Status;
use dokulab_lab::csv_text;
use std::io::{self, Write};

const SUMMARY_HEADER: &str = "strategy,timing,clock,runs,solved,unsolvable,stuck,timeout,\
    memory,unsupported,error,wrong,median_seconds,mean_seconds,p99_seconds,par2_seconds,\
    cpu_seconds,encode_seconds,peak_bytes,baseline,speedup_runs,speedup,speedup_low,speedup_high,\
    geomean_speedup,geomean_speedup_low,geomean_speedup_high,seed_spread,fpt_score,counters,\
    skipped,p_value,label";

const STATUS_COLUMNS: [Status; 8] = [
    Status::Solved,
    Status::Unsolvable,
    Status::Stuck,
    Status::Timeout,
    Status::Memory,
    Status::Unsupported,
    Status::Error,
    Status::Wrong,
];

const CHANGES_HEADER: &str = "corpus,strategy,timing,clock,change,runs,old_solved,new_solved,\
    old_par2_seconds,new_par2_seconds,speedup,speedup_low,speedup_high\n";

fn text(text: &str) -> String {
    csv_text(text).into_owned()
}

fn number(value: Option<f64>) -> String {
    value.map(plain).unwrap_or_default()
}

fn ratio_fields(ratio: Option<Ratio>) -> [String; 3] {
    let end = |at: usize| Some(ratio?.interval?[at]);
    [ratio.map(|ratio| ratio.value), end(0), end(1)].map(number)
}

/// Each section comes with its values for the first columns, whose `headings` are given.
pub(super) fn summary<'a>(
    headings: &[&str],
    sections: impl Iterator<Item = (Vec<String>, &'a Section<'a>)>,
    baseline: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(headings.iter().copied().chain(SUMMARY_HEADER.split(',')))?;
    for (values, section) in sections {
        for it in section.lines.iter().filter(|line| line.runs > 0) {
            let mut row: Vec<String> = values.iter().map(|value| text(value)).collect();
            row.extend([it.strategy, &it.method.timing, &it.method.clock].map(text));
            row.push(it.runs.to_string());
            row.extend(STATUS_COLUMNS.map(|status| it.count(status).to_string()));
            row.extend([it.median, it.mean, it.p99, it.par2, it.cpu, it.encode].map(number));
            row.push(it.peak_bytes.map(|bytes| bytes.to_string()).unwrap_or_default());
            row.extend([text(section.lines[baseline].strategy), it.shared_runs.to_string()]);
            row.extend([it.speed_up, it.geometric_speed_up].into_iter().flat_map(ratio_fields));
            row.extend([it.seed_spread, it.fpt_score].map(number));
            let counters =
                it.counters.iter().map(|(name, mean)| format!("{name}={}", plain(*mean)));
            row.push(text(&counters.collect::<Vec<_>>().join(" ")));
            row.extend([
                it.count(Status::Skipped).to_string(),
                number(it.p_value),
                text(&it.label),
            ]);
            writer.write_record(row)?;
        }
    }
    writer.flush()
}

pub(super) fn changes(changes: &Changes, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(CHANGES_HEADER.as_bytes())?;
    let mut writer = csv::Writer::from_writer(out);
    for it in &changes.lines {
        let names = [it.corpus, it.strategy, &it.method.timing, &it.method.clock, it.verdict];
        let mut row = Vec::from(names.map(text));
        row.extend([it.runs, it.solved[0], it.solved[1]].map(|count| count.to_string()));
        row.extend(it.par2.map(plain).into_iter().chain(ratio_fields(it.speed_up)));
        writer.write_record(row)?;
    }
    writer.flush()
}
