//! One update of every message: fractional belief propagation.
//!
//! A factor answers a variable with the inverse of its total, less a share `alpha` of that
//! variable's own message. With all of it taken out, this is plain belief propagation. With less,
//! a variable's own belief counts against it, which keeps beliefs from hardening too early.
//! With more, it counts in its favour, which makes beliefs harden where solutions abound.

use super::floats::{Floats, Kernel, LANES, Stored};
use super::graph::{Graph, Options};
use dokulab_engine::Shape;

/// The weight of leaving a factor unmet.
const SLACK: f32 = 0.005;
/// The share of an old message that stays.
const DAMPING: f32 = 0.2;

/// Variables that are updated together.
const TOGETHER: usize = 8;
const MOST_GROUPS: usize = Shape::MAX_SIDE.div_ceil(LANES);

/// For each line of a box, two vectors with a 1 in its lane.
static UNITS: [[Stored; 2]; 2 * LANES] = {
    let mut units = [[[0.0; LANES]; 2]; 2 * LANES];
    let mut line = 0;
    while line < units.len() {
        units[line][line / LANES][line % LANES] = 1.0;
        line += 1;
    }
    units
};

pub struct Sweep<'a> {
    pub graph: &'a mut Graph,
    pub alpha: f32,
    /// If given, each variable's choice is brought up to date, and those that moved are counted.
    pub moved: Option<&'a mut usize>,
}

impl Kernel for Sweep<'_> {
    #[inline(always)]
    fn run<F: Floats>(self) {
        match self.graph.line_vectors {
            1 => self.over::<F, 1>(),
            _ => self.over::<F, 2>(),
        }
    }
}

/// The constants of a sweep, in every lane.
#[derive(Clone, Copy)]
struct Rule<F> {
    alpha: F,
    slack: F,
    damping: F,
    renewal: F,
}

impl<F: Floats> Rule<F> {
    /// The inverse of what a factor answers.
    #[inline(always)]
    fn resistance(self, total: F, own: Stored) -> F {
        self.slack + (total - self.alpha * F::load(own)).max(F::splat(0.0))
    }

    /// Renews messages from the `weight` of the options on each edge, out of `all`. Gives the change.
    #[inline(always)]
    fn renew(self, odds: &mut Stored, weight: F, resistance: F, all: F) -> F {
        let old = F::load(*odds);
        let fresh = weight * resistance / (all - self.alpha * weight).max(self.slack);
        let new = self.damping * old + self.renewal * fresh;
        *odds = new.store();
        new - old
    }
}

/// What the first half of an update leaves for the second. `N` vectors hold the rows of a box, and
/// `N` its columns.
#[derive(Clone, Copy)]
struct Lines<F, const N: usize> {
    resistances: [[F; N]; 2],
    weights: [[F; N]; 2],
    /// The weight of all the variable's options, and the slack.
    all: f32,
}

/// The same, for a group of options.
#[derive(Clone, Copy, Default)]
struct Cells {
    resistances: Stored,
    weights: Stored,
}

