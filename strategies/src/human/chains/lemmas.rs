//! Steps taken inside an assumption, when singles alone have stalled.
//!
//! The board is copied without the trail's false candidates, and searched for patterns or inner
//! chains. A step found there relies on some constraints having no other members, so its premises
//! are the members that the trail made false.

use super::forcing::Forcing;
use super::graph::{Constraint, Graph, Id, Literal};
use super::simple::SimpleChains;
use super::trail::{Cause, Trail};
use crate::human::bits::Mask;
use crate::human::board::SmallBoard;
use crate::human::search::{Flow, GO_ON, Search, Wanted};
use crate::human::step::sorted;
use crate::human::{Candidate, Step, Technique, Techniques, patterns};
use Technique::*;

pub struct Lemma {
    /// The size of an inner chain; 0 for a pattern.
    pub size: u32,
    /// The false candidates that it relies on.
    pub premises: Vec<Id>,
    pub constraints: Vec<Constraint>,
    /// Kept only for a trail that will be shown.
    pub step: Option<Box<Step>>,
}

/// Groups of patterns. The first group that strikes something is the only one used.
const PATTERNS: [&[Technique]; 4] = [&[Pointing, Claiming], &[HiddenPair], &[NakedPair], &[XWing]];

/// The chains that may be nested in a technique, in the order that they are tried.
fn inner_chains(technique: Technique) -> &'static [Technique] {
    match technique {
        NestedChains => &[ForcingChain],
        NestedMultiple => &[ForcingChain, MultipleChains],
        NestedDynamic => &[DynamicChains],
        NestedDeep => &[DynamicChains, NestedChains],
        _ => &[],
    }
}

#[derive(Default)]
pub struct LemmaSearch {
    simple: SimpleChains,
    forcing: Forcing,
}

impl LemmaSearch {
    /// Adds to a stalled trail all that the simplest useful inner technique strikes.
    pub fn extend(
        &mut self,
        technique: Technique,
        board: &SmallBoard,
        graph: &Graph,
        trail: &mut Trail,
        for_export: bool,
        search: &mut Search,
    ) -> Flow {
        let mut supposed = board.clone();
        for literal in trail.order.iter().filter(|literal| !literal.is_on()) {
            let candidate = graph.candidate(literal.id());
            supposed.strike(candidate.cell, candidate.index());
        }
        if supposed.broken {
            return GO_ON;
        }
        let known = trail.order.len();
        let mut stall = Stall { board: &supposed, graph, trail, for_export };
        for group in PATTERNS {
            stall.add_patterns(group, search)?;
            if stall.trail.order.len() > known {
                return GO_ON;
            }
        }
        // One false candidate that forces nothing is hardly ever the start of a nested proof.
        for &inner in inner_chains(technique).iter().filter(|_| known > 1) {
            match inner {
                ForcingChain => stall.add_simple_chains(&mut self.simple, search)?,
                _ => stall.add_forcing_nets(inner, &mut self.forcing, search)?,
            }
            if stall.trail.order.len() > known {
                break;
            }
        }
        GO_ON
    }
}

struct Stall<'a> {
    /// The board under the assumption.
    board: &'a SmallBoard,
    /// The graph of the board before it.
    graph: &'a Graph,
    trail: &'a mut Trail,
    for_export: bool,
}

