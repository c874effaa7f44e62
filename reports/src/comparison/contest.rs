//! Which strategy leads on a group of puzzles, and by how much.

use super::averages::balanced_mean;
use super::figures::is_attempted;
use super::ratio::{self, Ratio};
use super::trials::{Trial, Trials, paired};
use dokulab_engine::Status;

/// Two runs of the same code can differ by this factor, so a smaller lead is a tie.
pub(super) const NOISE: f64 = 1.1;

/// Strategies are ranked by the geometric mean of their times, with unsolved runs at twice the
/// limit and each corpus weighing the same.
pub(super) struct Contest {
    /// The strategy with the lowest mean, by its place among the contenders.
    pub leader: usize,
    pub solved: usize,
    pub runs: usize,
    /// The others, the closest first.
    pub rivals: Vec<Rival>,
}

pub(super) struct Rival {
    pub contender: usize,
    /// Its time over the leader's.
    pub lead: Ratio,
}

impl Rival {
    /// Whether the lead is beyond the noise, and its interval leaves out 1.
    pub fn is_beaten(&self) -> bool {
        self.lead.value > NOISE && self.lead.interval.is_some_and(|[low, _]| low > 1.0)
    }
}

impl Contest {
    /// `lists` has the trials of each contender. None if no strategy that can win solved anything.
    pub fn of(lists: &[Vec<Trial>], trials: &Trials) -> Option<Contest> {
        let lists = &lists[..trials.contenders().len()];
        let most_runs = lists.iter().map(Vec::len).max()?;
        let is_sound = |list: &Vec<Trial>| {
            is_attempted(list)
                && 2 * list.len() > most_runs
                && !list.iter().any(|it| it.status == Status::Wrong || it.is_emulated())
        };
        let score = |list: &[Trial]| {
            balanced_mean(list, |it| Some(it.penalised_unless_counted(trials.limit).max(1e-9).ln()))
        };
        let sound = lists.iter().enumerate().filter(|(_, list)| is_sound(list));
        let mut ranked: Vec<(usize, f64)> =
            sound.filter_map(|(index, list)| Some((index, score(list)?))).collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));

        // Where some were timed in batches and some were not, only the latencies compete.
        let is_batched = |index: usize| lists[index].iter().any(|trial| trial.is_batch);
        if ranked
            .iter()
            .any(|(index, _)| !trials.are_timed_alike(&lists[ranked[0].0], &lists[*index]))
        {
            ranked.retain(|(index, _)| !is_batched(*index));
        }
        let (&(leader, _), others) = ranked.split_first()?;
        let rival = |&(contender, _): &(usize, f64)| {
            Some(Rival { contender, lead: lead(&lists[leader], &lists[contender], trials)? })
        };
        let solved = lists[leader].iter().filter(|trial| trial.time().is_some()).count();
        (solved > 0).then(|| Contest {
            leader,
            solved,
            runs: lists[leader].len(),
            rivals: others.iter().filter_map(rival).collect(),
        })
    }

    /// The chance of seeing every lead if some rival were as fast: the largest p-value. It is 1 if a
    /// lead is within the noise or cannot be tested.
    pub fn p_value(&self) -> f64 {
        let of = |rival: &Rival| {
            rival.lead.p_value().filter(|_| rival.lead.value > NOISE).unwrap_or(1.0)
        };
        self.rivals.iter().map(of).fold(0.0, f64::max)
    }
}

/// How many times as fast `first` is as `second`.
pub(super) fn lead(first: &[Trial], second: &[Trial], trials: &Trials) -> Option<Ratio> {
    let timed = paired(second, first)
        .map(|pair| (pair, pair.map(|it| it.penalised_unless_counted(trials.limit))));
    Ratio::geometric(&ratio::pairs(timed))
}
