//! The statistics of one strategy on one corpus.

use super::fpt_score;
use super::ratio::{self, Ratio};
use super::trials::{Contender, Method, Trial, Trials, paired};
pub(super) use dokulab_difficulty::calibration::quantile;
use dokulab_engine::Status;
use dokulab_lab::{Corpus, Record};
use std::collections::BTreeMap;

const ALL_CORPORA: &str = "(all)";

/// The figures on one corpus, or on all together.
pub(super) struct Section<'a> {
    pub name: &'a str,
    pub corpus: Option<u32>,
    /// One for each strategy, in their order, then one for the virtual best.
    pub lines: Vec<Figures<'a>>,
}

/// Times are in seconds, and over the solved runs unless said otherwise.
pub(super) struct Figures<'a> {
    pub strategy: &'a str,
    pub method: Method,
    pub runs: usize,
    pub statuses: BTreeMap<Status, usize>,
    pub median: Option<f64>,
    pub mean: Option<f64>,
    pub p99: Option<f64>,
    /// The mean over all runs, with twice the limit for each that was not solved.
    pub par2: Option<f64>,
    pub cpu: Option<f64>,
    pub encode: Option<f64>,
    /// The highest of all runs.
    pub peak_bytes: Option<u64>,
    /// The runs that both this strategy and the baseline solved.
    pub shared_runs: usize,
    pub speed_up: Option<Ratio>,
    /// Only where each puzzle has a time of its own.
    pub geometric_speed_up: Option<Ratio>,
    /// The standard deviation of each seed's PAR-2, as a share of their mean.
    pub seed_spread: Option<f64>,
    pub fpt_score: Option<f64>,
    /// The mean of each of the strategy's own counters.
    pub counters: Vec<(&'a str, f64)>,
}

pub(super) fn sections<'a>(trials: &Trials<'a>, baseline: usize) -> Vec<Section<'a>> {
    let overall = (trials.corpora.len() > 1).then_some((ALL_CORPORA, None));
    let each = trials.corpora.iter().copied().zip((0..).map(Some));
    let section = |(name, corpus)| {
        let baseline = trials.contenders().get(baseline).map_or(&[][..], |it| it.on(corpus));
        let line = |it: &Contender<'a>| Figures::of(it.name, it.on(corpus), baseline, trials.limit);
        let mut lines: Vec<Figures> = trials.contenders().iter().map(line).collect();
        // Counters of different strategies do not add up.
        lines.extend(trials.best.iter().map(|it| Figures { counters: Vec::new(), ..line(it) }));
        Section { name, corpus, lines }
    };
    // All corpora together are as much work as each alone.
    std::thread::scope(|scope| {
        let overall = scope.spawn(|| overall.map(section));
        let each: Vec<Section> = each.map(section).collect();
        overall.join().expect("figures do not panic").into_iter().chain(each).collect()
    })
}

impl<'a> Figures<'a> {
    fn of(strategy: &'a str, trials: &[Trial<'a>], baseline: &[Trial], limit: f64) -> Figures<'a> {
        let mut statuses = BTreeMap::new();
        trials.iter().for_each(|trial| *statuses.entry(trial.status).or_default() += 1);
        let attempted = if is_attempted(trials) { trials } else { &[] };
        let solved = || trials.iter().filter(|trial| trial.time().is_some()).map(|it| it.row);
        let is_scored =
            |row: &&Record| *row.corpus != *Corpus::EDGE_CASES || !row.status.is_decided();
        let times = solved_times(trials);
        let both_solved = paired(baseline, trials)
            .filter_map(|[base, own]| Some(([base, own], [base.time()?, own.time()?])));
        let mut any_batch = false;
        let pairs = ratio::pairs(
            both_solved.inspect(|(pair, _)| any_batch |= pair.iter().any(|it| it.is_batch)),
        );
        Figures {
            strategy,
            method: Method::of(trials),
            runs: trials.len(),
            statuses,
            median: quantile(&times, 0.5),
            mean: mean(times.iter().copied()),
            p99: quantile(&times, 0.99),
            par2: mean(attempted.iter().map(|trial| penalised(trial, limit))),
            cpu: mean(solved().filter_map(|row| row.cpu_seconds)),
            encode: mean(solved().filter_map(|row| row.encode_seconds)),
            peak_bytes: attempted.iter().filter_map(|trial| trial.row.peak_bytes).max(),
            shared_runs: pairs.len(),
            speed_up: Ratio::of_totals(&pairs),
            geometric_speed_up: if any_batch { None } else { Ratio::geometric(&pairs) },
            seed_spread: seed_spread(attempted, limit).filter(|_| !times.is_empty()),
            fpt_score: fpt_score(attempted.iter().map(|trial| trial.row).filter(is_scored)),
            counters: counter_means(solved().flat_map(|row| row.counter_values())),
        }
    }

    pub fn count(&self, status: Status) -> usize {
        self.statuses.get(&status).copied().unwrap_or(0)
    }

    /// The runs that found a solution or proved that there is none.
    pub fn solved(&self) -> usize {
        self.count(Status::Solved) + self.count(Status::Unsolvable)
    }

    /// Whether it ran at all, and took on at least one puzzle.
    pub fn took_part(&self) -> bool {
        self.par2.is_some()
    }
}

pub(super) fn is_attempted(trials: &[Trial]) -> bool {
    trials.iter().any(|trial| trial.status != Status::Unsupported)
}

fn penalised(trial: &Trial, limit: f64) -> f64 {
    trial.time().unwrap_or(2.0 * limit)
}

/// In ascending order.
pub(super) fn solved_times(trials: &[Trial]) -> Vec<f64> {
    let mut times: Vec<f64> = trials.iter().filter_map(Trial::time).collect();
    times.sort_unstable_by(f64::total_cmp);
    times
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

fn means_by<Key: Ord>(values: impl Iterator<Item = (Key, f64)>) -> Vec<(Key, f64)> {
    let mut sums: BTreeMap<Key, (f64, f64)> = BTreeMap::new();
    for (key, value) in values {
        let (sum, count) = sums.entry(key).or_default();
        *sum += value;
        *count += 1.0;
    }
    sums.into_iter().map(|(key, (sum, count))| (key, sum / count)).collect()
}

fn counter_means<'a>(values: impl Iterator<Item = (&'a str, u64)>) -> Vec<(&'a str, f64)> {
    means_by(values.map(|(name, value)| (name, value as f64)))
}

fn seed_spread(trials: &[Trial], limit: f64) -> Option<f64> {
    let by_seed = means_by(trials.iter().map(|trial| (trial.seed, penalised(trial, limit))));
    let centre = mean(by_seed.iter().map(|(_, par2)| *par2)).filter(|&centre| centre > 0.0)?;
    let squares: f64 = by_seed.iter().map(|(_, par2)| (par2 - centre).powi(2)).sum();
    (by_seed.len() > 1).then(|| (squares / (by_seed.len() - 1) as f64).sqrt() / centre)
}
