//! Which strategy wins at each order and hardness, and how clearly.

use super::cells::{Cell, Cells, UNSOLVED, mixed, paint};
use super::{Plot, Scene};
use crate::comparison::contest::Contest;
use crate::comparison::trials::Trials;
use crate::plot::{Colour, Pen};

const TIE: Colour = [255, 244, 214];
const CLEAR: Colour = [0, 84, 140];
/// Leads from these factors on get ever deeper colours.
const STEPS: [(f64, f64, &str); 3] =
    [(1.0, 0.18, "lead under 2×"), (2.0, 0.42, "2× to 10×"), (10.0, 1.0, "10× or more")];

const CAPTION: &str = "The strategy with the lowest geometric mean time, with unsolved runs at twice the \
    limit, and how many times as fast it is as the next. ≈ marks a tie: the lead is under 10%, or its 95% \
    interval includes 1. Each cell is judged alone, with no correction for their number. A fraction \
    gives the leader's solved runs.";

pub(super) fn plot(scene: &Scene, cells: &Cells, trials: &Trials) -> Plot<'static> {
    let groups = trials.grouped(|trial| cells.cell(trial));
    let looks: Vec<(Cell, Colour, Vec<String>)> = groups
        .iter()
        .map(|(&cell, lists)| match Contest::of(lists, trials) {
            Some(contest) => {
                let (colour, lines) = look(&contest, trials);
                (cell, colour, lines)
            }
            None => (cell, UNSOLVED, vec!["none".to_owned()]),
        })
        .collect();
    let texts = looks.iter().flat_map(|(_, _, lines)| lines);
    let mut chart = cells.chart("The fastest strategy", texts);
    // Every strategy competes here, even one that other plots leave out.
    chart.subtitle(&format!("With its lead over the next. {}", scene.method));
    for (cell, colour, lines) in &looks {
        paint(&mut chart, *cell, *colour, lines);
    }
    chart.key(Pen::swatch(TIE), "≈ tie");
    for (_, depth, name) in STEPS {
        chart.key(Pen::swatch(mixed([255; 3], CLEAR, depth)), name);
    }
    chart.key(Pen::swatch(UNSOLVED), "mostly unsolved");
    Plot::new("heat-map-best".to_owned(), chart, CAPTION)
}

fn look(contest: &Contest, trials: &Trials) -> (Colour, Vec<String>) {
    let label = |contender: usize| &trials.contenders()[contender].label;
    let mut first = label(contest.leader).clone();
    if contest.solved < contest.runs {
        first += &format!(" {}/{}", contest.solved, contest.runs);
    }
    let tied: Vec<_> = contest.rivals.iter().filter(|rival| !rival.is_beaten()).collect();
    let (colour, second) = match (&tied[..], contest.rivals.first()) {
        ([only], _) => (TIE, format!("≈ {}", label(only.contender))),
        ([closest, others @ ..], _) => {
            (TIE, format!("≈ {} +{}", label(closest.contender), others.len()))
        }
        ([], Some(next)) => {
            let lead = next.lead.value;
            let depth = STEPS.iter().rfind(|step| lead >= step.0).map_or(0.0, |step| step.1);
            let decimals = usize::from(lead < 10.0);
            (mixed([255; 3], CLEAR, depth), format!("{lead:.decimals$}×"))
        }
        ([], None) => ([255; 3], "no rival".to_owned()),
    };
    (if 2 * contest.solved <= contest.runs { UNSOLVED } else { colour }, vec![first, second])
}
