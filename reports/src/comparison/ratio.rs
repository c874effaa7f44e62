//! How many times faster one side of some pairs is, with a bootstrap interval.
//!
//! Puzzles and seeds are resampled apart, so the interval covers both the choice of puzzles and
//! the spread from run to run. Puzzles that shared a batch have one time between them, and count
//! as one unit.

use super::trials::{Numbering, Trial};
use dokulab_engine::Rng;
use std::collections::HashMap;

const RESAMPLES: usize = 1000;

/// More units or seeds than this are pooled, which bounds the work and leaves sums unchanged.
const MOST_UNITS: usize = 128;
const MOST_CELLS: usize = 1024;

/// No clock here tells shorter times apart.
const SHORTEST_TIME: f64 = 1e-9;

/// The first side's time over the second's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ratio {
    pub value: f64,
    /// At 95%. None with fewer than three units and fewer than three seeds.
    pub interval: Option<[f64; 2]>,
}

/// Two times for one puzzle and seed.
pub(super) struct Pair {
    /// Whether its unit is a batch. Batches and lone puzzles are numbered apart.
    is_batch: bool,
    unit: u32,
    seed: u32,
    times: [f64; 2],
}

/// Puts each pair of trials, with the times that count for them, into its unit.
pub(super) fn pairs<'a>(timed: impl Iterator<Item = ([Trial<'a>; 2], [f64; 2])>) -> Vec<Pair> {
    let mut first_of_batch = HashMap::new();
    let [mut lone, mut batches, mut seeds] = [(); 3].map(|()| Numbering::starting_with([]));
    let pair = |(trials, times): ([Trial; 2], [f64; 2])| {
        let batched = trials.iter().filter(|it| it.is_batch).max_by_key(|it| it.row.batch);
        let unit = match batched {
            Some(it) => {
                let batch = (it.corpus, it.seed, it.row.wall_seconds.to_bits());
                batches.of(*first_of_batch.entry(batch).or_insert(it.puzzle))
            }
            None => lone.of(trials[1].puzzle),
        };
        let times = times.map(|time| time.max(SHORTEST_TIME));
        Pair { is_batch: batched.is_some(), unit, seed: seeds.of(trials[1].seed), times }
    };
    timed.map(pair).collect()
}

impl Ratio {
    /// The ratio of the total times.
    pub fn of_totals(pairs: &[Pair]) -> Option<Ratio> {
        bootstrap(pairs, |times| times, |[first, second]| (first / second).ln())
    }

    /// The geometric mean of the pairs' ratios.
    pub fn geometric(pairs: &[Pair]) -> Option<Ratio> {
        bootstrap(pairs, |[first, second]| [(first / second).ln(), 1.0], |[sum, count]| sum / count)
    }
}

/// `terms` are summed over the pairs, and `log_ratio` makes the statistic of the sums.
fn bootstrap(
    pairs: &[Pair],
    terms: fn([f64; 2]) -> [f64; 2],
    log_ratio: fn([f64; 2]) -> f64,
) -> Option<Ratio> {
    // One batch may weigh as much as all lone puzzles, so each kind is drawn among its own.
    let [lone, batches] = [false, true].map(|is_batch| {
        let kind = pairs.iter().filter(|pair| pair.is_batch == is_batch);
        kind.map(|pair| pair.unit as usize + 1).max().unwrap_or(0).min(MOST_UNITS)
    });
    let units = lone + batches;
    let fewest = [lone, batches].into_iter().filter(|&it| it > 0).min()?;
    let kind_of = |is_batch: bool| if is_batch { (lone, batches) } else { (0, lone) };
    let seeds = (pairs.iter().map(|pair| pair.seed as usize).max()? + 1).min(MOST_CELLS / units);
    let mut cells = vec![[0.0; 2]; units * seeds];
    for pair in pairs {
        let (first, count) = kind_of(pair.is_batch);
        let cell =
            &mut cells[pair.seed as usize % seeds * units + first + pair.unit as usize % count];
        *cell = add(*cell, terms(pair.times));
    }
    let centre = log_ratio(cells.iter().copied().fold([0.0; 2], add));
    let interval = widening(fewest.max(seeds)).map(|widening| {
        let mut rng = Rng::new(0);
        let mut drawn = vec![0; units];
        let resample = || {
            for (at, unit) in drawn.iter_mut().enumerate() {
                let (first, count) = kind_of(at >= lone);
                *unit = first + rng.below(count);
            }
            let rows = (0..seeds).map(|_| &cells[rng.below(seeds) * units..]);
            log_ratio(
                rows.fold([0.0; 2], |sum, row| drawn.iter().fold(sum, |s, &u| add(s, row[u]))),
            )
        };
        // A resample may hit only cells without a pair.
        let filled = std::iter::repeat_with(resample).filter(|value| value.is_finite());
        let mut values: Vec<f64> = filled.take(RESAMPLES).collect();
        values.sort_by(f64::total_cmp);
        let [low, high] = [RESAMPLES / 40, RESAMPLES - 1 - RESAMPLES / 40].map(|at| values[at]);
        [low.min(centre), high.max(centre)].map(|end| (centre + (end - centre) * widening).exp())
    });
    Some(Ratio { value: centre.exp(), interval })
}

