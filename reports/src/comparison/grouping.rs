//! Summaries by order, fill or rank, in place of by corpus.

use super::family::Family;
use super::figures::{self, Section};
use super::trials::Trial;
use super::{ComparisonReport, sheets, tables};
use crate::Table;
use std::io::{self, Write};

/// A property of puzzles by which runs can be gathered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The order, or the boxes if they are not square.
    Order,
    /// The percentage of cells that are given.
    Fill,
    /// The difficulty rank.
    Rank,
}

impl Grouping {
    /// Each with its name in options and headings.
    pub const NAMES: &[(&str, Grouping)] =
        &[("order", Grouping::Order), ("fill", Grouping::Fill), ("rank", Grouping::Rank)];

    fn name(self) -> &'static str {
        Grouping::NAMES[self as usize].0
    }

    fn value(self, trial: &Trial) -> Value {
        match self {
            Grouping::Order => Value::Family(trial.family()),
            Grouping::Fill if trial.has_grid() => Value::Number(trial.row.fill),
            Grouping::Fill => Value::Unknown,
            Grouping::Rank => trial.row.rank.map_or(Value::Unknown, Value::Number),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Family(Family),
    Number(u8),
    Unknown,
}

impl Value {
    fn text(self) -> String {
        match self {
            Value::Family(family) => family.name(),
            Value::Number(number) => number.to_string(),
            Value::Unknown => String::new(),
        }
    }
}

/// The figures for each combination of some properties.
pub struct GroupedSummary<'a> {
    headings: Vec<&'static str>,
    /// For each section, its value under each heading.
    values: Vec<Vec<String>>,
    sections: Vec<Section<'a>>,
    baseline: usize,
}

impl<'a> ComparisonReport<'a> {
    /// The summary again, with a group for each combination of these properties.
    pub fn grouped_by(&self, groupings: &[Grouping]) -> GroupedSummary<'a> {
        let headings: Vec<&str> = groupings.iter().map(|grouping| grouping.name()).collect();
        let groups = self
            .trials
            .grouped(|trial| Some(Vec::from_iter(groupings.iter().map(|it| it.value(trial)))));
        let values: Vec<Vec<String>> =
            groups.keys().map(|key| key.iter().map(|it| it.text()).collect()).collect();
        let section = |(lists, values): (&Vec<Vec<Trial<'a>>>, &Vec<String>)| {
            let named = |(heading, value): (&&str, &String)| {
                if value.is_empty() {
                    format!("no {heading}")
                } else {
                    format!("{heading} {value}")
                }
            };
            let name = headings.iter().zip(values).map(named).collect::<Vec<_>>().join(", ");
            let lists: Vec<&[Trial]> = lists.iter().map(Vec::as_slice).collect();
            Section::of(name, &lists, &self.trials, self.baseline)
        };
        let mut sections: Vec<Section> = groups.values().zip(&values).map(section).collect();
        figures::correct_p_values(&mut sections);
        GroupedSummary { headings, values, sections, baseline: self.baseline }
    }
}

impl GroupedSummary<'_> {
    /// The main figures, for each group and strategy.
    pub fn table(&self) -> Table {
        tables::brief("group", &self.sections)
    }

    /// The same in few enough columns for a paper.
    pub fn table_for_paper(&self) -> Table {
        tables::for_paper("group", &self.sections)
    }

    /// The columns of `summary.csv`, with one for each property in the place of `corpus`.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        sheets::summary(
            &self.headings,
            self.values.iter().cloned().zip(&self.sections),
            self.baseline,
            out,
        )
    }
}
