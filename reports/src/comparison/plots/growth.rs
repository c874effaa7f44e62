//! Time against the order of the grid, and against the difficulty rank.

use super::{Plot, Scene, by_size, shape_name, time_axis};
use crate::comparison::trials::Trial;
use crate::plot::{Axis, Point};
use std::collections::BTreeSet;

const CAPTION: &str = "The median of all runs. On the dashed line, half or more were not solved.";

pub(super) fn by_order(scene: &Scene) -> Plot {
    let shapes: BTreeSet<_> = scene.trials().map(|trial| by_size(trial.row.shape)).collect();
    let place = |side: usize| (side as f64).sqrt();
    let ticks = shapes.iter().map(|&(side, shape)| (place(side), shape_name(shape))).collect();
    let axis = stepped("Order (side of a box)", ticks);
    plot(scene, "order", axis, |trial| Some(trial.row.shape.side()), place)
}

pub(super) fn by_rank(scene: &Scene) -> Option<Plot> {
    let ranks: BTreeSet<u8> = scene.trials().filter_map(|trial| trial.row.rank).collect();
    let ticks = ranks.iter().map(|&rank| (f64::from(rank), rank.to_string())).collect();
    let rank_of = |trial: &Trial| trial.row.rank.map(usize::from);
    (ranks.len() > 1).then(|| {
        plot(scene, "rank", stepped("Difficulty rank", ticks), rank_of, |rank| rank as f64)
    })
}

fn stepped(title: &str, ticks: Vec<(f64, String)>) -> Axis {
    let (low, high) = super::range(ticks.iter().map(|(at, _)| *at));
    Axis::with_ticks(title, low - 0.4, high + 0.4, ticks)
}

fn plot(
    scene: &Scene,
    name: &str,
    x: Axis,
    key: fn(&Trial) -> Option<usize>,
    place: fn(usize) -> f64,
) -> Plot {
    let curve = |series: &super::Series| -> Vec<Point> {
        let groups = series.grouped(key).into_iter();
        groups.map(|(key, group)| (place(key), group.median.unwrap_or(scene.limit))).collect()
    };
    let curves: Vec<Vec<Point>> = scene.series.iter().map(curve).collect();
    let times = || curves.iter().flatten().map(|(_, time)| *time);
    let (left, right) = x.ends();
    let mut chart =
        scene.chart(&format!("Time against {name}"), x, time_axis("Median time", times()));
    if times().any(|time| time == scene.limit) {
        chart.guide(vec![(left, scene.limit), (right, scene.limit)]);
    }
    for (series, points) in scene.series.iter().zip(curves) {
        chart.line(series.pen, points.clone()).markers(series.pen, points);
        chart.key(series.pen, &series.label());
    }
    Plot { stem: format!("time-by-{name}"), chart, caption: CAPTION }
}
