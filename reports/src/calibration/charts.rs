//! The charts of a calibration.

use super::{CalibrationReport, Effort};
use crate::plot::{Axis, Chart, Pen};
use dokulab_difficulty::Rank;

/// A logarithmic axis that covers some values.
fn axis(title: &str, values: impl Iterator<Item = f64>) -> Axis {
    let (low, high) = values.fold((f64::MAX, 0.0), |(low, high), it| (it.min(low), it.max(high)));
    Axis::log(title, low, high)
}

fn real_times(report: &CalibrationReport) -> Axis {
    axis("Real time (s)", report.calibration.predictions.iter().map(|(timing, _)| timing.seconds))
}

pub fn accuracy(report: &CalibrationReport) -> Chart {
    let predicted = report.calibration.predictions.iter().map(|(_, estimate)| estimate.seconds);
    let x = axis("Predicted time (s)", predicted);
    let y = real_times(report);
    let low = x.ends().0.max(y.ends().0);
    let high = x.ends().1.min(y.ends().1);
    let mut chart = Chart::new("Predicted and real times", x, y);
    chart.guide(vec![(low, low), (high, high)]);
    for (index, rank) in Rank::ALL.into_iter().enumerate() {
        chart
            .cloud(Pen::nth(index), report.times_of(rank))
            .key(Pen::nth(index), &format!("Rank {rank}"));
    }
    chart
}

pub fn ranks(report: &CalibrationReport) -> Chart {
    let x = Axis::categories("Rank", Rank::ALL.map(|rank| rank.to_string()));
    let mut chart = Chart::new("Real times by rank", x, real_times(report));
    let mut medians = Vec::new();
    for (index, rank) in Rank::ALL.into_iter().enumerate() {
        let Some([lower, median, upper]) = report.quartiles_of(rank) else { continue };
        let at = index as f64;
        // Steps of the golden ratio spread the marks evenly across the column.
        let spread = (0..).map(|number| at + 0.5 * (f64::from(number) * 0.618).fract() - 0.25);
        let times = report.times_of(rank).into_iter().map(|(_, real)| real);
        chart.block([220, 220, 220], [(at - 0.35, lower), (at + 0.35, upper)]);
        chart.cloud(Pen::nth(index), spread.zip(times).collect());
        medians.push((at, median));
    }
    chart.line(Pen::BLACK, medians);
    chart
}

pub fn effort(report: &CalibrationReport, effort: &Effort) -> Chart {
    // One is added so that no effort at all has a place on the logarithmic axis.
    let points: Vec<_> = report.points(effort).into_iter().map(|(x, y)| (x + 1.0, y)).collect();
    let x = axis(&format!("1 + {}", effort.unit), points.iter().map(|point| point.0));
    let mut chart = Chart::new(&format!("People against {}", effort.solver), x, real_times(report));
    chart.cloud(Pen::nth(0), points);
    chart
}
