//! The part of a trail that one of its literals depends on.

use super::graph::{Graph, Literal};
use super::trail::{Cause, Trail};
use crate::{Chain, Reason};

/// Walks back through causes, and keeps its buffers between walks.
#[derive(Default)]
pub struct Walker {
    /// The literals met by the last walk.
    pub met: Vec<Literal>,
    stamps: Vec<u64>,
    walks: u64,
    lemmas: Vec<u16>,
}

impl Walker {
    /// The size of the proof of `end`: its literals, and those of the chains nested in it. The
    /// walk stops early once that reaches `too_large`.
    pub fn measure(&mut self, graph: &Graph, trail: &Trail, end: Literal, too_large: u32) -> u32 {
        if self.stamps.len() < 2 * graph.nodes.len() {
            self.stamps.resize(2 * graph.nodes.len(), 0);
        }
        self.walks += 1;
        self.stamps[end.index()] = self.walks;
        self.met.clear();
        self.met.push(end);
        self.lemmas.clear();
        let mut next = 0;
        let mut nested = 0;
        while next < self.met.len() && self.met.len() as u32 + nested < too_large {
            let literal = self.met[next];
            next += 1;
            if let Cause::Lemma(lemma) = trail.cause(literal) {
                if self.lemmas.contains(&lemma) {
                    continue;
                }
                self.lemmas.push(lemma);
                nested += trail.lemmas[usize::from(lemma)].size;
            }
            trail.each_premise(graph, literal, |premise| {
                if std::mem::replace(&mut self.stamps[premise.index()], self.walks) != self.walks {
                    self.met.push(premise);
                }
            });
        }
        self.met.len() as u32 + nested
    }

    /// Adds the proofs of `ends` to `chain`, as one branch.
    pub fn export(&mut self, graph: &Graph, trail: &Trail, ends: &[Literal], chain: &mut Chain) {
        let mut is_needed = vec![false; 2 * graph.nodes.len()];
        for &end in ends {
            self.measure(graph, trail, end, u32::MAX);
            self.met.iter().for_each(|literal| is_needed[literal.index()] = true);
        }
        let mut nodes = vec![0; is_needed.len()];
        for &literal in trail.order.iter().chain(&trail.clash).filter(|at| is_needed[at.index()]) {
            let reason = match trail.cause(literal) {
                Cause::Assumed => Reason::Assumed,
                Cause::Rival(_) => Reason::Excluded,
                Cause::Last(constraint) => graph.reason(constraint),
                Cause::Lemma(lemma) => {
                    let step = trail.lemmas[usize::from(lemma)].step.clone();
                    Reason::Step(step.expect("an exported trail keeps the steps of its lemmas"))
                }
            };
            let mut premises = Vec::new();
            trail.each_premise(graph, literal, |premise| premises.push(nodes[premise.index()]));
            nodes[literal.index()] = chain.add(graph.inference(literal, reason), premises);
        }
    }
}
