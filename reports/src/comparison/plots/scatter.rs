//! Each strategy against the baseline, run by run.

use super::{Plot, Scene, Series, by_size, range, shape_name, suffix};
use crate::comparison::trials::{Trial, paired};
use crate::plot::{Axis, Pen, Point};
use dokulab_engine::Status;
use std::collections::{BTreeMap, BTreeSet};

const MOST_PLOTS: usize = 8;

/// Points in one plot, over all shapes, before those that hide each other are left out.
const MOST_POINTS: usize = 2000;

const CAPTION: &str = "A mark for each puzzle and seed, thinned where they crowd. Below the diagonal, the strategy on the \
                       vertical axis is faster. Marks beyond a dashed line were not solved.";

pub(super) fn plots(scene: &Scene, baseline_number: usize) -> Vec<Plot> {
    let Some(baseline) = scene.series.iter().find(|it| it.number == baseline_number) else {
        return Vec::new();
    };
    let others = scene.series.iter().filter(|series| series.number != baseline_number);
    others.take(MOST_PLOTS).map(|other| plot(scene, baseline, other)).collect()
}

fn plot(scene: &Scene, baseline: &Series, other: &Series) -> Plot {
    let unsolved = scene.limit * 2.0;
    let time = |trial: Trial| trial.time().unwrap_or(unsolved);
    let mut clouds: BTreeMap<_, Vec<Point>> = BTreeMap::new();
    for [x, y] in paired(baseline.trials, other.trials) {
        if x.status != Status::Unsupported && y.status != Status::Unsupported {
            clouds.entry(by_size(x.row.shape)).or_default().push((time(x), time(y)));
        }
    }
    let (low, high) = range(clouds.values().flatten().flat_map(|&(x, y)| [x, y]));
    let [x, y] = [baseline, other].map(|series| Axis::time(&series.label(), low, high));
    let (start, end) = x.ends();
    let mut chart = scene.chart("Head to head", x, y);
    chart.guide(vec![(start, start), (end, end)]);
    if high == unsolved {
        chart.guide(vec![(start, scene.limit), (scene.limit, scene.limit), (scene.limit, start)]);
    }
    // A shape keeps its pen from plot to plot.
    let shapes: BTreeSet<_> = baseline.trials.iter().map(|it| by_size(it.row.shape)).collect();
    for (index, key) in shapes.iter().enumerate() {
        let Some(points) = clouds.get(key) else { continue };
        let pen = Pen::nth(index);
        chart.thin_cloud(pen, points.clone(), MOST_POINTS / clouds.len());
        chart.key(pen, &format!("order {}", shape_name(key.1)));
    }
    Plot { stem: format!("scatter{}", suffix(other.number, other.name)), chart, caption: CAPTION }
}
