//! Chooses the plots that a run has data for, and writes them. Their number and size are bounded.

mod cactus;
mod cells;
mod distribution;
mod growth;
mod heat_map;
mod scatter;
mod scene;
mod winners;

use super::figures::Section;
use super::trials::Trial;
use super::{ComparisonReport, Pictures, save};
use crate::plot::{Axis, Chart};
use cells::Cells;
use dokulab_lab::{Error, Record};
use scene::{Scene, Series};
use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

const MOST_SERIES: usize = 12;
const MOST_CORPORA: usize = 6;

/// A corpus with fewer runs for each strategy gets no plots of its own.
const FEWEST_RUNS: usize = 20;

/// Every plot's file name starts with one of these.
const KINDS: [&str; 6] =
    ["cactus", "time-by-", "solved-by-", "distribution", "scatter-", "heat-map-"];

/// A drawn plot, for the page.
pub(super) struct Figure<'a> {
    /// The name of its files.
    pub stem: String,
    pub svg: String,
    pub caption: &'static str,
    /// By the number of each point, the two runs that it stands for.
    pub points: Vec<[&'a Record; 2]>,
}

struct Plot<'a> {
    stem: String,
    chart: Chart,
    caption: &'static str,
    points: Vec<[&'a Record; 2]>,
}

impl Plot<'_> {
    fn new(stem: String, chart: Chart, caption: &'static str) -> Self {
        Plot { stem, chart, caption, points: Vec::new() }
    }
}

pub(super) fn write<'a>(
    report: &'a ComparisonReport,
    folder: &Path,
    pictures: Pictures,
) -> Result<Vec<Figure<'a>>, Error> {
    if pictures == Pictures::None {
        return Ok(Vec::new());
    }
    remove_old(folder);
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let plots = choose(report);
    if pictures == Pictures::All {
        write_for_print(&plots, folder)?;
    }
    let figure = |Plot { stem, chart, caption, points }| {
        let path = folder.join(format!("{stem}.svg"));
        let svg = chart.to_svg().map_err(Error::at(&path))?;
        save(&path, |out| out.write_all(svg.as_bytes()))?;
        Ok(Figure { stem, svg, caption, points })
    };
    plots.into_iter().map(figure).collect()
}

/// A plot left from fewer rows would pass for a current one.
fn remove_old(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if KINDS.iter().any(|kind| name.starts_with(kind))
            && [".svg", ".png", ".pdf"].iter().any(|ending| name.ends_with(ending))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn write_for_print(plots: &[Plot], folder: &Path) -> Result<(), Error> {
    let waiting = Mutex::new(plots.iter());
    let draw = || {
        std::iter::from_fn(|| waiting.lock().ok()?.next()).try_for_each(
            |Plot { stem, chart, .. }| {
                save(&folder.join(format!("{stem}.png")), |out| out.write_all(&chart.to_png()?))?;
                save(&folder.join(format!("{stem}.pdf")), |out| out.write_all(&chart.to_pdf()))
            },
        )
    };
    let cores = thread::available_parallelism().map_or(1, usize::from).min(8);
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(draw)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("drawing does not panic"))
    })
}

fn choose<'a>(report: &'a ComparisonReport) -> Vec<Plot<'a>> {
    let Some((overall, corpora)) = report.sections.split_first() else { return Vec::new() };
    let drawn = strongest(report, overall);
    let scene = Scene::of(report, overall, &drawn);
    if scene.series.is_empty() {
        return Vec::new();
    }
    let mut plots = Vec::new();
    thread::scope(|scope| {
        let scatters = scope.spawn(|| scatter::plots(&scene, report.baseline + 1));
        let cells = Cells::of(&scene);
        let contested = cells.as_ref().filter(|_| scene.series.len() > 1);
        plots.extend(contested.map(|cells| winners::plot(&scene, cells, &report.trials)));
        plots.extend(growth::by_order(&scene));
        plots.extend(growth::by_rank(&scene));
        plots.extend(growth::by_fill(&scene));
        plots.extend([cactus::plot(&scene, ""), distribution::plot(&scene, "")]);
        plots.extend(cells.iter().flat_map(|cells| heat_map::plots(&scene, cells)));
        plots.extend(scatters.join().expect("drawing does not panic"));
    });
    let has_enough = |section: &Section| section.lines.iter().any(|it| it.runs >= FEWEST_RUNS);
    for (number, section) in (1..).zip(corpora).filter(|(_, it)| has_enough(it)).take(MOST_CORPORA)
    {
        let scene = Scene::of(report, section, &drawn);
        let suffix = suffix(number, &section.name);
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

/// In ascending order.
fn solved_times(trials: &[Trial]) -> Vec<f64> {
    let mut times: Vec<f64> = trials.iter().filter_map(Trial::time).collect();
    times.sort_unstable_by(f64::total_cmp);
    times
}

/// The lowest and the highest.
fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, 0.0), |(low, high), it| (low.min(it), high.max(it)))
}

fn time_axis(title: &str, times: impl IntoIterator<Item = f64>) -> Axis {
    let (low, high) = range(times);
    Axis::time(title, low, if low.is_finite() { high } else { 1.0 })
}
