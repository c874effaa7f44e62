//! Sudoku Explainer's cycles and forcing chains: single paths of alternating links.
//!
//! A *hop* is a weak link and then a strong one, so it leads from a true candidate to another. A
//! breadth-first search over hops starts from each candidate, and goes no deeper than the best
//! chain so far. Ties go to the first chain met, so the order of the hops decides ratings.

use super::graph::{Constraint, Graph, Id, Lists, Literal};
use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch, Wanted};
use crate::{Chain, Er, Reason, Step, Technique, Techniques};
use std::ops::Range;

/// The links that a search may use, and the techniques that it then finds.
struct Mode {
    /// Which of a candidate's constraints give strong links.
    strong: Range<usize>,
    cycle: Technique,
    chain: Option<Technique>,
}

const MODES: [Mode; 3] = [
    Mode { strong: 1..4, cycle: Technique::XCycle, chain: Some(Technique::XForcingChain) },
    Mode { strong: 0..1, cycle: Technique::YCycle, chain: None },
    Mode { strong: 0..4, cycle: Technique::MixedCycle, chain: Some(Technique::ForcingChain) },
];

#[derive(Clone, Copy, Default)]
struct Hop {
    off: Id,
    on: Id,
}

/// A chain that proves something.
pub struct Path {
    pub technique: Technique,
    /// A cycle does not repeat its first literal. A forcing chain ends with its conclusion.
    pub literals: Vec<Literal>,
    pub struck: Vec<Id>,
}

impl Path {
    fn cost(&self) -> (Er, usize) {
        cost(self.technique, self.literals.len())
    }

    fn is_cycle(&self) -> bool {
        MODES.iter().any(|mode| mode.cycle == self.technique)
    }

    /// The constraint behind each strong link, with the position of the literal that it proves.
    pub fn strong_links(&self, graph: &Graph) -> impl Iterator<Item = (usize, Constraint)> {
        let count = self.literals.len();
        (usize::from(!self.is_cycle())..count).filter_map(move |at| {
            let before = self.literals[(at + count - 1) % count];
            let literal = self.literals[at];
            let mut constraints = graph.node(literal.id()).constraints.into_iter();
            let joins = |&c: &Constraint| graph.partner(literal.id(), c) == Some(before.id());
            constraints.find(joins).filter(|_| literal.is_on()).map(|constraint| (at, constraint))
        })
    }

    pub fn step(&self, graph: &Graph) -> Step {
        let mut reasons = vec![Reason::Excluded; self.literals.len()];
        self.strong_links(graph)
            .for_each(|(at, constraint)| reasons[at] = graph.reason(constraint));
        let mut literals = self.literals.clone();
        let closing = std::mem::replace(&mut reasons[0], Reason::Assumed);
        let step = if self.is_cycle() {
            literals.push(literals[0]);
            reasons.push(closing);
            Step::striking(
                self.technique,
                self.struck.iter().map(|&id| graph.candidate(id)).collect(),
            )
        } else {
            graph.step(self.technique, literals[0].negated())
        };
        let inferences =
            literals.iter().zip(reasons).map(|(&at, reason)| graph.inference(at, reason));
        step.proved_by(Chain::path(inferences), self.literals.len())
    }
}

fn cost(technique: Technique, length: usize) -> (Er, usize) {
    (technique.rating().lengthened(length), length)
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that last reached this candidate as true.
    search: u32,
    /// The search whose source this candidate excludes.
    rival_in: u32,
    /// The true candidate before it, and the false one between them.
    from: Hop,
}

#[derive(Default)]
pub struct SimpleChains {
    pub graph: Graph,
    /// The chains found, cheapest first.
    pub paths: Vec<Path>,
    strong: Lists<Id>,
    hops: Lists<Hop>,
    visits: Vec<Visit>,
    searches: u32,
    queue: Vec<Id>,
    /// The longest cycle, and forcing chain, that would still be kept.
    longest: [usize; 2],
    keeps_all: bool,
}

impl SimpleChains {
    pub fn find(&mut self, board: &SmallBoard, search: &mut StepSearch) -> Flow {
        self.collect(board, search.techniques, search.wanted, search)?;
        self.paths.iter().try_for_each(|path| search.offer(path.step(&self.graph)))
    }

