//! An exact cover as a CNF formula. Variable `k` is option `k`, counted from 1.

use super::at_most_one::Clauses;
use super::{AtMostOne, Size, write_clauses};
use dokulab_engine::{Bounds, Cover, Selection};
use std::io::{self, Write};
use std::num::NonZeroU8;
use std::ops::ControlFlow;

/// The rules of a cover as groups and clauses. The options settle every further variable, so each
/// solution has just one model.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CoverRules {
    /// The options, and then the variables that stand for colours and for counts.
    pub variables: i32,
    /// In each of these groups, exactly one variable is true.
    pub exactly_one: Vec<Vec<i32>>,
    /// In each of these, at most one is.
    pub at_most_one: Vec<Vec<i32>>,
    /// Each clause in turn, with a 0 after it.
    literals: Vec<i32>,
}

impl CoverRules {
    /// The most variables that the counts of items may take.
    pub const MAX_COUNTER_VARIABLES: u64 = 1 << 24;

    /// None if the bounds of the items would take over [`Self::MAX_COUNTER_VARIABLES`].
    pub fn new(cover: &Cover) -> Option<CoverRules> {
        let mut rules =
            CoverRules { variables: cover.option_count() as i32, ..CoverRules::default() };
        let mut users: Vec<Vec<(Option<NonZeroU8>, i32)>> = vec![Vec::new(); cover.item_count()];
        for (option, variable) in (0..).zip(1..=rules.variables) {
            match cover.can_choose(option) {
                true => cover
                    .option(option)
                    .iter()
                    .for_each(|used| users[used.item as usize].push((used.colour, variable))),
                false => rules.add(&[-variable]),
            }
        }
        let counters = (0..).zip(&users).filter_map(|(item, users)| {
            Some(users.len() as u64 * u64::from(highest_count(cover.bounds(item)?, users.len())))
        });
        if counters.sum::<u64>() > Self::MAX_COUNTER_VARIABLES {
            return None;
        }
        for (item, users) in (0..).zip(users) {
            match cover.bounds(item) {
                Some(bounds) => {
                    rules.bound(users.into_iter().map(|(_, variable)| variable).collect(), bounds)
                }
                None => rules.share(users),
            }
        }
        Some(rules)
    }

    /// The clauses beside the groups.
    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.literals
            .split_inclusive(|&literal| literal == 0)
            .map(|ended| &ended[..ended.len() - 1])
    }

    fn add(&mut self, clause: &[i32]) {
        self.literals.extend(clause.iter().chain(&[0]));
    }

    fn new_variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    /// A variable stands for all options that give the item one colour.
    fn share(&mut self, mut users: Vec<(Option<NonZeroU8>, i32)>) {
        users.sort_unstable();
        let mut group = Vec::new();
        for alike in users.chunk_by(|first, second| first.0.is_some() && first.0 == second.0) {
            if let [(_, only)] = alike {
                group.push(*only);
                continue;
            }
            let colour = self.new_variable();
            alike.iter().for_each(|&(_, option)| self.add(&[-option, colour]));
            self.add(&Vec::from_iter(alike.iter().map(|&(_, option)| option).chain([-colour])));
            group.push(colour);
        }
        self.at_most_one.push(group);
    }

    fn bound(&mut self, options: Vec<i32>, bounds: Bounds) {
        match bounds {
            Bounds { lower, .. } if lower as usize > options.len() => self.add(&[]),
            Bounds::ONCE => self.exactly_one.push(options),
            Bounds { upper: 1, .. } => self.at_most_one.push(options),
            Bounds { lower, upper } => {
                let at_least = self.count(&options, highest_count(bounds, options.len()) as usize);
                match lower {
                    0 => {}
                    1 => self.add(&options),
                    _ => self.add(&[at_least[lower as usize - 1]]),
                }
                if let Some(&too_many) = at_least.get(upper as usize) {
                    self.add(&[-too_many]);
                }
            }
        }
    }

    /// A sequential counter. Variable `k` of the result says that more than `k` options are chosen.
    fn count(&mut self, options: &[i32], highest: usize) -> Vec<i32> {
        let mut before: Vec<i32> = Vec::new();
        for &option in options {
            let after: Vec<i32> =
                (0..highest.min(before.len() + 1)).map(|_| self.new_variable()).collect();
            for (count, &reached) in after.iter().enumerate() {
                // It is reached if it was before, or if this option is the one that was lacking.
                let already = before.get(count).copied();
                let one_short = count.checked_sub(1).map(|less| before[less]);
                if let Some(already) = already {
                    self.add(&[-already, reached]);
                }
                self.add(&Vec::from_iter(
                    [-option, reached].into_iter().chain(one_short.map(|it| -it)),
                ));
                for needed in [option].into_iter().chain(one_short) {
                    self.add(&Vec::from_iter([-reached, needed].into_iter().chain(already)));
                }
            }
            before = after;
        }
        before
    }
}

