//! X-chains, XY-chains, alternating inference chains and nice loops, with or without groups.
//!
//! A path from one term false to another true proves that one of the two holds. All shortest paths
//! grow together, a link at a time, so that shorter chains come first.

use super::links::{Links, Reach};
use crate::bits::Mask;
use crate::board::SmallBoard;
use crate::search::{Flow, GO_ON, StepSearch};
use crate::step::sorted;
use crate::{Chain, Reason, Step, Technique};
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

/// The shortest paths from one node.
struct Tree {
    root: NodeIndex,
    /// For each node reached, the last edge of its path.
    arrivals: Vec<Option<EdgeIndex>>,
    frontier: Vec<NodeIndex>,
}

impl Tree {
    fn grow(&mut self, links: &Links) {
        for node in std::mem::take(&mut self.frontier) {
            for edge in links.graph.edges(node).filter(|edge| edge.target() != self.root) {
                if self.arrivals[edge.target().index()].is_none() {
                    self.arrivals[edge.target().index()] = Some(edge.id());
                    self.frontier.push(edge.target());
                }
            }
        }
    }

    fn path_to(&self, links: &Links, end: NodeIndex) -> Vec<NodeIndex> {
        let before =
            |node: &NodeIndex| Some(links.graph.edge_endpoints(self.arrivals[node.index()]?)?.0);
        let mut path: Vec<NodeIndex> = std::iter::successors(Some(end), before).collect();
        path.reverse();
        path
    }

    fn chain(&self, links: &Links, path: &[NodeIndex]) -> Chain {
        Chain::path(path.iter().map(|&node| {
            let arrival = self.arrivals[node.index()];
            links.inference(node, arrival.map_or(Reason::Assumed, |edge| links.graph[edge].clone()))
        }))
    }
}

pub fn find(technique: Technique, board: &SmallBoard, search: &mut StepSearch) -> Flow {
    let reach = match technique {
        Technique::XChain => Reach::OneDigit,
        Technique::XyChain => Reach::Bivalue,
        Technique::ContinuousLoop | Technique::Aic | Technique::NiceLoop => Reach::Mixed,
        _ => Reach::Grouped,
    };
    let links = Links::new(board, reach);
    let mut trees: Vec<Tree> = (links.graph.node_indices().step_by(2))
        .filter(|&root| links.graph.edges(root).next().is_some())
        .map(|root| Tree {
            root,
            arrivals: vec![None; links.graph.node_count()],
            frontier: vec![root],
        })
        .collect();
    trees.iter_mut().for_each(|tree| tree.grow(&links));
    while !trees.is_empty() {
        for tree in &mut trees {
            tree.grow(&links);
            tree.grow(&links);
            search.spend(1 + tree.frontier.len())?;
            for &end in &tree.frontier {
                conclude(technique, board, &links, tree, end, search)?;
            }
        }
        trees.retain(|tree| !tree.frontier.is_empty());
    }
    GO_ON
}

fn conclude(
    technique: Technique,
    board: &SmallBoard,
    links: &Links,
    tree: &Tree,
    end: NodeIndex,
    search: &mut StepSearch,
) -> Flow {
    use Technique::*;
    let first = links.term(tree.root);
    let last = links.term(end);
    let returns = end.index() == tree.root.index() + 1;
    let path = || tree.path_to(links, end);
    let results = match technique {
        ContinuousLoop | GroupedLoop if first.excludes(last) => {
            // Each weak link of a closed loop is strong too.
            let path = path();
            let weak_links =
                path[1..].chunks(2).map(|link| (link[0], *link.get(1).unwrap_or(&path[0])));
            let rivals = |(a, b)| links.common_rivals(board, links.term(a), links.term(b));
            vec![sorted(weak_links.flat_map(rivals))]
        }
        NiceLoop | GroupedNiceLoop if returns && first.cells.is_single() => {
            vec![board.candidates(first.cells.ones(), !u16::bit(first.digit))]
        }
        NiceLoop | GroupedNiceLoop => {
            links.common_rivals(board, first, last).into_iter().map(|rival| vec![rival]).collect()
        }
        // An open chain is met from both ends, and taken from the lower.
        XChain | XyChain if first.digit == last.digit && tree.root < end => {
            vec![links.common_rivals(board, first, last)]
        }
        Aic | GroupedAic if tree.root < end && !returns => {
            vec![links.common_rivals(board, first, last)]
        }
        _ => return GO_ON,
    };
    for struck in results.into_iter().filter(|struck| !struck.is_empty()) {
        let path = path();
        let has_group = path.iter().any(|&node| links.term(node).cells.has_several());
        if has_group == matches!(technique, GroupedLoop | GroupedAic | GroupedNiceLoop) {
            let chain = tree.chain(links, &path);
            search.offer(Step::striking(technique, struck).proved_by(chain, path.len()))?;
        }
    }
    GO_ON
}