    /// Fills `paths` with the cheapest chain, or with all.
    pub fn collect(
        &mut self,
        board: &SmallBoard,
        techniques: Techniques,
        wanted: Wanted,
        search: &mut StepSearch,
    ) -> Flow {
        self.graph.rebuild(board);
        self.paths.clear();
        self.keeps_all = wanted == Wanted::All;
        self.searches = 0;
        self.visits.clear();
        self.visits.resize(self.graph.nodes.len(), Visit::default());
        for mode in &MODES {
            let kinds = [Some(mode.cycle), mode.chain];
            self.longest = kinds.map(|kind| match kind {
                Some(technique) if techniques.contains(technique) => usize::MAX,
                _ => 0,
            });
            self.tighten(mode);
            if self.longest == [0, 0] {
                continue;
            }
            search.spend(self.graph.nodes.len() / 4)?;
            self.link(mode);
            let hops = std::mem::take(&mut self.hops);
            for source in self.graph.ids() {
                self.explore(board, mode, &hops, Literal::on(source));
                if !self.strong.get(source).is_empty() && mode.chain.is_some() {
                    self.explore(board, mode, &hops, Literal::off(source));
                }
            }
            self.hops = hops;
        }
        self.paths.sort_by_key(Path::cost);
        GO_ON
    }

    fn link(&mut self, mode: &Mode) {
        let graph = &self.graph;
        self.strong.clear();
        for id in graph.ids() {
            let mut last = None;
            for &constraint in &graph.node(id).constraints[mode.strong.clone()] {
                if let Some(partner) = graph.partner(id, constraint).filter(|&p| Some(p) != last) {
                    self.strong.push(partner);
                    last = Some(partner);
                }
            }
            self.strong.close();
        }
        self.hops.clear();
        for id in graph.ids() {
            let is_one_digit = mode.strong.start > 0;
            let can_be_met = mode.chain.is_some() || !self.strong.get(id).is_empty();
            let rivals = if is_one_digit { graph.house_rivals(id) } else { graph.rivals.get(id) };
            for &off in rivals.iter().take_while(|_| can_be_met) {
                let ends = self.strong.get(off).iter().filter(|&&on| on != id);
                ends.for_each(|&on| self.hops.push(Hop { off, on }));
            }
            self.hops.close();
        }
    }

    /// Follows hops from `root`, level by level, and keeps the chains that return to it.
    fn explore(&mut self, board: &SmallBoard, mode: &Mode, hops: &Lists<Hop>, root: Literal) {
        let source = root.id();
        if root.is_on() && hops.get(source).is_empty() {
            return;
        }
        self.searches += 1;
        self.queue.clear();
        let stamp = self.searches;
        // The number of literals on the paths to the true candidates of this level.
        let mut length = if root.is_on() { 1 } else { 2 };
        if root.is_on() {
            self.graph
                .rivals
                .get(source)
                .iter()
                .for_each(|&r| self.visits[usize::from(r)].rival_in = stamp);
            self.queue.push(source);
        } else {
            self.queue.extend(self.strong.get(source));
        }
        self.queue.iter().for_each(|&id| self.visits[usize::from(id)].search = stamp);
        let starts = self.queue.len();
        let mut next = 0;
        let mut wants_chain = mode.chain.is_some();
        let can_cycle = root.is_on() && !self.strong.get(source).is_empty();
        while next < self.queue.len() {
            let cycle_room = if can_cycle { self.longest[0] } else { 0 };
            let chain_room = if wants_chain { self.longest[1] } else { 0 };
            let closed_length = if root.is_on() { length + 1 } else { length + 2 };
            if closed_length > cycle_room.max(chain_room) {
                return;
            }
            // The last level is the widest, and only its ways back to the source matter.
            let is_last = closed_length + 2 > cycle_room.max(chain_room);
            let needs_hops = !is_last || !root.is_on() || closed_length <= cycle_room;
            let mut refutes = None;
            for at in std::mem::replace(&mut next, self.queue.len())..next {
                let id = self.queue[at];
                if self.visits[usize::from(id)].rival_in == stamp {
                    refutes = refutes.or(Some((id, None)));
                }
                let onward = if needs_hops { hops.get(id) } else { &[] };
                for &hop in onward.iter().filter(|hop| !is_last || hop.on == source) {
                    let visit = &mut self.visits[usize::from(hop.on)];
                    if hop.on == source && !root.is_on() {
                        refutes = refutes.or(Some((id, Some(hop.off))));
                    } else if visit.search != stamp {
                        visit.search = stamp;
                        visit.from = Hop { off: hop.off, on: id };
                        self.queue.push(hop.on);
                    } else if hop.on == source && closed_length <= self.longest[0] {
                        self.close_cycle(board, mode, id, hop.off);
                    }
                }
            }
            if let Some((last, off)) = refutes.filter(|_| wants_chain) {
                wants_chain = false;
                self.close_chain(mode, root, self.path_to(last, root, starts), off);
            }
            length += 2;
        }
    }

