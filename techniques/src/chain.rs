//! The proof behind a chain step, as a graph of implications.

use crate::{Candidate, Step};
use dokulab_engine::Shape;
use petgraph::Direction;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};

/// One statement in a proof: a digit is, or is not, in a cell or a group of cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inference {
    /// One cell, or a group where a box meets a line.
    pub cells: Vec<usize>,
    /// The digit.
    pub digit: u8,
    /// Whether the digit is there.
    pub holds: bool,
    /// Why.
    pub reason: Reason,
}

/// Why an [`Inference`] follows from those that point to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reason {
    /// It opens a branch of the proof.
    Assumed,
    /// A true candidate rules it out.
    Excluded,
    /// Its cell has no other digit left.
    LastDigit,
    /// Its digit has no other place left in this house.
    LastPlace(usize),
    /// A pattern or an inner chain strikes it.
    Step(Box<Step>),
}

/// The kind of an implication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// From true to false: the two cannot both hold.
    Weak,
    /// From false to true: one of them must hold.
    Strong,
    /// From false to false: an inner step relies on it.
    Premise,
}

/// A proof. A plain chain is one path; a forcing net has a branch for each assumption. Nodes come
/// branch by branch, each after those that imply it.
#[derive(Clone, Debug, Default)]
pub struct Chain(DiGraph<Inference, Link>);

impl Inference {
    /// The digit in each of the cells.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + '_ {
        self.cells.iter().map(|&cell| Candidate { cell, digit: self.digit })
    }

    /// Such as `r1c2=5`, `r1c2≠5`, or `r1c2|r1c3=5` for a group.
    pub fn label(&self, shape: Shape) -> String {
        let cells: Vec<String> = self.cells.iter().map(|&cell| shape.cell_name(cell)).collect();
        format!("{}{}{}", cells.join("|"), if self.holds { '=' } else { '≠' }, self.digit)
    }

    pub(crate) fn about(candidate: Candidate, holds: bool, reason: Reason) -> Inference {
        Inference { cells: vec![candidate.cell], digit: candidate.digit, holds, reason }
    }
}

impl Chain {
    /// The inferences and the implications between them.
    pub fn graph(&self) -> &DiGraph<Inference, Link> {
        &self.0
    }

    /// The inferences, in an order in which they can be read.
    pub fn inferences(&self) -> impl Iterator<Item = &Inference> {
        self.0.node_weights()
    }

    /// Each implication, as the positions of its ends in [`Chain::inferences`].
    pub fn links(&self) -> impl Iterator<Item = (usize, usize, Link)> + '_ {
        self.0.raw_edges().iter().map(|e| (e.source().index(), e.target().index(), e.weight))
    }

    /// The graph in Graphviz's DOT language. Strong links are solid, and the others dashed.
    pub fn to_dot(&self, shape: Shape) -> String {
        let labelled = self.0.map(
            |_, inference| inference.label(shape),
            |_, link| if *link == Link::Strong { "solid" } else { "dashed" },
        );
        Dot::with_attr_getters(
            &labelled,
            &[Config::EdgeNoLabel],
            &|_, edge| format!("style = {} ", edge.weight()),
            &|_, (node, _)| match self.0[node].reason {
                Reason::Assumed => "shape = box ".to_owned(),
                _ => String::new(),
            },
        )
        .to_string()
    }

    /// The inferences that one follows from, by their places in [`Chain::inferences`].
    pub fn premises(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        self.0.neighbors_directed(NodeIndex::new(index), Direction::Incoming).map(NodeIndex::index)
    }

    /// A chain in which each inference follows from the one before.
    pub(crate) fn path(inferences: impl IntoIterator<Item = Inference>) -> Chain {
        let mut chain = Chain::default();
        let mut last = None;
        inferences.into_iter().for_each(|inference| last = Some(chain.add(inference, last)));
        chain
    }

    pub(crate) fn add(
        &mut self,
        inference: Inference,
        premises: impl IntoIterator<Item = usize>,
    ) -> usize {
        let link = match inference.reason {
            Reason::Step(_) => Link::Premise,
            _ if inference.holds => Link::Strong,
            _ => Link::Weak,
        };
        let node = self.0.add_node(inference);
        for premise in premises {
            self.0.add_edge(NodeIndex::new(premise), node, link);
        }
        node.index()
    }
}
