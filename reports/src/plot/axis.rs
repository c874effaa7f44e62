//! Axes with round ticks and readable labels.

use crate::units::{plain, round_time};

/// The title, range and ticks of one side of a chart.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) title: String,
    pub(super) ticks: Vec<(f64, String)>,
    pub(super) has_grid: bool,
    low: f64,
    high: f64,
    is_log: bool,
}

impl Axis {
    /// A linear axis that covers `low` to `high`.
    pub fn linear(title: &str, low: f64, high: f64) -> Axis {
        Axis::stepped(title, low, high, 0.0)
    }

    /// An axis of whole numbers from 0.
    pub fn count(title: &str, most: usize) -> Axis {
        Axis::stepped(title, 0.0, most as f64, 1.0)
    }

    fn stepped(title: &str, low: f64, high: f64, least_step: f64) -> Axis {
        let low = if low.is_finite() { low } else { 0.0 };
        let high = if high.is_finite() && high > low { high } else { low + 1.0 };
        let rough = ((high - low) / 7.0).max(least_step);
        let decade = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|it| it * decade >= rough).unwrap_or(10.0) * decade;
        let first = (low / step).floor() as i64;
        let last = (high / step).ceil() as i64;
        let ticks = (first..=last).map(|at| at as f64 * step).map(|at| (at, plain(at))).collect();
        Axis::with_ticks(title, first as f64 * step, last as f64 * step, ticks)
    }

    /// A logarithmic axis that covers `low` to `high`. Smaller values land on its edge.
    pub fn log(title: &str, low: f64, high: f64) -> Axis {
        Axis::logarithmic(title, low, high, plain)
    }

    /// A logarithmic axis of seconds, labelled `1 ms`, `10 ms` and so on.
    pub fn time(title: &str, low: f64, high: f64) -> Axis {
        Axis::logarithmic(title, low, high, round_time)
    }

    fn logarithmic(title: &str, low: f64, high: f64, label: fn(f64) -> String) -> Axis {
        let high = if high.is_finite() { high.max(1e-9) } else { 1.0 };
        let low = low.max(1e-10).min(high) / 1.5;
        let high = high * 1.5;
        let first = low.log10().floor() as i32;
        let last = high.log10().ceil() as i32;
        let multiples: &[f64] = if high / low < 200.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let ticks = (first..=last)
            .flat_map(|power| multiples.iter().map(move |multiple| multiple * 10f64.powi(power)))
            .filter(|at| (low..=high).contains(at));
        let ticks = ticks.map(|at| (at, label(at))).collect();
        Axis { is_log: true, ..Axis::with_ticks(title, low, high, ticks) }
    }

    /// Names at 0, 1, 2 and so on.
    pub fn categories(title: &str, names: impl IntoIterator<Item: Into<String>>) -> Axis {
        let ticks: Vec<_> = (0..).map(f64::from).zip(names.into_iter().map(Into::into)).collect();
        let high = ticks.len().max(1) as f64 - 0.5;
        Axis { has_grid: false, ..Axis::with_ticks(title, -0.5, high, ticks) }
    }

    /// A linear axis with ticks and labels of the caller's choice.
    pub fn with_ticks(title: &str, low: f64, high: f64, ticks: Vec<(f64, String)>) -> Axis {
        Axis { title: title.to_owned(), ticks, has_grid: true, low, high, is_log: false }
    }

    /// The lowest and the highest value shown.
    pub fn ends(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// Where a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let scale = |value: f64| if self.is_log { value.max(self.low).ln() } else { value };
        ((scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_cover_any_data() {
        let labels =
            |axis: Axis| axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>();
        assert_eq!(labels(Axis::time("", 9e-7, 2e-3)), ["1 µs", "10 µs", "100 µs", "1 ms"]);
        assert_eq!(labels(Axis::linear("", 0.05, 0.31)).last().unwrap(), "0.35");
        assert_eq!(labels(Axis::count("", 2)), ["0", "1", "2"]);
        for axis in
            [Axis::time("", 0.0, 0.0), Axis::log("", f64::INFINITY, 0.0), Axis::count("", 0)]
        {
            assert!(axis.share(0.0).is_finite() && axis.low < axis.high);
        }
    }
}
