//! Steps taken inside an assumption, when singles alone have stalled.
//!
//! The board is copied without the trail's false candidates, and searched for patterns or inner
//! chains. A step found there relies on some constraints having no other members, so its premises
//! are the members that the trail made false.

use super::graph::{Constraint, Graph, Id, Literal};
use super::simple::SimpleChains;
use super::trail::{Cause, Lemma, Trail};
use crate::bits::Mask;
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch, Wanted};
use crate::step::sorted;
use crate::{Candidate, Technique, Techniques, patterns};
use Technique::*;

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

/// A search for forcing nets inside an assumption. Such a search may ask for lemmas in turn.
pub trait InnerNets {
    /// Adds to the stalled trail what the nets of `technique` strike.
    fn add_to(&mut self, stall: &mut Stall, technique: Technique, search: &mut StepSearch) -> Flow;
}

#[derive(Default)]
pub struct LemmaSearch<N> {
    simple: SimpleChains,
    nets: N,
}

impl<N: InnerNets> LemmaSearch<N> {
    /// Adds to a stalled trail all that the simplest useful inner technique strikes.
    pub fn extend(
        &mut self,
        technique: Technique,
        board: &SmallBoard,
        graph: &Graph,
        trail: &mut Trail,
        for_export: bool,
        search: &mut StepSearch,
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
                _ => self.nets.add_to(&mut stall, inner, search)?,
            }
            if stall.trail.order.len() > known {
                break;
            }
        }
        GO_ON
    }
}

/// A trail on which singles have run out.
pub struct Stall<'a> {
    /// The board under the assumption.
    pub board: &'a SmallBoard,
    /// The graph of the board before it.
    graph: &'a Graph,
    trail: &'a mut Trail,
    pub for_export: bool,
}

impl Stall<'_> {
    fn add_patterns(&mut self, group: &[Technique], search: &mut StepSearch) -> Flow {
        search.spend(4)?;
        let mut inner = StepSearch::new(group.iter().copied().collect(), Wanted::All, search.meter);
        for &technique in group {
            let _ = patterns::find_basic(technique, self.board, &mut inner);
        }
        for step in inner.steps {
            // Explainer sees a hidden pair among four cells as the naked pair beside it.
            if step.technique == HiddenPair && self.board.houses[step.houses[0]].open.len() <= 4 {
                continue;
            }
            let graph = self.graph;
            let digits = step.digits();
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

    fn add_simple_chains(&mut self, inner: &mut SimpleChains, search: &mut StepSearch) -> Flow {
        let kinds: Techniques =
            [XCycle, YCycle, XForcingChain, MixedCycle, ForcingChain].into_iter().collect();
        inner.collect(self.board, kinds, Wanted::All, search)?;
        for path in &inner.paths {
            let struck = self.not_yet_struck(&inner.graph, path.struck.iter().copied());
            if !struck.is_empty() {
                let constraints = path.strong_links(&inner.graph).map(|(_, used)| used).collect();
                let mut lemma = self.lemma(path.literals.len() as u32, constraints);
                lemma.step = self.for_export.then(|| Box::new(path.step(&inner.graph)));
                self.add(lemma, &struck);
            }
        }
        GO_ON
    }

    /// Those of an inner graph's candidates that the trail has not struck yet.
    pub fn not_yet_struck(&self, inner: &Graph, ids: impl Iterator<Item = Id>) -> Vec<Candidate> {
        let is_new =
            |&candidate: &Candidate| !self.trail.has(Literal::off(self.graph.id_of(candidate)));
        ids.map(|id| inner.candidate(id)).filter(is_new).collect()
    }

    pub fn lemma(&self, size: u32, constraints: Vec<Constraint>) -> Lemma {
        let constraints = sorted(constraints);
        let members = constraints.iter().flat_map(|&used| self.graph.members.get(used)).copied();
        let is_gone = |&id: &Id| {
            let candidate = self.graph.candidate(id);
            !self.board.marks[candidate.cell].has(candidate.index())
        };
        Lemma { size, premises: sorted(members.filter(is_gone)), constraints, step: None }
    }

    /// A step with no premise does not depend on the assumption, and is no part of this proof.
    pub fn add(&mut self, lemma: Lemma, struck: &[Candidate]) {
        let depths = lemma.premises.iter().map(|&id| self.trail.depth(Literal::off(id)));
        let Some(deepest) = depths.max() else { return };
        let cause = Cause::Lemma(self.trail.lemmas.len() as u16);
        let depth = deepest + 1 + lemma.size;
        self.trail.lemmas.push(lemma);
        for &candidate in struck {
            if !self.trail.reach(Literal::off(self.graph.id_of(candidate)), cause, depth) {
                return;
            }
        }
    }
}
