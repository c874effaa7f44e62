//! Forcing nets: Nishio, cell and house chains, dynamic chains, and the nested levels.
//!
//! A sweep follows a [`Trail`] from each candidate. A literal is proved if its negation leads to a
//! contradiction, or if it follows in each of some cases that cover every possibility. The
//! smallest proof wins. Above plain dynamic chains, a trail that stalls asks for [`Lemma`]s.

use super::graph::{Constraint, Graph, Id, Literal, Tally};
use super::lemmas::{InnerNets, LemmaSearch, Stall};
use super::proof::Walker;
use super::trail::{Cause, Lemma, Rules, Trail};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch, Wanted};
use crate::{Chain, Step, Technique};
use std::ops::ControlFlow;

/// How a conclusion is proved. Of two proofs of one size, the kind listed first wins.
#[derive(Clone, Copy)]
enum Basis {
    /// It follows whether this candidate is true or false.
    BothWays(Id),
    /// It follows from each member of a constraint: a cell before a house.
    Cases(Constraint),
    /// Its negation leads to a contradiction.
    Contradiction,
}

#[derive(Clone, Copy)]
pub struct Conclusion {
    pub literal: Literal,
    pub size: u32,
    basis: Basis,
    /// Breaks ties: the kind of proof, then the order of discovery.
    precedence: (u8, u32),
}

#[derive(Default)]
pub struct Forcing {
    pub graph: Graph,
    /// The conclusions of the last sweep, smallest proof first.
    pub conclusions: Vec<Conclusion>,
    technique: Option<Technique>,
    /// By the literal assumed.
    trails: Vec<Trail>,
    is_followed: Vec<bool>,
    /// The best proof of each literal, or in one slot the best of all.
    best: Vec<Option<Conclusion>>,
    discoveries: u32,
    tallies: Vec<Tally>,
    common: Vec<u64>,
    walker: Walker,
    lemmas: Option<Box<LemmaSearch<Forcing>>>,
}

impl Forcing {
    pub fn find(
        &mut self,
        technique: Technique,
        board: &SmallBoard,
        search: &mut StepSearch,
    ) -> Flow {
        self.sweep(technique, board, search.wanted, search)?;
        for at in 0..self.conclusions.len() {
            let step = self.step(self.conclusions[at], board, search)?;
            search.offer(step)?;
        }
        GO_ON
    }

    /// Fills `conclusions` with the best one, or the best for each literal.
    pub fn sweep(
        &mut self,
        technique: Technique,
        board: &SmallBoard,
        wanted: Wanted,
        search: &mut StepSearch,
    ) -> Flow {
        self.graph.rebuild(board);
        let literals = 2 * self.graph.nodes.len();
        self.technique = Some(technique);
        self.discoveries = 0;
        self.trails.resize_with(literals.max(self.trails.len()), Trail::default);
        self.is_followed.clear();
        self.is_followed.resize(literals, false);
        self.best.clear();
        self.best.resize(if wanted == Wanted::All { literals } else { 1 }, None);
        // Nested sweeps are slow, so they take any step that leaves the rating as it is.
        let may_settle = wanted == Wanted::First && self.is_nested();
        for cell in 0..board.marks.len() as Constraint {
            self.sweep_cell(cell, board, search)?;
            let is_easy = |best: Conclusion| {
                technique.rating().lengthened(best.size as usize) <= search.hardest
            };
            if may_settle && self.best[0].is_some_and(is_easy) {
                break;
            }
        }
        self.conclusions.clear();
        self.conclusions.extend(self.best.iter().flatten());
        self.conclusions.sort_unstable_by_key(|found| (found.size, found.precedence));
        GO_ON
    }

    fn rules(&self) -> Rules {
        match self.technique {
            Some(Technique::Nishio) => Rules::OneDigit,
            Some(Technique::MultipleChains) => Rules::Static,
            _ => Rules::Dynamic,
        }
    }

    fn is_nested(&self) -> bool {
        self.technique >= Some(Technique::NestedChains)
    }