/// How far the uses of an item with so many options must be counted.
fn highest_count(Bounds { lower, upper }: Bounds, options: usize) -> u32 {
    match (lower, upper) {
        _ if upper == 1 || lower as usize > options => 0,
        _ if (upper as usize) < options => upper + 1,
        (..=1, _) => 0,
        _ => lower,
    }
}

/// The formula of a cover.
#[derive(Clone, Debug)]
pub struct CoverFormula<'a> {
    cover: &'a Cover,
    rules: CoverRules,
    at_most_one: AtMostOne,
}

impl<'a> CoverFormula<'a> {
    /// The formula whose models are the solutions of `cover`. None as for [`CoverRules::new`].
    pub fn new(cover: &'a Cover, at_most_one: AtMostOne) -> Option<CoverFormula<'a>> {
        Some(CoverFormula { cover, rules: CoverRules::new(cover)?, at_most_one })
    }

    /// The size, found without keeping the clauses.
    pub fn size(&self) -> Size {
        let mut size = Size { variables: self.rules.variables as u64, ..Size::default() };
        let mut count = |clauses: u64, literals: u64| {
            size.clauses += clauses;
            size.literals += literals;
        };
        let mut helpers = 0;
        for group in self.rules.exactly_one.iter().chain(&self.rules.at_most_one) {
            let length = group.len() as u64;
            if self.at_most_one == AtMostOne::Pairwise {
                let pairs = length * length.saturating_sub(1) / 2;
                count(pairs, 2 * pairs);
                continue;
            }
            let mut clauses =
                Clauses { variables: 0, sink: &mut |clause| count(1, clause.len() as u64) };
            clauses.at_most_one(self.at_most_one, group);
            helpers += clauses.variables as u64;
        }
        self.plain_clauses().for_each(|clause| count(1, clause.len() as u64));
        size.variables += helpers;
        size
    }

    fn plain_clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.rules.exactly_one.iter().map(Vec::as_slice).chain(self.rules.clauses())
    }

    /// Passes each clause to `add`, until it breaks.
    pub fn clauses<B>(&self, mut add: impl FnMut(&[i32]) -> ControlFlow<B>) -> ControlFlow<B> {
        self.plain_clauses().try_for_each(&mut add)?;
        let mut variables = self.rules.variables;
        for group in self.rules.exactly_one.iter().chain(&self.rules.at_most_one) {
            let mut flow = ControlFlow::Continue(());
            let sink = &mut |clause: &[i32]| {
                if flow.is_continue() {
                    flow = add(clause);
                }
            };
            let mut clauses = Clauses { variables, sink };
            clauses.at_most_one(self.at_most_one, group);
            variables = clauses.variables;
            flow?;
        }
        ControlFlow::Continue(())
    }

    /// The selection that a model stands for.
    pub fn decode(&self, is_true: impl Fn(i32) -> bool) -> Selection {
        Selection::new(
            (0..self.cover.option_count() as u32)
                .filter(|&option| is_true(option as i32 + 1))
                .collect(),
        )
    }

    /// Adds the clause that rules out one solution, and returns it.
    pub fn exclude(&mut self, solution: &Selection) -> &[i32] {
        let chosen = solution.options();
        let mut clause: Vec<i32> = chosen.iter().map(|&option| -(option as i32 + 1)).collect();
        // Only with multiplicities can one solution hold another.
        if self.cover.has_multiplicities() {
            let others = self
                .cover
                .choosable_options()
                .filter(|option| chosen.binary_search(option).is_err());
            clause.extend(others.map(|option| option as i32 + 1));
        }
        let start = self.rules.literals.len();
        self.rules.add(&clause);
        &self.rules.literals[start..][..clause.len()]
    }

    /// Writes the formula in DIMACS form, under a comment on its variables.
    pub fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "c variables 1 to {} are the options of an exact cover",
            self.cover.option_count()
        )?;
        self.write_bare_dimacs(out)
    }

    /// Writes the formula in DIMACS form, without comments.
    pub fn write_bare_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        write_clauses(self.size(), |add| self.clauses(add), out)
    }
}
