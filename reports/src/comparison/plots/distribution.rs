//! The spread of each strategy's times, as box plots.

use super::{Plot, Scene, Series, solved_times, time_axis};
use crate::plot::{Axis, Chart, Pen};
use dokulab_difficulty::calibration::quantile;

const SHARES: [f64; 7] = [0.0, 0.01, 0.25, 0.5, 0.75, 0.99, 1.0];

pub(super) fn plot(scene: &Scene, suffix: &str) -> Plot<'static> {
    let row_of = |series: &Series| {
        let times = solved_times(series.trials);
        let label = format!("{}  {}/{}", series.label(), times.len(), series.trials.len());
        let marks = SHARES.map(|share| quantile(&times, share).unwrap_or(0.0));
        (label, (!times.is_empty()).then_some((series.pen, marks)))
    };
    let (labels, boxes): (Vec<_>, Vec<_>) = scene.series.iter().rev().map(row_of).unzip();
    let x = time_axis("Time of solved runs", boxes.iter().flatten().flat_map(|(_, marks)| *marks));
    let mut chart = scene.chart("Distribution", x, Axis::categories("", labels));
    chart.plot_size(Chart::COLUMN_WIDTH, 30 + 22 * scene.series.len() as u32);
    for (y, drawn) in (0..).map(f64::from).zip(boxes) {
        let Some((pen, [least, low, lower, median, upper, high, most])) = drawn else { continue };
        chart
            .line(pen, vec![(low, y), (high, y)])
            .block(pen.colour(), [(lower, y + 0.22), (upper, y - 0.22)])
            .markers(pen, vec![(least, y), (most, y)])
            .line(Pen::BLACK, vec![(median, y - 0.3), (median, y + 0.3)]);
    }
    let caption = "Median, quartiles, 1st and 99th percentiles, and extremes, of the solved runs alone. The fraction beside each name says how many those are.";
    Plot::new(format!("distribution{suffix}"), chart, caption)
}