impl Stall<'_> {
    fn add_patterns(&mut self, group: &[Technique], search: &mut Search) -> Flow {
        search.spend(4)?;
        let mut inner = Search::new(group.iter().copied().collect(), Wanted::All, search.meter);
        for &technique in group {
            let _ = patterns::find_basic(technique, self.board, &mut inner);
        }
        for step in inner.steps {
            // Explainer sees a hidden pair among four cells as the naked pair beside it.
            if step.technique == HiddenPair && self.board.houses[step.houses[0]].open.len() <= 4 {
                continue;
            }
            let (graph, digits) = (self.graph, step.digits());
            let in_house = |&house: &usize| {
                digits
                    .iter()
                    .map(move |&digit| graph.house_constraint(house, usize::from(digit) - 1))
            };
            let constraints = match step.technique {
                NakedPair => step.cells().into_iter().map(|cell| cell as Constraint).collect(),
                XWing => step.houses[..2].iter().flat_map(in_house).collect(),
                _ => in_house(&step.houses[0]).collect(),
            };
            let mut lemma = self.lemma(0, constraints);
            if let Pointing | Claiming = step.technique {
                let cover = self.board.geometry.houses[step.houses[1]];
                lemma.premises.retain(|&id| !cover.has(graph.candidate(id).cell));
            }
            let struck = step.struck.clone();
            lemma.step = self.for_export.then(|| Box::new(step));
            self.add(lemma, &struck);
        }
        GO_ON
    }

    fn add_simple_chains(&mut self, inner: &mut SimpleChains, search: &mut Search) -> Flow {
        let kinds: Techniques =
            [XCycle, YCycle, XForcingChain, MixedCycle, ForcingChain].into_iter().collect();
        inner.collect(self.board, kinds, Wanted::All, search)?;
        for path in &inner.paths {
            let struck = self.news(&inner.graph, path.struck.iter().copied());
            if !struck.is_empty() {
                let constraints = path.strong_links(&inner.graph).map(|(_, used)| used).collect();
                let mut lemma = self.lemma(path.literals.len() as u32, constraints);
                lemma.step = self.for_export.then(|| Box::new(path.step(&inner.graph)));
                self.add(lemma, &struck);
            }
        }
        GO_ON
    }

    fn add_forcing_nets(
        &mut self,
        technique: Technique,
        inner: &mut Forcing,
        search: &mut Search,
    ) -> Flow {
        inner.sweep(technique, self.board, Wanted::All, search)?;
        for at in 0..inner.conclusions.len() {
            let conclusion = inner.conclusions[at];
            let struck = self.news(&inner.graph, inner.graph.struck_by(conclusion.literal));
            if !struck.is_empty() {
                let mut lemma = self.lemma(conclusion.size, inner.constraints_used(conclusion));
                if self.for_export {
                    lemma.step = Some(Box::new(inner.step(conclusion, self.board, search)?));
                }
                self.add(lemma, &struck);
            }
        }
        GO_ON
    }

    /// Those of an inner graph's candidates that the trail has not struck yet.
    fn news(&self, inner: &Graph, ids: impl Iterator<Item = Id>) -> Vec<Candidate> {
        let is_new =
            |&candidate: &Candidate| !self.trail.has(Literal::off(self.graph.id_of(candidate)));
        ids.map(|id| inner.candidate(id)).filter(is_new).collect()
    }

    fn lemma(&self, size: u32, constraints: Vec<Constraint>) -> Lemma {
        let constraints = sorted(constraints);
        let members = constraints.iter().flat_map(|&used| self.graph.members.get(used)).copied();
        let is_gone = |&id: &Id| {
            let candidate = self.graph.candidate(id);
            !self.board.marks[candidate.cell].has(candidate.index())
        };
        Lemma { size, premises: sorted(members.filter(is_gone)), constraints, step: None }
    }

    /// A step with no premise does not depend on the assumption, and is no part of this proof.
    fn add(&mut self, lemma: Lemma, struck: &[Candidate]) {
        let depths = lemma.premises.iter().map(|&id| self.trail.depth(Literal::off(id)));
        let Some(deepest) = depths.max() else { return };
        let (cause, depth) =
            (Cause::Lemma(self.trail.lemmas.len() as u16), deepest + 1 + lemma.size);
        self.trail.lemmas.push(lemma);
        for &candidate in struck {
            if !self.trail.reach(Literal::off(self.graph.id_of(candidate)), cause, depth) {
                return;
            }
        }
    }
}