fn add(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

/// A percentile interval from a small sample is too narrow. This factor makes it as wide as
/// Student's t would.
fn widening(size: usize) -> Option<f64> {
    const STUDENT_FROM_THREE: [f64; 6] = [4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let freedom = size as f64 - 1.0;
    let student = STUDENT_FROM_THREE.get(size.checked_sub(3)?).copied();
    Some(student.unwrap_or(1.96 + 2.7 / freedom) / 1.96 * (size as f64 / freedom).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_one_seed(times: impl IntoIterator<Item = [f64; 2]>) -> Vec<Pair> {
        (0..)
            .zip(times)
            .map(|(unit, times)| Pair { is_batch: false, unit, seed: 0, times })
            .collect()
    }

    #[test]
    fn totals_and_geometric_means_are_what_they_say() {
        let pairs = on_one_seed([[8.0, 1.0], [2.0, 4.0]]);
        let [totals, geometric] =
            [Ratio::of_totals, Ratio::geometric].map(|it| it(&pairs).unwrap());
        assert!((totals.value - 2.0).abs() < 1e-12 && (geometric.value - 2.0).abs() < 1e-12);
        assert_eq!(totals.interval, None);
        let uneven = on_one_seed([[90.0, 10.0], [1.0, 1.0]]);
        assert!((Ratio::of_totals(&uneven).unwrap().value - 91.0 / 11.0).abs() < 1e-12);
        assert!((Ratio::geometric(&uneven).unwrap().value - 3.0).abs() < 1e-12);
        assert_eq!(Ratio::of_totals(&[]), None);
    }

    #[test]
    fn the_interval_holds_the_true_ratio_about_19_times_in_20() {
        let mut rng = Rng::new(5);
        for size in [3, 8, 300] {
            let mut holds = || {
                let mut noisy = |time: f64| time * (rng.fraction() + rng.fraction()).exp();
                let pairs = on_one_seed((0..size).map(|_| [noisy(3.0), noisy(1.0)]));
                let [low, high] = Ratio::of_totals(&pairs).unwrap().interval.unwrap();
                (low..high).contains(&3.0)
            };
            let held = (0..200).filter(|_| holds()).count();
            assert!((180..200).contains(&held), "{held} of 200 with {size} puzzles");
        }
    }

    #[test]
    fn a_heavy_batch_is_in_every_resample() {
        let of_seed = |seed| {
            let lone =
                (0..20).map(move |unit| Pair { is_batch: false, unit, seed, times: [1.0; 2] });
            lone.chain([Pair {
                is_batch: true,
                unit: 0,
                seed,
                times: [190.0 + f64::from(seed), 1.0],
            }])
        };
        let ratio = Ratio::of_totals(&(0..3).flat_map(of_seed).collect::<Vec<_>>()).unwrap();
        let [low, high] = ratio.interval.unwrap();
        assert!(9.0 < low && low < high && high < 11.0, "{ratio:?}");
    }

    #[test]
    fn a_slow_repeat_widens_the_interval_however_many_puzzles_agree() {
        let pair = |at: u32| Pair {
            is_batch: false,
            unit: at / 4,
            seed: at % 4,
            times: [f64::from(at % 4 + 1), 2.5],
        };
        let ratio = Ratio::of_totals(&(0..4000).map(pair).collect::<Vec<_>>()).unwrap();
        let [low, high] = ratio.interval.unwrap();
        assert!(low < 0.7 && high > 1.3, "{ratio:?}");
    }
}
