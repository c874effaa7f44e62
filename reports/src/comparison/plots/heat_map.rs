//! Order against fill: each strategy's times, and which strategy wins where.

use super::{Group, Plot, Scene, Series, by_size, range, shape_name, suffix};
use crate::plot::{Axis, Chart, Colour};
use crate::units::{round_time, time};
use dokulab_engine::Shape;
use std::collections::{BTreeMap, BTreeSet};

const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 16;
const MOST_PLOTS: usize = 8;

const UNSOLVED: Colour = [232, 234, 237];

/// From fast to slow. It darkens all the way, so it reads in grey too.
const RAMP: [Colour; 5] =
    [[255, 250, 214], [170, 220, 180], [65, 176, 196], [34, 94, 168], [14, 34, 98]];

/// The column and the row of a cell.
type Cell = (usize, usize);

/// The fills and shapes that the run has.
struct Layout {
    fills: Vec<u8>,
    /// The width in percent of the bands that fills are gathered into.
    band: u8,
    shapes: Vec<(usize, Shape)>,
}

/// None unless the run varies both the order and, apart from it, the fill.
pub(super) fn plots(scene: &Scene) -> Vec<Plot> {
    let Some(layout) = Layout::of(scene) else { return Vec::new() };
    let cells_of = |series: &Series| series.grouped(|it| layout.cell(it.row.fill, it.row.shape));
    let maps: Vec<_> = scene.series.iter().map(|series| (series, cells_of(series))).collect();
    let scale = range(maps.iter().flat_map(|(_, cells)| cells.values()).filter_map(|it| it.median));
    let mut plots = Vec::from_iter((maps.len() > 1).then(|| winners(scene, &layout, &maps)));
    for (series, cells) in maps.iter().take(MOST_PLOTS) {
        let mut chart = layout.chart(scene, &series.label());
        for (&cell, group) in cells {
            paint(&mut chart, cell, group, group.median.map(|median| shade(median, scale)));
        }
        let caption = "The median time; darker is slower. In grey cells, half or more of the \
                       runs were not solved. A fraction gives the runs solved.";
        let stem = format!("heat-map{}", suffix(series.number, series.name));
        plots.push(Plot { stem, chart, caption });
    }
    plots
}

fn winners(scene: &Scene, layout: &Layout, maps: &[(&Series, BTreeMap<Cell, Group>)]) -> Plot {
    let mut best: BTreeMap<Cell, (&Series, Group)> = BTreeMap::new();
    let rank = |group: &Group| (group.median.unwrap_or(f64::INFINITY), group.runs - group.solved);
    for (series, cells) in maps {
        for (&cell, group) in cells {
            let known = best.entry(cell).or_insert((series, *group));
            if rank(group) < rank(&known.1) {
                *known = (series, *group);
            }
        }
    }
    let mut chart = layout.chart(scene, "The fastest strategy");
    for (&cell, (series, group)) in &best {
        paint(&mut chart, cell, group, group.median.map(|_| series.pen.colour()));
    }
    for (series, _) in maps {
        chart.key(series.pen, &series.label());
    }
    let caption = "The strategy with the lowest median time, and that time. In grey cells, none \
                   solved more than half of the runs.";
    Plot { stem: "heat-map-best".to_owned(), chart, caption }
}

impl Layout {
    fn of(scene: &Scene) -> Option<Layout> {
        let pairs: BTreeSet<_> =
            scene.trials().map(|it| (by_size(it.row.shape), it.row.fill)).collect();
        let banded =
            |band: u8| -> BTreeSet<u8> { pairs.iter().map(|it| it.1 / band * band).collect() };
        let band =
            [1, 5].into_iter().find(|&band| banded(band).len() <= MOST_COLUMNS).unwrap_or(10);
        let shapes: BTreeSet<_> = pairs.iter().map(|(shape, _)| *shape).collect();
        let layout =
            Layout { fills: Vec::from_iter(banded(band)), band, shapes: Vec::from_iter(shapes) };
        let cells: BTreeSet<_> =
            pairs.iter().map(|((_, shape), fill)| layout.cell(*fill, *shape)).collect();
        let rows = layout.shapes.len();
        ((2..=MOST_ROWS).contains(&rows) && cells.len() >= 2 * rows).then_some(layout)
    }

    fn cell(&self, fill: u8, shape: Shape) -> Option<Cell> {
        let column = self.fills.binary_search(&(fill / self.band * self.band)).ok()?;
        Some((column, self.shapes.binary_search(&by_size(shape)).ok()?))
    }

    fn chart(&self, scene: &Scene, title: &str) -> Chart {
        let fill_name = |&fill: &u8| match self.band {
            1 => fill.to_string(),
            band => format!("{fill}–{}", fill.saturating_add(band - 1).min(100)),
        };
        let x = Axis::categories("Cells given (%)", self.fills.iter().map(fill_name));
        let y = Axis::categories("Order", self.shapes.iter().map(|(_, shape)| shape_name(*shape)));
        let mut chart = scene.chart(title, x, y);
        let limit = round_time(scene.limit);
        chart
            .subtitle(&format!("Median one-puzzle latency, unless marked as batch; limit {limit}"));
        chart.size(760, (110 + 36 * self.shapes.len() as u32).max(300));
        chart
    }
}

fn paint(chart: &mut Chart, (column, row): Cell, group: &Group, colour: Option<Colour>) {
    let x = column as f64;
    let y = row as f64;
    let colour = colour.unwrap_or(UNSOLVED);
    chart.block(colour, [(x - 0.485, y + 0.475), (x + 0.485, y - 0.475)]);
    let [red, green, blue] = colour.map(f64::from);
    let ink = if 0.3 * red + 0.59 * green + 0.11 * blue < 135.0 { [255; 3] } else { [20; 3] };
    let share = format!("{}/{}", group.solved, group.runs);
    match group.median.map(time) {
        Some(median) if group.solved == group.runs => chart.label(ink, (x, y), &median),
        Some(median) => chart.label(ink, (x, y + 0.19), &median).label(ink, (x, y - 0.19), &share),
        None => chart.label(ink, (x, y), &share),
    };
}

fn shade(time: f64, (low, high): (f64, f64)) -> Colour {
    let low = low.max(1e-9);
    let share = (time.max(low) / low).ln() / (high / low).max(2.0).ln();
    let place = share.min(1.0) * (RAMP.len() - 1) as f64;
    let from = RAMP[place.floor() as usize];
    let to = RAMP[place.ceil() as usize];
    let mixed =
        |at: usize| f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * place.fract();
    [0, 1, 2].map(|at| mixed(at) as u8)
}
