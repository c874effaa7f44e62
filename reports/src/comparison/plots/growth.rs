//! Time against the order of the grid, the difficulty rank and the fill.

use super::{Plot, Scene, Series, range, time_axis};
use crate::comparison::averages::Distribution;
use crate::comparison::trials::Trial;
use crate::plot::{Axis, Chart, Point};
use crate::units::{by_size, shape_name};
use dokulab_corpora::Grade;
use std::collections::{BTreeMap, BTreeSet};

const CAPTION: &str = "The median of all runs. On the dashed line, half or more were not solved.";

/// An order has plots against the fill if it has this many fills.
const FEWEST_FILLS: usize = 3;
const MOST_ORDERS: usize = 16;
/// More would hide the curve.
const MOST_MARKERS: usize = 21;

/// One plot of everything, and for graded corpora one of each grade.
pub(super) fn by_order(scene: &Scene) -> Vec<Plot<'static>> {
    let shapes: BTreeSet<_> = scene.grid_trials().map(|trial| by_size(trial.row.shape)).collect();
    if shapes.is_empty() {
        return Vec::new();
    }
    let place = |side: usize| (side as f64).sqrt();
    let axis = stepped(
        "Order (side of a box)",
        shapes.iter().map(|&(side, shape)| (place(side), shape_name(shape))).collect(),
    );
    let plot = |title: &str, stem: String, grade: Option<Grade>| {
        let is_in =
            |trial: &Trial| trial.has_grid() && (grade.is_none() || scene.grade(trial) == grade);
        let curves = curves(scene, |trial| is_in(trial).then_some(trial.row.shape.side()), place);
        Plot::new(stem, medians(scene, title, axis.clone(), &curves), CAPTION)
    };
    let mut plots = vec![plot("Time against order", "time-by-order".to_owned(), None)];
    let mut orders_of: BTreeMap<Grade, BTreeSet<usize>> = BTreeMap::new();
    for (grade, trial) in scene.grid_trials().filter_map(|trial| Some((scene.grade(trial)?, trial)))
    {
        orders_of.entry(grade).or_default().insert(trial.row.shape.side());
    }
    for (&grade, _) in
        orders_of.iter().filter(|(_, orders)| orders.len() > 1 && orders_of.len() > 1)
    {
        let name = grade.name();
        plots.push(plot(
            &format!("Time against order, {name} puzzles"),
            format!("time-by-order-{name}"),
            Some(grade),
        ));
    }
    plots
}

pub(super) fn by_rank(scene: &Scene) -> Option<Plot<'static>> {
    let ranks: BTreeSet<u8> = scene.grid_trials().filter_map(|trial| trial.row.rank).collect();
    (ranks.len() > 1).then(|| {
        let axis = stepped(
            "Difficulty rank",
            ranks.iter().map(|&rank| (f64::from(rank), rank.to_string())).collect(),
        );
        let curves = curves(scene, |trial| trial.row.rank.map(usize::from), |rank| rank as f64);
        Plot::new(
            "time-by-rank".to_owned(),
            medians(scene, "Time against rank", axis, &curves),
            CAPTION,
        )
    })
}

/// For each order, the time and the share solved. Graded corpora differ in more than their fill,
/// so they are left out.
pub(super) fn by_fill(scene: &Scene) -> Vec<Plot<'static>> {
    let mut fills_of: BTreeMap<_, BTreeSet<u8>> = BTreeMap::new();
    for trial in scene.grid_trials().filter(|trial| scene.grade(trial).is_none()) {
        fills_of.entry(by_size(trial.row.shape)).or_default().insert(trial.row.fill);
    }
    fills_of.retain(|_, fills| fills.len() >= FEWEST_FILLS);
    let mut plots = Vec::new();
    for (&(_, shape), fills) in fills_of.iter().take(MOST_ORDERS) {
        let (low, high) = range(fills.iter().map(|&fill| f64::from(fill)));
        let axis = Axis::linear("Cells given (%)", low, high);
        let is_in =
            |trial: &Trial| trial.family().shape() == Some(shape) && scene.grade(trial).is_none();
        let curves = curves(
            scene,
            |trial| is_in(trial).then_some(trial.row.fill.into()),
            |fill| fill as f64,
        );
        let order = shape_name(shape);
        let times =
            medians(scene, &format!("Time against fill, order {order}"), axis.clone(), &curves);
        let percentages =
            (0..=4).map(|step| (25.0 * f64::from(step), (25 * step).to_string())).collect();
        let y = Axis::with_ticks("Runs solved (%)", -4.0, 104.0, percentages);
        let mut shares = scene.chart(&format!("Share solved against fill, order {order}"), axis, y);
        draw(&mut shares, &curves, |group| 100.0 * group.solved_share());
        plots.push(Plot::new(format!("time-by-fill-order-{order}"), times, CAPTION));
        plots.push(Plot::new(
            format!("solved-by-fill-order-{order}"),
            shares,
            "The share of the runs that were solved within the limit.",
        ));
    }
    plots
}

fn stepped(title: &str, ticks: Vec<(f64, String)>) -> Axis {
    let (low, high) = range(ticks.iter().map(|(at, _)| *at));
    Axis::with_ticks(title, low - 0.4, high + 0.4, ticks)
}

/// A strategy's runs at each place along the axis.
type Curve<'a> = (&'a Series<'a>, Vec<(f64, Distribution)>);

fn curves<'a>(
    scene: &'a Scene,
    key: impl Fn(&Trial) -> Option<usize>,
    place: fn(usize) -> f64,
) -> Vec<Curve<'a>> {
    let curve = |series: &'a Series<'a>| {
        (
            series,
            Vec::from_iter(
                series.grouped(&key).into_iter().map(|(key, group)| (place(key), group)),
            ),
        )
    };
    scene.series.iter().map(curve).filter(|(_, groups)| !groups.is_empty()).collect()
}

fn medians(scene: &Scene, title: &str, x: Axis, curves: &[Curve]) -> Chart {
    let median = |group: &Distribution| group.quantile(0.5).unwrap_or(scene.limit);
    let times = || curves.iter().flat_map(|(_, groups)| groups).map(|(_, group)| median(group));
    let (left, right) = x.ends();
    let mut chart = scene.chart(title, x, time_axis("Median time", times()));
    if times().any(|time| time == scene.limit) {
        chart.guide(vec![(left, scene.limit), (right, scene.limit)]);
    }
    draw(&mut chart, curves, median);
    chart
}

fn draw(chart: &mut Chart, curves: &[Curve], height: impl Fn(&Distribution) -> f64) {
    // Where curves coincide, the strategy that was named first lies on top.
    for (series, groups) in curves.iter().rev() {
        let points: Vec<Point> = groups.iter().map(|(at, group)| (*at, height(group))).collect();
        let marked = points.iter().step_by(points.len().div_ceil(MOST_MARKERS)).copied().collect();
        chart.line(series.pen, points).markers(series.pen, marked);
    }
    for (series, _) in curves {
        chart.key(series.pen, &series.label());
    }
}
