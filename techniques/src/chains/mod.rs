//! The techniques that follow implications.

mod alternating;
mod forcing;
mod graph;
mod lemmas;
mod links;
mod proof;
mod simple;
mod trail;

use super::Technique;
use super::board::SmallBoard;
use super::search::{Flow, StepSearch};

/// Buffers that the chain searches keep between calls.
#[derive(Default)]
pub struct Workspace {
    simple: simple::SimpleChains,
    forcing: forcing::Forcing,
}

impl Workspace {
    pub fn find(
        &mut self,
        technique: Technique,
        board: &SmallBoard,
        search: &mut StepSearch,
    ) -> Flow {
        use Technique::*;
        match technique {
            XCycle | YCycle | XForcingChain | MixedCycle | ForcingChain => {
                self.simple.find(board, search)
            }
            XChain | XyChain | ContinuousLoop | Aic | NiceLoop | GroupedLoop | GroupedAic
            | GroupedNiceLoop => alternating::find(technique, board, search),
            _ => self.forcing.find(technique, board, search),
        }
    }
}
