//! Means and quantiles in which each corpus weighs the same, however many puzzles it has.

use super::trials::{Trial, by_corpus};
use dokulab_engine::Status;

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

/// The mean over the corpora of each one's mean, of the trials that have a value.
pub(super) fn balanced_mean(
    trials: &[Trial],
    value: impl Fn(&Trial) -> Option<f64>,
) -> Option<f64> {
    mean(by_corpus(trials).filter_map(|trials| mean(trials.iter().filter_map(&value))))
}

/// The times of all runs that were attempted, in ascending order. Unsolved ones are infinite.
pub(super) struct Distribution {
    /// Each time with its weight. The weights add up to 1.
    times: Vec<(f64, f64)>,
}

impl Distribution {
    pub fn of(trials: &[Trial]) -> Distribution {
        let attempts: Vec<Trial> =
            trials.iter().filter(|it| it.status != Status::Unsupported).copied().collect();
        let corpora = by_corpus(&attempts).count() as f64;
        let mut times = Vec::with_capacity(attempts.len());
        for trials in by_corpus(&attempts) {
            let weight = 1.0 / (corpora * trials.len() as f64);
            times.extend(trials.iter().map(|it| (it.time().unwrap_or(f64::INFINITY), weight)));
        }
        times.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Distribution { times }
    }

    pub fn runs(&self) -> usize {
        self.times.len()
    }

    pub fn solved(&self) -> usize {
        self.times.partition_point(|(time, _)| time.is_finite())
    }

    pub fn solved_share(&self) -> f64 {
        self.times[..self.solved()].iter().map(|(_, weight)| weight).sum()
    }

    /// The time within which this share of the runs was solved; none if fewer were. Between two
    /// runs it is interpolated, and with equal weights that is the usual quantile.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        const ROUNDING: f64 = 1e-9;
        let first = self.times.first()?.1;
        let last = self.times.last()?.1;
        // A run stands in the middle of its weight, and the scale goes from the first to the last.
        let mut ahead = share * (1.0 - (first + last) / 2.0);
        let mut at = 0;
        while let Some(&[(low, low_weight), (high, high_weight)]) = self.times.get(at..at + 2) {
            let step = (low_weight + high_weight) / 2.0;
            if ahead < ROUNDING * step {
                break;
            } else if ahead < step * (1.0 - ROUNDING) {
                return Some(low + (high - low) * ahead / step).filter(|time| time.is_finite());
            }
            ahead -= step;
            at += 1;
        }
        Some(self.times[at].0).filter(|time| time.is_finite())
    }
}
