//! How many times faster one side of some pairs is, with an interval and a test.
//!
//! Each corpus gives one logarithm of a ratio, and they weigh equally. The uncertainty has three
//! sources, each estimated by the jackknife: the choice of puzzles, the seeds, and the timed calls
//! of batches. Each source gets Student's t for its own number of units, as Banerjee (1961)
//! proposed, so that two seeds count as two however many puzzles there are.

use super::trials::{Numbering, Trial};
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::collections::BTreeMap;

/// No clock here tells shorter times apart.
const SHORTEST_TIME: f64 = 1e-9;

/// The first side's time over the second's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ratio {
    pub value: f64,
    /// At 95%. None with fewer than three measurements.
    pub interval: Option<[f64; 2]>,
    sources: [Source; 3],
}

/// One source of the variance of the logarithm.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Source {
    variance: f64,
    freedom: f64,
}

/// Two times for one puzzle and seed.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    corpus: u32,
    puzzle: u32,
    seed: u32,
    /// The timed call, if that was a batch.
    batch: Option<u32>,
    times: [f64; 2],
}

/// Pairs of trials in the order of their corpora, with the times that count for them.
pub(super) fn pairs<'a>(timed: impl Iterator<Item = ([Trial<'a>; 2], [f64; 2])>) -> Vec<Pair> {
    let mut batches = Numbering::starting_with([]);
    let pair = |(trials, times): ([Trial; 2], [f64; 2])| {
        let batched = trials.iter().filter(|it| it.is_batch).max_by_key(|it| it.row.batch);
        let Trial { corpus, puzzle, seed, .. } = trials[1];
        let batch = batched.map(|it| batches.of((corpus, seed, it.row.wall_seconds.to_bits())));
        Pair { corpus, puzzle, seed, batch, times: times.map(|time| time.max(SHORTEST_TIME)) }
    };
    timed.map(pair).collect()
}

/// The sums from which either kind of ratio follows.
#[derive(Clone, Copy, Default)]
struct Sums {
    times: [f64; 2],
    logarithms: f64,
    count: f64,
}

impl Sums {
    fn of(pair: &Pair) -> Sums {
        Sums { times: pair.times, logarithms: (pair.times[0] / pair.times[1]).ln(), count: 1.0 }
    }

    fn plus(self, other: Sums, sign: f64) -> Sums {
        Sums {
            times: [0, 1]
                .map(|side| (self.times[side] + sign * other.times[side]).max(SHORTEST_TIME)),
            logarithms: self.logarithms + sign * other.logarithms,
            count: self.count + sign * other.count,
        }
    }

    fn of_totals(self) -> f64 {
        (self.times[0] / self.times[1]).ln()
    }

    fn geometric(self) -> f64 {
        self.logarithms / self.count
    }
}

type Statistic = fn(Sums) -> f64;

/// One corpus's pairs, summed up in each of three ways.
struct Stratum {
    total: Sums,
    by_puzzle: BTreeMap<u32, Sums>,
    by_seed: BTreeMap<u32, Sums>,
    by_batch: BTreeMap<u32, Sums>,
}

impl Stratum {
    fn of(pairs: &[Pair]) -> Stratum {
        let summed = |key: fn(&Pair) -> Option<u32>| {
            let mut sums: BTreeMap<u32, Sums> = BTreeMap::new();
            for (key, pair) in pairs.iter().filter_map(|pair| Some((key(pair)?, pair))) {
                let sum = sums.entry(key).or_default();
                *sum = sum.plus(Sums::of(pair), 1.0);
            }
            sums
        };
        let by_seed = summed(|pair| Some(pair.seed));
        Stratum {
            total: by_seed.values().fold(Sums::default(), |total, sums| total.plus(*sums, 1.0)),
            by_puzzle: summed(|pair| Some(pair.puzzle)),
            by_batch: summed(|pair| pair.batch),
            by_seed,
        }
    }

    /// A batch is one measurement, however many puzzles it holds.
    fn measurements(&self) -> usize {
        match self.by_batch.len() {
            0 => self.by_puzzle.len().max(self.by_seed.len()),
            batches => batches,
        }
    }