    fn sweep_cell(
        &mut self,
        cell: Constraint,
        board: &SmallBoard,
        search: &mut StepSearch,
    ) -> Flow {
        let rules = self.rules();
        let members = self.graph.members.get(cell);
        let count = members.len() as Id;
        if count < if rules == Rules::Static { 3 } else { 2 } {
            return GO_ON;
        }
        for id in members[0]..members[0] + count {
            if rules != Rules::Static {
                self.refute(Literal::on(id), board, search)?;
                self.refute(Literal::off(id), board, search)?;
            }
            if rules == Rules::Dynamic && count > 2 {
                self.agree(Basis::BothWays(id), board, search)?;
            }
            for kind in (1..4).filter(|_| rules != Rules::OneDigit) {
                let house = self.graph.node(id).constraints[kind];
                if matches!(self.graph.members.get(house), [first, _, ..] if *first == id) {
                    self.agree(Basis::Cases(house), board, search)?;
                }
            }
        }
        if rules == Rules::OneDigit { GO_ON } else { self.agree(Basis::Cases(cell), board, search) }
    }

    fn refute(&mut self, root: Literal, board: &SmallBoard, search: &mut StepSearch) -> Flow {
        self.ensure_followed(root, board, search)?;
        if self.trails[root.index()].clash.is_some() {
            self.consider(root.negated(), Basis::Contradiction);
        }
        GO_ON
    }

    /// Considers each literal that all the cases of `basis` reach: true ones first.
    fn agree(&mut self, basis: Basis, board: &SmallBoard, search: &mut StepSearch) -> Flow {
        let Some(first) = case(&self.graph, basis, 0) else { return GO_ON };
        for at in 0.. {
            let Some(root) = case(&self.graph, basis, at) else { break };
            self.ensure_followed(root, board, search)?;
            let reached = &self.trails[root.index()].reached;
            if at == 0 {
                self.common.clone_from(reached);
            }
            self.common.iter_mut().zip(reached).for_each(|(common, word)| *common &= word);
            if self.common.iter().all(|&word| word == 0) {
                return GO_ON;
            }
        }
        for on in [true, false] {
            for at in 0..self.trails[first.index()].order.len() {
                let literal = self.trails[first.index()].order[at];
                let is_common =
                    self.common[literal.index() / 64] >> (literal.index() % 64) & 1 != 0;
                if is_common && literal.is_on() == on {
                    self.consider(literal, basis);
                }
            }
        }
        GO_ON
    }

    /// Keeps a proof of `literal` if it is the best so far.
    fn consider(&mut self, literal: Literal, basis: Basis) {
        let graph = &self.graph;
        let kind = match basis {
            Basis::BothWays(_) => 0,
            Basis::Cases(constraint) => 1 + u8::from(graph.house_of(constraint).is_some()),
            Basis::Contradiction => 3,
        };
        let slot = if self.best.len() == 1 { 0 } else { literal.index() };
        let too_large = self.best[slot]
            .map_or(u32::MAX, |best| best.size + u32::from(kind < best.precedence.0));
        let branches = branches(graph, &self.trails, literal, basis);
        let mut size: u32 = branches.clone().map(|(trail, end)| trail.depth(end)).sum();
        for (trail, end) in branches {
            if size >= too_large {
                return;
            }
            size -= trail.depth(end);
            size += self.walker.measure(graph, trail, end, too_large - size);
        }
        if size < too_large && graph.struck_by(literal).next().is_some() {
            self.discoveries += 1;
            let precedence = (kind, self.discoveries);
            self.best[slot] = Some(Conclusion { literal, size, basis, precedence });
        }
    }

    #[inline]
    fn ensure_followed(
        &mut self,
        root: Literal,
        board: &SmallBoard,
        search: &mut StepSearch,
    ) -> Flow {
        if std::mem::replace(&mut self.is_followed[root.index()], true) {
            return GO_ON;
        }
        self.follow(root, board, false, search)
    }

    /// Makes the trail of `root`. Lemmas keep their steps only if it is `for_export`.
    fn follow(
        &mut self,
        root: Literal,
        board: &SmallBoard,
        for_export: bool,
        search: &mut StepSearch,
    ) -> Flow {
        let rules = self.rules();
        let is_nested = self.is_nested();
        let technique = self.technique.filter(|&technique| technique >= Technique::DynamicPlus);
        let too_large = match self.best[..] {
            [Some(best)] => best.size + 1,
            _ => u32::MAX,
        };
        let graph = &self.graph;
        let trail = &mut self.trails[root.index()];
        let tallies = &mut self.tallies;
        tallies.clone_from(&graph.tallies);
        trail.start(graph, rules, root);
        loop {
            // Lemmas restart from shallow literals, so depth bounds only trails without them.
            trail.follow(
                graph,
                rules,
                tallies,
                if technique.is_some() { u32::MAX } else { too_large },
            );
            search.spend(1 + trail.order.len() / 32)?;
            let Some(technique) = technique.filter(|_| trail.clash.is_none()) else { return GO_ON };
            let lemmas = self.lemmas.get_or_insert_default();
            let known = trail.order.len();
            lemmas.extend(technique, board, graph, trail, for_export, search)?;
            let is_useful = |&literal: &Literal| {
                !is_nested
                    || for_export
                    || self.walker.measure(graph, trail, literal, too_large) < too_large
            };
            if !trail.order[known..].iter().any(is_useful) {
                return GO_ON;
            }
        }
    }

