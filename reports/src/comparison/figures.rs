//! The statistics of one strategy on one corpus.

use super::averages::{Distribution, balanced_mean, mean};
use super::family::Family;
use super::fpt_score;
use super::ratio::{self, Ratio};
use super::trials::{Contender, Method, Trial, Trials, by_corpus, paired};
use dokulab_engine::Status;
use dokulab_lab::{Corpus, Record};
use std::collections::{BTreeMap, BTreeSet};

const ALL_CORPORA: &str = "(all)";

/// The figures on one corpus, on all together, or on a group of puzzles.
pub(super) struct Section<'a> {
    pub name: String,
    pub corpus: Option<u32>,
    pub families: BTreeSet<Family>,
    /// One for each strategy, in their order, then one for the virtual best.
    pub lines: Vec<Figures<'a>>,
}

/// Times are in seconds, and over the solved runs unless said otherwise. Corpora weigh equally.
pub(super) struct Figures<'a> {
    pub strategy: &'a str,
    pub label: String,
    pub method: Method,
    pub runs: usize,
    pub statuses: BTreeMap<Status, usize>,
    /// Over all attempted runs, with the unsolved ones last. None if it falls among those.
    pub median: Option<f64>,
    pub mean: Option<f64>,
    /// As the median.
    pub p99: Option<f64>,
    /// The mean over all runs, with twice the limit for each that was not solved.
    pub par2: Option<f64>,
    pub cpu: Option<f64>,
    pub encode: Option<f64>,
    /// The highest of all runs.
    pub peak_bytes: Option<u64>,
    /// The runs that both this strategy and the baseline solved, where they were timed alike.
    pub shared_runs: usize,
    pub speed_up: Option<Ratio>,
    /// Only where each puzzle has a time of its own.
    pub geometric_speed_up: Option<Ratio>,
    /// Of the paired test against the baseline on all runs, corrected for the number of such tests.
    pub p_value: Option<f64>,
    /// The standard deviation of each seed's PAR-2, as a share of their mean.
    pub seed_spread: Option<f64>,
    pub fpt_score: Option<f64>,
    /// The mean of each of the strategy's own counters.
    pub counters: Vec<(&'a str, f64)>,
}

/// All corpora together if there are several, then each alone.
pub(super) fn sections<'a>(trials: &Trials<'a>, baseline: usize) -> Vec<Section<'a>> {
    let overall = (trials.corpora.len() > 1).then_some((ALL_CORPORA, None));
    let each = trials.corpora.iter().copied().zip((0..).map(Some));
    let section = |(name, corpus): (&str, Option<u32>)| {
        let lists: Vec<&[Trial]> =
            trials.contenders().iter().chain(&trials.best).map(|it| it.on(corpus)).collect();
        Section { corpus, ..Section::of(name.to_owned(), &lists, trials, baseline) }
    };
    // All corpora together are as much work as each alone.
    let mut sections: Vec<Section> = std::thread::scope(|scope| {
        let overall = scope.spawn(|| overall.map(section));
        let each: Vec<Section> = each.map(section).collect();
        overall.join().expect("figures do not panic").into_iter().chain(each).collect()
    });
    correct_p_values(&mut sections);
    sections
}

pub(super) fn correct_p_values(sections: &mut [Section]) {
    let lines = sections.iter_mut().flat_map(|section| &mut section.lines);
    ratio::correct_for_many(lines.filter_map(|line| line.p_value.as_mut()));
}

impl<'a> Section<'a> {
    /// `lists` has the trials of each strategy, and then of the virtual best if there is one.
    pub fn of(
        name: String,
        lists: &[&[Trial<'a>]],
        trials: &Trials<'a>,
        baseline: usize,
    ) -> Section<'a> {
        let contenders = trials.contenders().iter().chain(&trials.best);
        let line = |(index, (contender, own)): (usize, (&Contender<'a>, &&[Trial<'a>]))| {
            let is_virtual = index == trials.contenders().len();
            let line = Figures::of(
                contender,
                own,
                lists[baseline],
                trials,
                index != baseline && !is_virtual,
            );
            // Counters and encodings of different strategies do not add up.
            if is_virtual { Figures { counters: Vec::new(), encode: None, ..line } } else { line }
        };
        let lines = contenders.zip(lists).enumerate().map(line).collect();
        let families =
            lists.last().into_iter().flat_map(|list| list.iter().map(Trial::family)).collect();
        Section { name, corpus: None, families, lines }
    }
}

