//! What all plots of one section draw from.

use crate::comparison::ComparisonReport;
use crate::comparison::averages::Distribution;
use crate::comparison::figures::Section;
use crate::comparison::trials::{Contender, Method, Trial};
use crate::plot::{Axis, Chart, Pen};
use crate::units::round_time;
use dokulab_corpora::Grade;
use dokulab_engine::Status;
use std::collections::BTreeMap;

pub(super) struct Scene<'a> {
    /// The corpus, unless there are several.
    corpus: Option<&'a str>,
    pub series: Vec<Series<'a>>,
    pub best: Option<Series<'a>>,
    pub limit: f64,
    /// How the times were taken, as a sentence.
    pub method: String,
    /// Which strategies are not drawn, as a sentence; or nothing.
    omission: String,
    /// By corpus.
    grades: Vec<Option<Grade>>,
}

/// A strategy as it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub name: &'a str,
    pub pen: Pen,
    /// Its place among the strategies from 1, which keeps file names apart.
    pub number: usize,
    pub trials: &'a [Trial<'a>],
}

impl<'a> Scene<'a> {
    /// `drawn` has the places of the strategies to draw.
    pub fn of(report: &'a ComparisonReport, section: &'a Section, drawn: &[usize]) -> Scene<'a> {
        let series = |contender: &'a Contender, pen, number| Series {
            name: &contender.label,
            pen,
            number,
            trials: contender.on(section.corpus),
        };
        let taking_part =
            drawn.iter().enumerate().filter(|(_, it)| section.lines[**it].took_part());
        let contenders = report.trials.contenders();
        let drawn_series: Vec<Series> =
            taking_part.map(|(at, &it)| series(&contenders[it], Pen::nth(at), it + 1)).collect();
        let omission = match (contenders.len() - drawn.len(), drawn.len() - drawn_series.len()) {
            (0, 0) => String::new(),
            (0, _) => " Strategies that took none of these puzzles are left out.".to_owned(),
            (slower, _) => format!(
                " The {slower} slowest of {} strategies by PAR-2 are left out.",
                contenders.len()
            ),
        };
        let is_batched =
            drawn_series.iter().any(|series| series.trials.iter().any(|it| it.is_batch));
        let timing = if is_batched {
            "Batch marks a time per puzzle in bulk"
        } else {
            "One puzzle at a time"
        };
        let grade_of = |name: &&str| {
            report.run.manifest.corpus(name).filter(|entry| entry.source == "built-in")?;
            Some(Grade::of_corpus(name)?.0)
        };
        Scene {
            corpus: section.corpus.map(|_| &*section.name),
            series: drawn_series,
            best: report.trials.best.as_ref().map(|best| series(best, Pen::BLACK, 0)),
            limit: report.trials.limit,
            method: format!("{timing}; limit {}.", round_time(report.trials.limit)),
            omission,
            grades: report.trials.corpora.iter().map(grade_of).collect(),
        }
    }

    pub fn grid_trials(&self) -> impl Iterator<Item = &'a Trial<'a>> {
        self.series.iter().flat_map(Series::attempts).filter(|trial| trial.has_grid())
    }

    pub fn grade(&self, trial: &Trial) -> Option<Grade> {
        self.grades[trial.corpus as usize]
    }

    /// A chart whose subtitle says how its times were taken, and who is missing.
    pub fn chart(&self, title: &str, x: Axis, y: Axis) -> Chart {
        let title =
            self.corpus.map_or_else(|| title.to_owned(), |corpus| format!("{title}: {corpus}"));
        let mut chart = Chart::new(&title, x, y);
        chart
            .subtitle(&[&*self.method, &self.omission].concat())
            .plot_size(Chart::COLUMN_WIDTH, 240);
        chart
    }
}

impl<'a> Series<'a> {
    fn attempts(&self) -> impl Iterator<Item = &'a Trial<'a>> + use<'a> {
        self.trials.iter().filter(|trial| trial.status != Status::Unsupported)
    }

    /// The name, and how it was timed unless by plain latency.
    pub fn label(&self) -> String {
        match Method::of(self.trials).label().trim_start_matches("latency, ") {
            "" | "latency" => self.name.to_owned(),
            _ if self.number == 0 => self.name.to_owned(),
            method => format!("{} ({method})", self.name),
        }
    }

    /// The times of the attempts under each key.
    pub fn grouped<Key: Ord>(
        &self,
        key: impl Fn(&Trial) -> Option<Key>,
    ) -> BTreeMap<Key, Distribution> {
        let mut groups: BTreeMap<Key, Vec<Trial>> = BTreeMap::new();
        for (key, trial) in self.attempts().filter_map(|trial| Some((key(trial)?, trial))) {
            groups.entry(key).or_default().push(*trial);
        }
        groups.into_iter().map(|(key, trials)| (key, Distribution::of(&trials))).collect()
    }
}
