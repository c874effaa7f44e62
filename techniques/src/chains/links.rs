//! The implication graph of a board. Each term has two nodes, false and true, and a chain is a
//! path: strong links lead from false to true, and weak ones back.

use crate::bits::{Cells, Mask};
use crate::board::SmallBoard;
use crate::geometry::{BOX, COLUMN, ROW, SMALL_SIDE};
use crate::{Candidate, Inference, Reason};
use petgraph::graph::{DiGraph, NodeIndex};

/// Which links a graph has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Links within houses, on one digit.
    OneDigit,
    /// Strong links within cells, and weak ones within houses.
    Bivalue,
    Mixed,
    /// As `Mixed`, with groups.
    Grouped,
}

/// A digit in a cell, or somewhere in a group of cells where a box meets a line.
#[derive(Clone, Copy)]
pub struct Term {
    pub cells: Cells,
    pub digit: usize,
    /// The cells that see all of it.
    seen: Cells,
}

impl Term {
    pub fn excludes(&self, other: &Term) -> bool {
        match self.digit == other.digit {
            true => other.cells.is_within(self.seen),
            false => self.cells == other.cells && self.cells.is_single(),
        }
    }
}

pub struct Links {
    pub terms: Vec<Term>,
    /// Node `2t` is term `t` false, and node `2t + 1` true. An edge says why its end follows.
    pub graph: DiGraph<(), Reason>,
    spots: [Cells; SMALL_SIDE],
}

impl Links {
    pub fn new(board: &SmallBoard, reach: Reach) -> Links {
        let spots = board.spots();
        let terms = terms_of(board, &spots, reach);
        let mut graph = DiGraph::with_capacity(2 * terms.len(), 8 * terms.len());
        (0..2 * terms.len()).for_each(|_| _ = graph.add_node(()));
        let node = |term: usize, holds: bool| NodeIndex::new(2 * term + usize::from(holds));
        for (from, a) in terms.iter().enumerate() {
            for (to, b) in terms.iter().enumerate() {
                let is_in_cell = a.digit != b.digit;
                let strong = if is_in_cell {
                    let is_bivalue = a.excludes(b) && board.marks[a.cells.first()].is_pair();
                    (is_bivalue && reach != Reach::OneDigit).then_some(Reason::LastDigit)
                } else if reach != Reach::Bivalue && a.excludes(b) {
                    let both = a.cells | b.cells;
                    let mut houses = board.geometry.houses_holding(both);
                    houses
                        .find(|&h| spots[a.digit] & board.geometry.houses[h] == both)
                        .map(Reason::LastPlace)
                } else {
                    None
                };
                if let Some(reason) = strong {
                    graph.add_edge(node(from, false), node(to, true), reason);
                }
                if a.excludes(b) && (!is_in_cell || matches!(reach, Reach::Mixed | Reach::Grouped))
                {
                    graph.add_edge(node(from, true), node(to, false), Reason::Excluded);
                }
            }
        }
        Links { terms, graph, spots }
    }

    pub fn term(&self, node: NodeIndex) -> &Term {
        &self.terms[node.index() / 2]
    }

    pub fn inference(&self, node: NodeIndex, reason: Reason) -> Inference {
        let Term { cells, digit, .. } = *self.term(node);
        let holds = node.index() % 2 == 1;
        Inference { cells: cells.ones().collect(), digit: digit as u8 + 1, holds, reason }
    }

    /// The candidates that both terms exclude.
    pub fn common_rivals(&self, board: &SmallBoard, a: &Term, b: &Term) -> Vec<Candidate> {
        if a.digit == b.digit {
            let cells = self.spots[a.digit] & a.seen & b.seen;
            return board.candidates(cells.ones(), u16::bit(a.digit));
        }
        if a.excludes(b) {
            return board.candidates(a.cells.ones(), !u16::of([a.digit, b.digit]));
        }
        let crossing = [(a, b), (b, a)].into_iter().filter(|(own, other)| {
            other.cells.is_single() && other.cells.is_within(own.seen & self.spots[own.digit])
        });
        crossing.map(|(own, other)| Candidate::at(other.cells.first(), own.digit)).collect()
    }
}

fn terms_of(board: &SmallBoard, spots: &[Cells], reach: Reach) -> Vec<Term> {
    let geometry = &*board.geometry;
    let term = |cells, digit| Term { cells, digit, seen: geometry.seeing_all(cells) };
    let mut terms = Vec::new();
    for (digit, &spots) in spots.iter().enumerate() {
        for cell in spots.ones() {
            terms.push(term(Cells::bit(cell), digit));
            let [row, column, block] = [ROW, COLUMN, BOX]
                .map(|kind| geometry.houses[geometry.memberships[cell][kind].house()]);
            for group in [row, column].map(|line| line & block & spots) {
                if reach == Reach::Grouped && group.has_several() && group.first() == cell {
                    terms.push(term(group, digit));
                }
            }
        }
    }
    terms
}