    /// The literals from `root` to the true candidate `last`. The first `starts` of the queue
    /// were reached without a hop.
    fn path_to(&self, mut last: Id, root: Literal, starts: usize) -> Vec<Literal> {
        let mut literals = vec![Literal::on(last)];
        while !self.queue[..starts].contains(&last) {
            let from = self.visits[usize::from(last)].from;
            literals.extend([Literal::off(from.off), Literal::on(from.on)]);
            last = from.on;
        }
        literals.extend((!root.is_on()).then_some(root));
        literals.reverse();
        literals
    }

    fn close_chain(
        &mut self,
        mode: &Mode,
        root: Literal,
        mut literals: Vec<Literal>,
        off: Option<Id>,
    ) {
        literals.extend(off.map(Literal::off));
        literals.push(root.negated());
        let struck: Vec<Id> = self.graph.struck_by(root.negated()).collect();
        if let Some(technique) = mode.chain.filter(|_| literals.len() <= self.longest[1]) {
            self.keep(mode, Path { technique, literals, struck });
        }
    }

    /// Either the true candidates of a cycle all hold, or the false ones do. A candidate in
    /// another cell goes if it sees its digit in both sets.
    fn close_cycle(&mut self, board: &SmallBoard, mode: &Mode, last: Id, off: Id) {
        let source = self.queue[0];
        let mut id = last;
        while id != source {
            let from = self.visits[usize::from(id)].from;
            if from.off == off {
                return;
            }
            id = from.on;
        }
        let mut literals = self.path_to(last, Literal::on(source), 1);
        literals.push(Literal::off(off));
        let graph = &self.graph;
        let cell = |literal: &Literal| usize::from(graph.node(literal.id()).cell);
        let inside = Cells::of(literals.iter().map(cell));
        let mut struck = Vec::new();
        for on in literals.iter().step_by(2) {
            let digit = graph.node(on.id()).digit;
            let offs =
                literals[1..].iter().step_by(2).filter(|off| graph.node(off.id()).digit == digit);
            let seen = board.geometry.seeing_any(Cells::of(offs.map(cell))).minus(inside);
            let rivals = graph.house_rivals(on.id()).iter();
            struck.extend(rivals.filter(|&&rival| seen.has(graph.node(rival).cell.into())));
        }
        let struck = crate::step::sorted(struck);
        self.keep(mode, Path { technique: mode.cycle, literals, struck });
    }

    fn keep(&mut self, mode: &Mode, path: Path) {
        if path.struck.is_empty() {
            return;
        }
        if !self.keeps_all {
            self.paths.clear();
        }
        self.paths.push(path);
        self.tighten(mode);
    }

    /// Lowers `longest` to the lengths that would beat the chain already kept.
    fn tighten(&mut self, mode: &Mode) {
        let Some(best) = self.paths.first().filter(|_| !self.keeps_all).map(Path::cost) else {
            return;
        };
        for (longest, technique) in self.longest.iter_mut().zip([Some(mode.cycle), mode.chain]) {
            let beats = |&length: &usize| technique.is_some_and(|kind| cost(kind, length) < best);
            *longest = (*longest).min((4..).step_by(2).take_while(beats).last().unwrap_or(0));
        }
    }
}
