//! Clause learning on a general cover. Colours and counts become further variables and clauses.

use super::literal::Literal;
use super::matrix::Matrix;
use super::search::{CdclSearch, Progress};
use crate::cnf_settings;
use crate::memory::{self, Claim};
use crate::propagate::candidates::Halt;
use crate::tally::Tally;
use dokulab_encoders::cnf::CoverRules;
use dokulab_engine::{Answer, Cover, Meter, Request, Selection};

/// Memory for each use of an item, beside what the search needs for each variable.
const BYTES_PER_USE: u64 = 64;

/// The groups of [`CoverRules`] as items, and its variables as options.
pub struct CoverMatrix {
    items: Vec<Vec<u32>>,
    options: Vec<Vec<u32>>,
    primary_count: usize,
    /// The variables from this one on are no options of the cover.
    first_helper: u32,
}

impl CoverMatrix {
    fn new(cover: &Cover, rules: &CoverRules) -> CoverMatrix {
        let groups = rules
            .exactly_one
            .iter()
            .chain(rules.at_most_one.iter().filter(|group| group.len() > 1));
        let mut options: Vec<Vec<u32>> = groups
            .map(|group| group.iter().map(|&variable| variable as u32 - 1).collect())
            .collect();
        let mut items = vec![Vec::new(); rules.variables as usize];
        for (item, group) in (0..).zip(&options) {
            group.iter().for_each(|&option| items[option as usize].push(item));
        }
        for (option, own) in (0..).zip(&mut items).filter(|(_, own)| own.is_empty()) {
            own.push(options.len() as u32);
            options.push(vec![option]);
        }
        CoverMatrix {
            items,
            options,
            primary_count: rules.exactly_one.len(),
            first_helper: cover.option_count() as u32,
        }
    }
}

impl Matrix for CoverMatrix {
    type Solution = Selection;
    type Items<'a> = &'a [u32];
    type Sum = u64;

    const IS_GRID: bool = false;

    fn option_count(&self) -> usize {
        self.items.len()
    }

    fn item_count(&self) -> usize {
        self.options.len()
    }

    fn primary_count(&self) -> usize {
        self.primary_count
    }

    fn leading_count(&self) -> usize {
        self.item_count()
    }

    #[inline]
    fn items(&self, option: u32) -> &[u32] {
        &self.items[option as usize]
    }

    #[inline]
    fn options(&self, item: u32) -> &[u32] {
        &self.options[item as usize]
    }

    fn solution(&self, placed: impl Iterator<Item = u32>) -> Selection {
        Selection::new(placed.filter(|&option| option < self.first_helper).collect())
    }
}

/// A search that can be paused and resumed.
pub struct CoverSearch<'a> {
    search: CdclSearch<CoverMatrix>,
    tally: Tally<'a, Selection>,
    is_finished: bool,
    _claim: Claim,
}

impl<'a> CoverSearch<'a> {
    /// The error is the answer if it cannot start.
    pub fn new(
        cover: &Cover,
        request: &Request,
        tally: Tally<'a, Selection>,
        meter: &mut Meter,
    ) -> Result<CoverSearch<'a>, Box<Answer<Selection>>> {
        let rules = CoverRules::new(cover).ok_or_else(cnf_settings::too_many_counters)?;
        let bytes = 4 * CdclSearch::bytes_for(rules.variables as u64)
            + BYTES_PER_USE * cover.use_count() as u64;
        let claim = memory::try_claim(bytes, &request.budget, "try -s cells")?;
        let stopped = |halt| Box::new(Answer::of_search(0, None, halt == Halt::Contradiction));
        let mut search =
            CdclSearch::of_matrix(CoverMatrix::new(cover, &rules), request.seed, meter)
                .map_err(stopped)?;
        let literal = |&signed: &i32| match signed {
            1.. => Literal::placed(signed as u32 - 1),
            _ => Literal::struck(signed.unsigned_abs() - 1),
        };
        search.add_rules(rules.clauses().map(|clause| clause.iter().map(literal).collect()));
        Ok(CoverSearch { search, tally, is_finished: false, _claim: claim })
    }

    pub fn use_phases(&mut self, is_on: bool) {
        self.search.uses_phases = is_on;
    }

    /// Searches for about `slice` units of work, and says whether it is finished.
    pub fn run(&mut self, meter: &mut Meter, slice: u64) -> bool {
        self.is_finished = self.search.run(&mut self.tally, meter, slice) == Progress::Finished;
        self.is_finished
    }

    pub fn solutions(&self) -> u64 {
        self.tally.count()
    }

    pub fn answer(self) -> Answer<Selection> {
        self.tally.answer(self.is_finished).with_counters(self.search.counters())
    }
}