    /// The constraints whose members a conclusion's proof takes to be all that there are.
    pub fn constraints_used(&mut self, conclusion: Conclusion) -> Vec<Constraint> {
        let mut used = Vec::new();
        if let Basis::Cases(constraint) = conclusion.basis {
            used.push(constraint);
        }
        for (trail, end) in
            branches(&self.graph, &self.trails, conclusion.literal, conclusion.basis)
        {
            self.walker.measure(&self.graph, trail, end, u32::MAX);
            for &literal in &self.walker.met {
                match trail.cause(literal) {
                    Cause::Last(constraint) => used.push(constraint),
                    Cause::Lemma(at) => {
                        let Lemma { constraints, .. } = &trail.lemmas[usize::from(at)];
                        used.extend(constraints);
                    }
                    Cause::Assumed | Cause::Rival(_) => {}
                }
            }
        }
        used
    }

    /// A conclusion of the last sweep as a step, with its whole proof.
    pub fn step(
        &mut self,
        conclusion: Conclusion,
        board: &SmallBoard,
        search: &mut StepSearch,
    ) -> ControlFlow<(), Step> {
        let Conclusion { literal, basis, size, .. } = conclusion;
        let roots: Vec<Literal> = match basis {
            Basis::Contradiction => vec![literal.negated()],
            _ => (0..).map_while(|at| case(&self.graph, basis, at)).collect(),
        };
        let mut chain = Chain::default();
        for root in roots {
            if !self.trails[root.index()].lemmas.is_empty() {
                self.follow(root, board, true, search)?;
            }
            let trail = &self.trails[root.index()];
            let ends = match (basis, trail.clash) {
                (Basis::Contradiction, Some(clash)) => vec![clash.negated(), clash],
                _ => vec![literal],
            };
            self.walker.export(&self.graph, trail, &ends, &mut chain);
        }
        let technique = self.technique.unwrap_or(Technique::DynamicChains);
        let house = if let Basis::Cases(cases) = basis { self.graph.house_of(cases) } else { None };
        ControlFlow::Continue(
            self.graph.step(technique, literal).within(house).proved_by(chain, size as usize),
        )
    }
}

/// The assumption of case number `at`.
#[inline]
fn case(graph: &Graph, basis: Basis, at: usize) -> Option<Literal> {
    match basis {
        Basis::BothWays(id) => [Literal::on(id), Literal::off(id)].get(at).copied(),
        Basis::Cases(constraint) => {
            graph.members.get(constraint).get(at).map(|&id| Literal::on(id))
        }
        Basis::Contradiction => None,
    }
}

/// Each branch of a proof: a trail, and the literal that it ends on.
#[inline]
fn branches<'a>(
    graph: &'a Graph,
    trails: &'a [Trail],
    literal: Literal,
    basis: Basis,
) -> impl Iterator<Item = (&'a Trail, Literal)> + Clone {
    (0..).map_while(move |at| match basis {
        Basis::Contradiction => {
            let trail = &trails[literal.negated().index()];
            let clash = trail.clash?;
            [clash, clash.negated()].get(at).map(|&end| (trail, end))
        }
        _ => case(graph, basis, at).map(|root| (&trails[root.index()], literal)),
    })
}

impl InnerNets for Forcing {
    fn add_to(&mut self, stall: &mut Stall, technique: Technique, search: &mut StepSearch) -> Flow {
        self.sweep(technique, stall.board, Wanted::All, search)?;
        for at in 0..self.conclusions.len() {
            let conclusion = self.conclusions[at];
            let struck =
                stall.not_yet_struck(&self.graph, self.graph.struck_by(conclusion.literal));
            if !struck.is_empty() {
                let mut lemma = stall.lemma(conclusion.size, self.constraints_used(conclusion));
                if stall.for_export {
                    lemma.step = Some(Box::new(self.step(conclusion, stall.board, search)?));
                }
                stall.add(lemma, &struck);
            }
        }
        GO_ON
    }
}