    fn without(&self, unit: Option<&Sums>, statistic: Statistic) -> f64 {
        let unit = unit.filter(|unit| unit.count < self.total.count);
        statistic(unit.map_or(self.total, |unit| self.total.plus(*unit, -1.0)))
    }

    fn jackknife_over(&self, units: &BTreeMap<u32, Sums>, statistic: Statistic) -> Source {
        jackknife(&Vec::from_iter(units.values().map(|unit| self.without(Some(unit), statistic))))
    }

    fn of_puzzles(&self, statistic: Statistic, is_of_totals: bool) -> Source {
        let mut source = self.jackknife_over(&self.by_puzzle, statistic);
        if is_of_totals {
            // Totals hang on rare slow puzzles, which a sample may lack. So the variance is taken
            // to be at least what log-normal times of this spread would give (Cox's method).
            let geometric = self.jackknife_over(&self.by_puzzle, Sums::geometric).variance;
            let spread = geometric * self.by_puzzle.len() as f64;
            source.variance = source.variance.max(geometric * (1.0 + spread / 4.0));
        }
        source
    }
}

/// The variance of a statistic, from its values with each unit left out in turn.
fn jackknife(values: &[f64]) -> Source {
    let count = values.len() as f64;
    if values.len() < 2 {
        return Source::default();
    }
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    Source { variance: squares * (count - 1.0) / count, freedom: count - 1.0 }
}

/// The variance of the mean of independent corpora, with Satterthwaite's degrees of freedom.
/// One that is too small to show its own variance is given the largest of a single unit elsewhere.
fn of_mean(sources: &[Source]) -> Source {
    let known = || sources.iter().filter(|source| source.freedom > 0.0);
    let of_one_unit = known().map(|it| it.variance * (it.freedom + 1.0)).fold(0.0, f64::max);
    let sum: f64 = known().map(|source| source.variance).sum();
    let spread: f64 = known().map(|source| source.variance.powi(2) / source.freedom).sum();
    let borrowed = of_one_unit * (sources.len() - known().count()) as f64;
    let freedom = if spread > 0.0 { sum * sum / spread } else { 0.0 };
    Source { variance: (sum + borrowed) / (sources.len() as f64).powi(2), freedom }
}

/// Half the width of the interval that misses with this chance.
fn half_width(sources: &[Source], chance: f64) -> f64 {
    let square = |source: &Source| {
        let student = StudentsT::new(0.0, 1.0, source.freedom.min(1000.0)).ok()?;
        Some(student.inverse_cdf(chance / 2.0).powi(2) * source.variance)
    };
    sources.iter().filter_map(square).sum::<f64>().sqrt()
}

impl Ratio {
    /// The ratio of the total times.
    pub fn of_totals(pairs: &[Pair]) -> Option<Ratio> {
        Ratio::estimate(pairs, Sums::of_totals, true)
    }

    /// The geometric mean of the pairs' ratios.
    pub fn geometric(pairs: &[Pair]) -> Option<Ratio> {
        Ratio::estimate(pairs, Sums::geometric, false)
    }

    fn estimate(pairs: &[Pair], statistic: Statistic, is_of_totals: bool) -> Option<Ratio> {
        let strata: Vec<Stratum> =
            pairs.chunk_by(|a, b| a.corpus == b.corpus).map(Stratum::of).collect();
        let mean =
            |of: &dyn Fn(&Stratum) -> f64| strata.iter().map(of).sum::<f64>() / strata.len() as f64;
        let across =
            |of: &dyn Fn(&Stratum) -> Source| of_mean(&Vec::from_iter(strata.iter().map(of)));
        let most_measurements = strata.iter().map(Stratum::measurements).max()?;

        // A seed is shared by all corpora, and so is whatever disturbed the machine while it ran.
        let seeds: std::collections::BTreeSet<u32> =
            strata.iter().flat_map(|it| it.by_seed.keys().copied()).collect();
        let without_seed = |seed: &u32| mean(&|it| it.without(it.by_seed.get(seed), statistic));
        let of_batches = |it: &Stratum| match it.by_batch.len() > it.by_seed.len() {
            true => it.jackknife_over(&it.by_batch, statistic),
            false => Source { variance: 0.0, freedom: 1.0 },
        };
        let sources = [
            across(&|it| it.of_puzzles(statistic, is_of_totals)),
            jackknife(&Vec::from_iter(seeds.iter().map(without_seed))),
            across(&of_batches),
        ];
        let centre = mean(&|it| statistic(it.total));
        let interval = (most_measurements >= 3).then(|| {
            let half = half_width(&sources, 0.05);
            [centre - half, centre + half].map(|end| end.clamp(-600.0, 600.0).exp())
        });
        Some(Ratio { value: centre.exp(), interval, sources })
    }