impl Sweep<'_> {
    /// One update is a long chain of steps that each wait for the last. So a few variables take each
    /// half of it together, which lets the CPU overlap them.
    #[inline(always)]
    fn over<F: Floats, const N: usize>(mut self) {
        let rule = Rule {
            alpha: F::splat(self.alpha),
            slack: F::splat(SLACK),
            damping: F::splat(DAMPING),
            renewal: F::splat(1.0 - DAMPING),
        };
        let zero = F::splat(0.0);
        let Graph { variables, options, line_odds, cell_totals, line_totals, .. } = self.graph;
        let line_odds = line_odds.as_chunks_mut::<N>().0.as_chunks_mut::<2>().0;
        let mut lines =
            [Lines { resistances: [[zero; N]; 2], weights: [[zero; N]; 2], all: 0.0 }; TOGETHER];
        let mut cells = [Cells::default(); TOGETHER * MOST_GROUPS];
        let mut later_options = &mut options[..];
        for (variables, line_odds) in
            variables.chunks_mut(TOGETHER).zip(line_odds.chunks_mut(TOGETHER))
        {
            let mut end = 0;
            for ((variable, odds), lines) in variables.iter().zip(&*line_odds).zip(&mut lines) {
                let own = end..end + usize::from(variable.groups);
                end = own.end;
                for kind in 0..2 {
                    for part in 0..N {
                        let total = F::load(line_totals[variable.lines[kind] as usize + part]);
                        lines.resistances[kind][part] = rule.resistance(total, odds[kind][part]);
                    }
                }
                let groups = later_options[own.clone()].iter().zip(&mut cells[own]);
                lines.all = SLACK + weigh(rule, groups, cell_totals, &lines.resistances);
            }

            let mut end = 0;
            for (variable, lines) in variables.iter_mut().zip(&mut lines) {
                let own = end..end + usize::from(variable.groups);
                end = own.end;
                let cells = &cells[own.clone()];
                let mut line_weights = [[zero; N]; 2];
                for (group, cells) in later_options[own].iter_mut().zip(cells) {
                    add_by_line(&mut line_weights, group, &cells.weights);
                    let [weights, resistances] =
                        [F::load(cells.weights), F::load(cells.resistances)];
                    let change =
                        rule.renew(&mut group.odds, weights, resistances, F::splat(lines.all));
                    for (cell, change) in group.cells.into_iter().zip(change.store()) {
                        cell_totals[usize::from(cell)] += change;
                    }
                }
                lines.weights = line_weights;
                if let Some(moved) = &mut self.moved {
                    let choice = heaviest(cells);
                    **moved +=
                        usize::from(std::mem::replace(&mut variable.choice, choice) != choice);
                }
            }

            for ((variable, odds), lines) in variables.iter().zip(line_odds).zip(&lines) {
                for kind in 0..2 {
                    for part in 0..N {
                        let weights = lines.weights[kind][part];
                        let change = rule.renew(
                            &mut odds[kind][part],
                            weights,
                            lines.resistances[kind][part],
                            F::splat(lines.all),
                        );
                        let total = &mut line_totals[variable.lines[kind] as usize + part];
                        *total = (F::load(*total) + change).store();
                    }
                }
            }
            later_options = &mut later_options[end..];
        }
    }
}

/// Weighs each option by what its three factors answer, and gives the sum.
#[inline(always)]
fn weigh<'a, F: Floats, const N: usize>(
    rule: Rule<F>,
    groups: impl Iterator<Item = (&'a Options, &'a mut Cells)>,
    cell_totals: &[f32; 1 << 16],
    [rows, columns]: &[[F; N]; 2],
) -> f32 {
    let mut sum = F::splat(0.0);
    for (group, cells) in groups {
        let mut totals = [0.0; LANES];
        for (total, cell) in totals.iter_mut().zip(group.cells) {
            *total = cell_totals[usize::from(cell)];
        }
        let resistances = rule.resistance(F::load(totals), group.odds);
        let of_lines = rows[0].pick(rows[N - 1], group.lines[0])
            * columns[0].pick(columns[N - 1], group.lines[1]);
        let weights = F::splat(1.0) / (resistances * of_lines);
        *cells = Cells { resistances: resistances.store(), weights: weights.store() };
        sum = sum + weights;
    }
    sum.sum()
}

/// Adds each option's weight to that of its row and of its column.
#[inline(always)]
fn add_by_line<F: Floats, const N: usize>(
    sums: &mut [[F; N]; 2],
    group: &Options,
    weights: &Stored,
) {
    for (lane, &weight) in weights.iter().enumerate() {
        for (sums, lines) in sums.iter_mut().zip(&group.lines) {
            let unit = &UNITS[usize::from(lines[lane]) % UNITS.len()];
            for part in 0..N {
                sums[part] = sums[part] + F::splat(weight) * F::load(unit[part]);
            }
        }
    }
}

/// Positive floats sort as their bits do, so the place can ride in the lowest of them.
#[inline(always)]
fn heaviest(groups: &[Cells]) -> u8 {
    let mut top = 0;
    for (index, group) in groups.iter().enumerate() {
        for (lane, weight) in group.weights.iter().enumerate() {
            top = top.max(weight.to_bits() & !0xff | (index * LANES + lane) as u32);
        }
    }
    top as u8
}