impl<'a> Figures<'a> {
    fn of(
        contender: &Contender<'a>,
        own: &[Trial<'a>],
        baseline: &[Trial<'a>],
        trials: &Trials,
        is_tested: bool,
    ) -> Figures<'a> {
        let limit = trials.limit;
        let mut statuses = BTreeMap::new();
        own.iter().for_each(|trial| *statuses.entry(trial.status).or_default() += 1);
        let attempted = if is_attempted(own) { own } else { &[] };
        let of_solved = |value: fn(&Record) -> Option<f64>| {
            balanced_mean(own, |it| it.time().and_then(|_| value(it.row)))
        };
        let is_scored =
            |row: &&Record| *row.corpus != *Corpus::EDGE_CASES || !row.status.is_decided();
        let distribution = Distribution::of(own);

        let comparable = comparable_pairs(baseline, own, trials);
        let both_solved = comparable
            .iter()
            .filter_map(|&[base, own]| Some(([base, own], [base.time()?, own.time()?])));
        let pairs = ratio::pairs(both_solved);
        let any_batch = comparable.iter().flatten().any(|trial| trial.is_batch);
        let test = || {
            let penalised =
                comparable.iter().map(|pair| (*pair, pair.map(|it| it.penalised(limit))));
            Ratio::geometric(&ratio::pairs(penalised))?.p_value()
        };
        let solved = own.iter().filter(|trial| trial.time().is_some());
        Figures {
            strategy: contender.name,
            label: contender.label.clone(),
            method: Method::of(own),
            runs: own.len(),
            statuses,
            median: distribution.quantile(0.5),
            mean: balanced_mean(own, |trial| trial.time()),
            p99: distribution.quantile(0.99),
            par2: balanced_mean(attempted, |trial| Some(trial.penalised(limit))),
            cpu: of_solved(|row| row.cpu_seconds),
            encode: of_solved(|row| row.encode_seconds),
            peak_bytes: attempted.iter().filter_map(|trial| trial.row.peak_bytes).max(),
            shared_runs: pairs.len(),
            speed_up: Ratio::of_totals(&pairs),
            geometric_speed_up: if any_batch { None } else { Ratio::geometric(&pairs) },
            p_value: is_tested.then(test).flatten(),
            seed_spread: seed_spread(attempted, limit).filter(|_| distribution.solved() > 0),
            fpt_score: fpt_score(attempted.iter().map(|trial| trial.row).filter(is_scored)),
            counters: counter_means(solved.flat_map(|trial| trial.row.counter_values())),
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

/// The runs that both attempted, on the corpora where they were timed alike.
fn comparable_pairs<'a>(
    first: &[Trial<'a>],
    second: &[Trial<'a>],
    trials: &Trials,
) -> Vec<[Trial<'a>; 2]> {
    let mut pairs = Vec::new();
    for theirs in by_corpus(second) {
        let start = first.partition_point(|trial| trial.corpus < theirs[0].corpus);
        let ours = &first[start..first.partition_point(|trial| trial.corpus <= theirs[0].corpus)];
        if trials.are_timed_alike(ours, theirs) {
            pairs.extend(
                paired(ours, theirs)
                    .filter(|pair| pair.iter().all(|it| it.status != Status::Unsupported)),
            );
        }
    }
    pairs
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
    let by_seed = means_by(trials.iter().map(|trial| (trial.seed, trial.penalised(limit))));
    let centre = mean(by_seed.iter().map(|(_, par2)| *par2)).filter(|&centre| centre > 0.0)?;
    let squares: f64 = by_seed.iter().map(|(_, par2)| (par2 - centre).powi(2)).sum();
    (by_seed.len() > 1).then(|| (squares / (by_seed.len() - 1) as f64).sqrt() / centre)
}
