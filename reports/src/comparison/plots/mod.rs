//! Chooses the plots that a run has data for, and writes them. Their number and size are bounded.

mod cactus;
mod distribution;
mod growth;
mod heat_map;
mod scatter;

use super::figures::{Section, quantile};
use super::trials::{Contender, Method, Trial};
use super::{ComparisonReport, Pictures, save};
use crate::plot::{Axis, Chart, Pen};
use dokulab_engine::{Shape, Status};
use dokulab_lab::Error;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

const MOST_SERIES: usize = 12;
const MOST_CORPORA: usize = 6;

/// A corpus with fewer runs for each strategy gets no plots of its own.
const FEWEST_RUNS: usize = 20;

/// Every plot's file name starts with one of these.
const KINDS: [&str; 5] = ["cactus", "time-by-", "distribution", "scatter-", "heat-map-"];

/// A drawn plot, for the page.
pub(super) struct Figure {
    pub svg: String,
    pub caption: String,
}

struct Plot {
    stem: String,
    chart: Chart,
    caption: &'static str,
}

/// A strategy as it is drawn.
#[derive(Clone, Copy)]
struct Series<'a> {
    name: &'a str,
    pen: Pen,
    /// Its place among the strategies from 1, which keeps file names apart.
    number: usize,
    trials: &'a [Trial<'a>],
}

/// What all plots of one section draw from.
struct Scene<'a> {
    title: &'a str,
    series: Vec<Series<'a>>,
    best: Option<Series<'a>>,
    limit: f64,
}

pub(super) fn write(
    report: &ComparisonReport,
    folder: &Path,
    pictures: Pictures,
) -> Result<Vec<Figure>, Error> {
    remove_old(folder);
    if pictures == Pictures::None {
        return Ok(Vec::new());
    }
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let plots = choose(report);
    if pictures == Pictures::All {
        write_bitmaps(&plots, folder)?;
    }
    let figure = |plot: &Plot| {
        let path = folder.join(format!("{}.svg", plot.stem));
        let svg = plot.chart.to_svg().map_err(Error::at(&path))?;
        save(&path, |out| out.write_all(svg.as_bytes()))?;
        Ok(Figure { svg, caption: format!("{} (plots/{}.svg)", plot.caption, plot.stem) })
    };
    plots.iter().map(figure).collect()
}

/// A plot left from fewer rows would pass for a current one.
fn remove_old(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if KINDS.iter().any(|kind| name.starts_with(kind))
            && (name.ends_with(".svg") || name.ends_with(".png"))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn write_bitmaps(plots: &[Plot], folder: &Path) -> Result<(), Error> {
    let waiting = Mutex::new(plots.iter());
    let draw = || {
        std::iter::from_fn(|| waiting.lock().ok()?.next()).try_for_each(|plot| {
            let path = folder.join(format!("{}.png", plot.stem));
            save(&path, |out| out.write_all(&plot.chart.to_png()?))
        })
    };
    let cores = thread::available_parallelism().map_or(1, usize::from).min(8);
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(draw)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("drawing does not panic"))
    })
}

fn choose(report: &ComparisonReport) -> Vec<Plot> {
    let Some((overall, corpora)) = report.sections.split_first() else { return Vec::new() };
    let drawn = strongest(report, overall);
    let scene = Scene::of(report, overall, &drawn);
    if scene.series.is_empty() {
        return Vec::new();
    }
    let mut plots = vec![cactus::plot(&scene, "")];
    thread::scope(|scope| {
        let scatters = scope.spawn(|| scatter::plots(&scene, report.baseline + 1));
        plots.push(growth::by_order(&scene));
        plots.extend(growth::by_rank(&scene));
        plots.extend(heat_map::plots(&scene));
        plots.push(distribution::plot(&scene, ""));
        plots.extend(scatters.join().expect("drawing does not panic"));
    });
    let has_enough = |section: &Section| section.lines.iter().any(|it| it.runs >= FEWEST_RUNS);
    for (number, section) in (1..).zip(corpora).filter(|(_, it)| has_enough(it)).take(MOST_CORPORA)
    {
        let scene = Scene::of(report, section, &drawn);
        let suffix = suffix(number, section.name);
        if !scene.series.is_empty() {
            plots.extend([cactus::plot(&scene, &suffix), distribution::plot(&scene, &suffix)]);
        }
    }
    plots
}