    /// The chance of a ratio this far from 1 if both sides were alike: the paired test that goes
    /// with the interval. It is at least 10⁻⁹.
    pub fn p_value(&self) -> Option<f64> {
        self.interval?;
        let distance = self.value.ln().abs();
        let mut exponents = [-9.0, 0.0];
        for _ in 0..14 {
            let middle = (exponents[0] + exponents[1]) / 2.0;
            let leaves_out_one = half_width(&self.sources, 10f64.powf(middle)) < distance;
            exponents[usize::from(leaves_out_one)] = middle;
        }
        Some(10f64.powf(exponents[1]))
    }
}

/// Holm's correction: p-values for which the chance of even one false finding is what they say.
pub(super) fn correct_for_many<'a>(p_values: impl Iterator<Item = &'a mut f64>) {
    let mut p_values: Vec<&mut f64> = p_values.collect();
    p_values.sort_by(|a, b| a.total_cmp(b));
    let mut highest: f64 = 0.0;
    for (left, p_value) in (1..=p_values.len()).rev().zip(p_values) {
        highest = highest.max(*p_value * left as f64).min(1.0);
        *p_value = highest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokulab_engine::Rng;

    fn on_one_seed(times: impl IntoIterator<Item = [f64; 2]>) -> Vec<Pair> {
        (0..)
            .zip(times)
            .map(|(puzzle, times)| Pair { corpus: 0, puzzle, seed: 0, batch: None, times })
            .collect()
    }

    #[test]
    fn totals_and_geometric_means_are_what_they_say() {
        let uneven = on_one_seed([[90.0, 10.0], [1.0, 1.0]]);
        let totals = Ratio::of_totals(&uneven).unwrap();
        assert!((totals.value - 91.0 / 11.0).abs() < 1e-6 && totals.interval.is_none());
        assert!((Ratio::geometric(&uneven).unwrap().value - 3.0).abs() < 1e-12);
        assert_eq!(Ratio::of_totals(&[]), None);
    }

    #[test]
    fn corpora_weigh_equally() {
        let mut pairs = on_one_seed([[8.0, 1.0]; 99].into_iter().chain([[1.0, 2.0]]));
        pairs[99].corpus = 1;
        assert!((Ratio::of_totals(&pairs).unwrap().value - 2.0).abs() < 1e-6);
    }

    #[test]
    fn on_one_seed_it_is_the_paired_t_test() {
        // The logarithms are 1, 2 and 3, so t is the root of 12, with two degrees of freedom.
        let ratio =
            Ratio::geometric(&on_one_seed([1f64, 2.0, 3.0].map(|it| [it.exp(), 1.0]))).unwrap();
        assert!((ratio.interval.unwrap()[1].ln() - 4.4841).abs() < 1e-3);
        assert!((ratio.p_value().unwrap() - 0.07418).abs() < 2e-4);
    }

    #[test]
    fn holm_corrects_the_smallest_most() {
        let mut p_values = [0.04, 0.01, 0.03, 0.9];
        correct_for_many(p_values.iter_mut());
        assert_eq!(p_values.map(|it| (it * 100.0).round()), [9.0, 4.0, 9.0, 90.0]);
    }

    /// Made-up runs whose true ratio is 3. All effects are log-normal, with these deviations.
    #[derive(Clone, Copy, Debug)]
    struct Design {
        corpora: u32,
        puzzles: u32,
        seeds: u32,
        puzzles_a_batch: Option<u32>,
        /// How much a puzzle suits one side, and how much a seed and a timed call disturb it.
        deviations: [f64; 3],
    }

    fn simulate(design: Design, rng: &mut Rng) -> Vec<Pair> {
        let mut factors = |count: u32, deviation: f64| -> Vec<[f64; 2]> {
            let mut normal = || {
                (-2.0 * (1.0 - rng.fraction()).ln()).sqrt()
                    * (std::f64::consts::TAU * rng.fraction()).cos()
            };
            (0..count).map(|_| [(); 2].map(|()| (deviation * normal()).exp())).collect()
        };
        let Design { corpora, puzzles, seeds, puzzles_a_batch, deviations } = design;
        let of_seed = factors(seeds, deviations[1]);
        let size = puzzles_a_batch.unwrap_or(1);
        let mut pairs = Vec::new();
        for corpus in 0..corpora {
            let hardness = factors(puzzles, 1.0);
            let of_puzzle = factors(puzzles, deviations[0]);
            for seed in 0..seeds {
                let of_call = factors(puzzles / size, deviations[2]);
                let time = |puzzle: usize, side: usize| {
                    [3.0, 1.0][side]
                        * hardness[puzzle][0]
                        * of_puzzle[puzzle][side]
                        * of_seed[seed as usize][side]
                        * of_call[puzzle / size as usize][side]
                };
                for puzzle in 0..puzzles {
                    // Of a batch, only the total is known.
                    let call =
                        (puzzle / size * size) as usize..(puzzle / size * size + size) as usize;
                    let times =
                        [0, 1].map(|side| call.clone().map(|it| time(it, side)).sum::<f64>());
                    let batch = puzzles_a_batch.map(|_| seed * puzzles + puzzle / size);
                    pairs.push(Pair { corpus, puzzle, seed, batch, times });
                }
            }
        }
        pairs
    }

    /// `cargo test -p dokulab-reports covers -- --nocapture` prints the shares.
    #[test]
    fn a_95_percent_interval_covers_the_truth_that_often() {
        const REPEATS: usize = 1000;
        let mut rng = Rng::new(5);
        for (corpora, puzzles, seeds, puzzles_a_batch, deviations) in [
            (1, 3, 1, None, [0.5, 0.0, 0.1]),
            (1, 10, 1, None, [1.0, 0.0, 0.1]),
            (1, 100, 1, None, [1.0, 0.0, 0.1]),
            (1, 1, 3, None, [0.0, 0.2, 0.5]),
            (1, 60, 2, None, [0.2, 0.2, 0.1]),
            (1, 60, 3, None, [0.2, 0.2, 0.1]),
            (1, 10, 5, None, [0.5, 0.1, 0.5]),
            (1, 20, 3, Some(20), [0.0, 0.1, 0.2]),
            (1, 40, 1, Some(10), [0.3, 0.0, 0.2]),
            (1, 40, 3, Some(10), [0.3, 0.1, 0.2]),
            (4, 3, 1, None, [0.7, 0.0, 0.1]),
        ] {
            let design = Design { corpora, puzzles, seeds, puzzles_a_batch, deviations };
            let mut covered = [0; 2];
            for _ in 0..REPEATS {
                let pairs = simulate(design, &mut rng);
                for (count, ratio) in covered.iter_mut().zip([Ratio::of_totals, Ratio::geometric]) {
                    let [low, high] = ratio(&pairs).unwrap().interval.unwrap();
                    *count += usize::from((low..high).contains(&3.0));
                }
            }
            println!("{design:?}: totals and geometric means cover {covered:?} of {REPEATS}");
            // 950 less two standard errors of the simulation. An interval without ends would pass 997.
            assert!(
                covered.iter().all(|count| (936..998).contains(count)),
                "{covered:?}: {design:?}"
            );
        }
    }
}
