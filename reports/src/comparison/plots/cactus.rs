//! How many runs each strategy solves within a given time.

use super::{Plot, Scene, solved_times, time_axis};
use crate::plot::{Axis, Point};

const MARKERS: usize = 8;

pub(super) fn plot(scene: &Scene, suffix: &str) -> Plot<'static> {
    let drawn = scene.best.iter().chain(&scene.series);
    let curves: Vec<_> =
        drawn.map(|series| (series, curve(&solved_times(series.trials)))).collect();
    let runs = curves.iter().map(|(series, _)| series.trials.len()).max().unwrap_or(0);
    let times = curves.iter().flat_map(|(_, points)| points).map(|(_, time)| *time);
    let mut chart =
        scene.chart("Cactus", Axis::count("Runs solved", runs), time_axis("Time for each", times));
    for (series, points) in curves {
        let stride = points.len().div_ceil(MARKERS).max(1);
        let marked = points.iter().copied().rev().step_by(stride).collect();
        chart.line(series.pen, points).markers(series.pen, marked).key(series.pen, &series.label());
    }
    let caption = "Each strategy's solved runs, fastest first. Lower and further right is better. A larger corpus has more runs here.";
    Plot::new(format!("cactus{suffix}"), chart, caption)
}

/// The points that make a visible difference.
fn curve(times: &[f64]) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    let step = times.len() as f64 / 200.0;
    for (index, &time) in times.iter().enumerate() {
        let count = index as f64 + 1.0;
        let next = times.get(index + 1).unwrap_or(&f64::INFINITY);
        if points.last().is_none_or(|last| count - last.0 >= step || *next > last.1 * 1.1) {
            points.push((count, time));
        }
    }
    points
}
