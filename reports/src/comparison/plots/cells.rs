//! The cells of a map: a row for each order, and a column for each kind of hardness.

use super::Scene;
use crate::comparison::trials::Trial;
use crate::font;
use crate::plot::{Axis, Chart, Colour};
use crate::units::{by_size, shape_name};
use dokulab_corpora::Grade;
use dokulab_engine::Shape;
use std::collections::BTreeSet;

const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 16;

pub(super) const UNSOLVED: Colour = [205, 208, 212];

/// The column and the row of a cell.
pub(super) type Cell = (usize, usize);

/// What tells the columns apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hardness {
    Grade,
    /// In bands of so many percent.
    Fill(u8),
    Rank,
    /// Nothing: there is one column.
    Unknown,
}

pub(super) struct Cells<'a> {
    scene: &'a Scene<'a>,
    hardness: Hardness,
    columns: Vec<u8>,
    shapes: Vec<(usize, Shape)>,
}

impl<'a> Cells<'a> {
    /// None if there are no grids, or too many orders.
    pub fn of(scene: &'a Scene) -> Option<Cells<'a>> {
        let places: BTreeSet<_> =
            scene.grid_trials().map(|it| (by_size(it.row.shape), it.row.fill)).collect();
        let shapes: BTreeSet<_> = places.iter().map(|(shape, _)| *shape).collect();
        let bands =
            |band: u8| BTreeSet::from_iter(places.iter().map(|(_, fill)| fill / band)).len();
        let band = [1, 5].into_iter().find(|&band| bands(band) <= MOST_COLUMNS).unwrap_or(10);
        let banded: BTreeSet<_> = places.iter().map(|(shape, fill)| (shape, fill / band)).collect();
        let hardness = if scene.grid_trials().all(|trial| scene.grade(trial).is_some()) {
            Hardness::Grade
        } else if shapes.len() == 1 && scene.grid_trials().all(|trial| trial.row.rank.is_some()) {
            Hardness::Rank
        } else if banded.len() >= 2 * shapes.len() {
            Hardness::Fill(band)
        } else {
            Hardness::Unknown
        };
        let mut cells =
            Cells { scene, hardness, columns: Vec::new(), shapes: Vec::from_iter(shapes) };
        cells.columns = Vec::from_iter(BTreeSet::from_iter(
            scene.grid_trials().filter_map(|it| cells.column_of(it)),
        ));
        (1..=MOST_ROWS).contains(&cells.shapes.len()).then_some(cells)
    }

    /// Whether there is more than one row, and more than one column.
    pub fn is_table(&self) -> bool {
        self.shapes.len() > 1 && self.columns.len() > 1
    }

    fn column_of(&self, trial: &Trial) -> Option<u8> {
        match self.hardness {
            _ if !trial.has_grid() => None,
            Hardness::Grade => Some(self.scene.grade(trial)? as u8),
            Hardness::Fill(band) => Some(trial.row.fill / band * band),
            Hardness::Rank => trial.row.rank,
            Hardness::Unknown => Some(0),
        }
    }

    pub fn cell(&self, trial: &Trial) -> Option<Cell> {
        let column = self.columns.binary_search(&self.column_of(trial)?).ok()?;
        Some((column, self.shapes.binary_search(&by_size(trial.row.shape)).ok()?))
    }

    /// An empty map, wide enough for these texts in its cells.
    pub fn chart<'t>(&self, title: &str, texts: impl Iterator<Item = &'t String>) -> Chart {
        let name = |&column: &u8| match self.hardness {
            Hardness::Grade => Grade::ALL[usize::from(column)].name().to_owned(),
            Hardness::Fill(band @ 2..) => {
                format!("{column}–{}", column.saturating_add(band - 1).min(100))
            }
            Hardness::Fill(_) | Hardness::Rank => column.to_string(),
            Hardness::Unknown => "all".to_owned(),
        };
        let heading = match self.hardness {
            Hardness::Grade | Hardness::Unknown => "Puzzles",
            Hardness::Fill(_) => "Cells given (%)",
            Hardness::Rank => "Difficulty rank",
        };
        let x = Axis::categories(heading, self.columns.iter().map(name));
        let y = Axis::categories("Order", self.shapes.iter().map(|(_, shape)| shape_name(*shape)));
        let cell_width = texts.map(|text| font::width(text) * 13.0).fold(60.0, f32::max) + 8.0;
        let width = (cell_width as u32 * self.columns.len() as u32 + 70).max(Chart::COLUMN_WIDTH);
        let mut chart = self.scene.chart(title, x, y);
        chart.plot_size(width, 37 * self.shapes.len() as u32);
        chart
    }
}

/// Fills a cell, and writes one or two lines into it.
pub(super) fn paint(chart: &mut Chart, (column, row): Cell, colour: Colour, lines: &[String]) {
    let x = column as f64;
    let y = row as f64;
    chart.block(colour, [(x - 0.49, y + 0.475), (x + 0.49, y - 0.475)]);
    let [red, green, blue] = colour.map(f64::from);
    let ink = if 0.3 * red + 0.59 * green + 0.11 * blue < 135.0 { [255; 3] } else { [20; 3] };
    let top = y + 0.205 * (lines.len() as f64 - 1.0);
    for (number, line) in (0..).map(f64::from).zip(lines) {
        chart.label(ink, (x, top - 0.41 * number), line);
    }
}

/// The colour that lies a share of the way from one to another.
pub(super) fn mixed(from: Colour, to: Colour, share: f64) -> Colour {
    [0, 1, 2]
        .map(|at| (f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * share) as u8)
}
