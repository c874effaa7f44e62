//! What got faster or slower since an earlier run.

use super::averages::mean;
use super::figures::is_attempted;
use super::ratio::{self, Ratio};
use super::tables::{ABSENT, ratio_text};
use super::trials::{Method, Trial, Trials};
use crate::{Table, units};
use dokulab_lab::{Machine, Run};
use std::collections::{BTreeSet, HashMap};

pub(super) struct Changes<'a> {
    pub lines: Vec<Change<'a>>,
    pub warnings: Vec<String>,
    pub noise: f64,
}

/// One strategy on one corpus, over the puzzles and seeds that both runs have: old, then new.
pub(super) struct Change<'a> {
    pub corpus: &'a str,
    pub strategy: &'a str,
    pub method: Method,
    pub runs: usize,
    pub solved: [usize; 2],
    pub par2: [f64; 2],
    /// The geometric mean of old over new, with unsolved runs at twice the limit.
    pub speed_up: Option<Ratio>,
    pub verdict: &'static str,
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a Run, new: &Run, now: &Trials<'a>, noise: f64) -> Changes<'a> {
        let before = Trials::of(old);
        let mut changes = Changes { lines: Vec::new(), warnings: caveats(old, new), noise };
        let limit = now.limit.min(before.limit);
        // Runs without a seed in common are paired repeat by repeat.
        let by_value = now.seeds.iter().any(|seed| before.seeds.contains(seed));
        let seed_of = |trial: &Trial| if by_value { trial.row.seed } else { trial.seed.into() };
        for (index, &corpus) in (0..).zip(&now.corpora) {
            let Some(old_index) = before.corpora.iter().position(|it| *it == corpus) else {
                continue;
            };
            let hashes = [old, new].map(|run| run.manifest.corpus(corpus).map(|it| &it.sha256));
            if hashes[0] != hashes[1] {
                changes.warnings.push(format!(
                    "Corpus {corpus} holds other puzzles in the old run, and is not compared; \
                     use the same --seed and --sample."
                ));
                continue;
            }
            for contender in now.contenders() {
                let was = before.contenders().iter().filter(|it| it.name == contender.name);
                let was = was.flat_map(|it| it.on(Some(old_index as u32)));
                let was: HashMap<_, _> = was.map(|it| ((&*it.row.id, seed_of(it)), *it)).collect();
                let pair = |new: &Trial<'a>| Some((*was.get(&(&*new.row.id, seed_of(new)))?, *new));
                let sides: (Vec<_>, Vec<_>) =
                    contender.on(Some(index)).iter().filter_map(pair).unzip();
                if is_attempted(&sides.0) || is_attempted(&sides.1) {
                    let sides = [&sides.0[..], &sides.1[..]];
                    changes.lines.push(Change::of(corpus, contender.name, sides, limit, noise));
                }
            }
        }
        if changes.lines.is_empty() {
            let none = "The old run has no strategy and corpus in common with this one.";
            changes.warnings.push(none.to_owned());
        }
        changes
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(
            &["corpus", "strategy", "timing", "change"],
            &["solved before", "now", "PAR-2 before", "now", "speed-up"],
        );
        for corpus in self.lines.chunk_by(|a, b| a.corpus == b.corpus) {
            table.group();
            for line in corpus {
                let names = [line.corpus, line.strategy, &line.method.label(), line.verdict];
                let solved = line.solved.map(|solved| format!("{solved}/{}", line.runs));
                let speed_up = line.speed_up.map_or(ABSENT.to_owned(), ratio_text);
                let cells = names.map(str::to_owned).into_iter().chain(solved);
                table.row(cells.chain(line.par2.map(units::time)).chain([speed_up]));
            }
        }
        table
    }
}

impl<'a> Change<'a> {
    fn of(
        corpus: &'a str,
        strategy: &'a str,
        sides: [&[Trial]; 2],
        limit: f64,
        noise: f64,
    ) -> Self {
        let time = |trial: &Trial| trial.time().filter(|&time| time <= limit);
        let penalised = |trial: &Trial| time(trial).unwrap_or(2.0 * limit);
        let pairs = sides[0].iter().zip(sides[1]).map(|(old, new)| [*old, *new]);
        let telling = pairs.filter(|pair| pair.iter().any(|trial| time(trial).is_some()));
        let pairs = ratio::pairs(telling.map(|pair| (pair, pair.each_ref().map(penalised))));
        let [old_method, method] = sides.map(Method::of);
        let is_alike =
            old_method == method || [&old_method, &method].iter().any(|it| it.timing.is_empty());
        let speed_up = Ratio::geometric(&pairs).filter(|_| is_alike);
        let verdict = match speed_up.map(|ratio| ratio.interval) {
            _ if !is_alike => "timed another way",
            None => "unsolved in both",
            Some(None) => "too few runs to tell",
            Some(Some([low, _])) if low > noise => "faster",
            Some(Some([_, high])) if high < 1.0 / noise => "slower",
            Some(Some(_)) => "within noise",
        };
        Change {
            corpus,
            strategy,
            method,
            runs: sides[1].len(),
            solved: sides.map(|side| side.iter().filter_map(time).count()),
            par2: sides.map(|side| mean(side.iter().map(penalised)).unwrap_or(0.0)),
            speed_up,
            verdict,
        }
    }
}

/// What differs between the runs besides the code.
fn caveats(old: &Run, new: &Run) -> Vec<String> {
    let mut differences = old.manifest.settings.differences(&new.manifest.settings);
    differences.retain(|[name, ..]| !["strategies", "seeds"].contains(&name.as_str()));
    let described =
        |it: &Machine| it.processor() + if it.debug_build { " with a debug build" } else { "" };
    let [was, now] = [old, new].map(|run| {
        let machines: BTreeSet<String> = run.manifest.machines.iter().map(described).collect();
        Vec::from_iter(machines).join(", ")
    });
    differences.extend((was != now).then(|| ["the CPU".to_owned(), was, now]));
    let sentence = |[name, was, now]: [String; 3]| {
        format!("In the old run {name} was {was}, and it is now {now}.")
    };
    differences.into_iter().map(sentence).collect()
}