/// The strategies to draw: the baseline, and the best of the others by PAR-2.
fn strongest(report: &ComparisonReport, overall: &Section) -> Vec<usize> {
    let par2 = |index: usize| match index == report.baseline {
        true => 0.0,
        false => overall.lines[index].par2.unwrap_or(f64::INFINITY),
    };
    let mut indices: Vec<usize> = (0..report.trials.contenders().len()).collect();
    indices.sort_by(|&a, &b| par2(a).total_cmp(&par2(b)));
    indices.truncate(MOST_SERIES);
    indices.sort_unstable();
    indices
}

/// The end of a file name that is safe on any system, such as `-2-sat-amo-product`.
fn suffix(number: usize, name: &str) -> String {
    let words = name.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    let joined: String =
        words.filter(|word| !word.is_empty()).flat_map(|word| ["-", word]).collect();
    format!("-{number}{joined:.40}")
}

impl<'a> Scene<'a> {
    fn of(report: &'a ComparisonReport, section: &'a Section, drawn: &[usize]) -> Scene<'a> {
        let series = |contender: &'a Contender, pen, number| Series {
            name: contender.name,
            pen,
            number,
            trials: contender.on(section.corpus),
        };
        let taking_part =
            drawn.iter().enumerate().filter(|(_, it)| section.lines[**it].took_part());
        let contenders = report.trials.contenders();
        Scene {
            title: if section.corpus.is_some() { section.name } else { "all corpora" },
            series: taking_part
                .map(|(at, &it)| series(&contenders[it], Pen::nth(at), it + 1))
                .collect(),
            best: report.trials.best.as_ref().map(|best| series(best, Pen::BLACK, 0)),
            limit: report.trials.limit,
        }
    }

    fn trials(&self) -> impl Iterator<Item = &'a Trial<'a>> {
        self.series.iter().flat_map(Series::attempts)
    }

    /// A chart whose subtitle says how its times were taken.
    fn chart(&self, title: &str, x: Axis, y: Axis) -> Chart {
        let mut chart = Chart::new(&format!("{title}: {}", self.title), x, y);
        let limit = crate::units::round_time(self.limit);
        chart.subtitle(&format!(
            "One-puzzle latency, unless marked as batch throughput; limit {limit}"
        ));
        chart
    }
}

impl<'a> Series<'a> {
    fn attempts(&self) -> impl Iterator<Item = &'a Trial<'a>> + use<'a> {
        self.trials.iter().filter(|trial| trial.status != Status::Unsupported)
    }

    /// The name, and how it was timed unless by plain latency.
    fn label(&self) -> String {
        match &*Method::of(self.trials).label() {
            "" | "latency" => self.name.to_owned(),
            _ if self.number == 0 => self.name.to_owned(),
            method => format!("{} ({method})", self.name),
        }
    }

    /// The outcome of the attempts under each key.
    fn grouped<Key: Ord>(&self, key: impl Fn(&Trial) -> Option<Key>) -> BTreeMap<Key, Group> {
        let mut groups: BTreeMap<Key, Vec<f64>> = BTreeMap::new();
        for (key, trial) in self.attempts().filter_map(|trial| Some((key(trial)?, trial))) {
            groups.entry(key).or_default().push(trial.time().unwrap_or(f64::INFINITY));
        }
        groups.into_iter().map(|(key, times)| (key, Group::of(times))).collect()
    }
}

#[derive(Clone, Copy)]
struct Group {
    runs: usize,
    solved: usize,
    /// Unsolved runs rank last, so there is none unless most were solved.
    median: Option<f64>,
}

impl Group {
    fn of(mut times: Vec<f64>) -> Group {
        times.sort_unstable_by(f64::total_cmp);
        Group {
            runs: times.len(),
            solved: times.partition_point(|time| time.is_finite()),
            median: quantile(&times, 0.5).filter(|median| median.is_finite()),
        }
    }
}

/// The lowest and the highest.
fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, 0.0), |(low, high), it| (low.min(it), high.max(it)))
}

fn time_axis(title: &str, times: impl IntoIterator<Item = f64>) -> Axis {
    let (low, high) = range(times);
    Axis::time(title, low, if low.is_finite() { high } else { 1.0 })
}

/// Sorts shapes by their size.
fn by_size(shape: Shape) -> (usize, Shape) {
    (shape.side(), shape)
}

/// The order, or the boxes if they are not square.
fn shape_name(shape: Shape) -> String {
    let boxes = || format!("{}x{}", shape.box_height(), shape.box_width());
    shape.order().map_or_else(boxes, |order| order.to_string())
}
