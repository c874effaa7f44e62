//! Each strategy's times, by order and hardness.

use super::cells::{Cells, UNSOLVED, mixed, paint};
use super::{Plot, Scene, range, suffix};
use crate::comparison::averages::Distribution;
use crate::plot::{Colour, Pen};
use crate::units::{round_time, time};

/// From fast to slow. It darkens all the way, so it reads in grey too.
const RAMP: [Colour; 5] =
    [[255, 250, 214], [170, 220, 180], [65, 176, 196], [34, 94, 168], [14, 34, 98]];

const CAPTION: &str =
    "The median time, on one scale for all strategies. A fraction gives the runs solved.";

/// None unless the run varies both the order and, apart from it, the hardness.
pub(super) fn plots(scene: &Scene, cells: &Cells) -> Vec<Plot<'static>> {
    if !cells.is_table() {
        return Vec::new();
    }
    let maps: Vec<_> =
        scene.series.iter().map(|series| (series, series.grouped(|it| cells.cell(it)))).collect();
    let scale = range(
        maps.iter().flat_map(|(_, groups)| groups.values()).filter_map(|it| it.quantile(0.5)),
    );
    let mut plots = Vec::new();
    for (series, groups) in &maps {
        let texts: Vec<Vec<String>> = groups.values().map(lines).collect();
        let mut chart =
            cells.chart(&format!("Median time of {}", series.label()), texts.iter().flatten());
        for ((&cell, group), lines) in groups.iter().zip(&texts) {
            paint(
                &mut chart,
                cell,
                group.quantile(0.5).map_or(UNSOLVED, |median| shade(median, scale)),
                lines,
            );
        }
        let decades =
            (-9..6).map(|power| 10f64.powi(power)).filter(|it| (scale.0..=scale.1).contains(it));
        for decade in decades {
            chart.key(Pen::swatch(shade(decade, scale)), &round_time(decade));
        }
        chart.key(Pen::swatch(UNSOLVED), "half or more not solved");
        plots.push(Plot::new(
            format!("heat-map{}", suffix(series.number, series.name)),
            chart,
            CAPTION,
        ));
    }
    plots
}

fn lines(group: &Distribution) -> Vec<String> {
    let share =
        (group.solved() < group.runs()).then(|| format!("{}/{}", group.solved(), group.runs()));
    group.quantile(0.5).map(time).into_iter().chain(share).collect()
}

fn shade(time: f64, (low, high): (f64, f64)) -> Colour {
    let low = low.max(1e-9);
    let share = (time.max(low) / low).ln() / (high / low).max(2.0).ln();
    let place = share.min(1.0) * (RAMP.len() - 1) as f64;
    mixed(RAMP[place.floor() as usize], RAMP[place.ceil() as usize], place.fract())
}
