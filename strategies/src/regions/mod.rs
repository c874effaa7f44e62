//! Nine HTTP servers, one for each box, that solve a 9x9 puzzle by passing messages, and a tenth
//! that displays it.
//!
//! ```
//! use dokulab_engine::{Puzzle, Request, Status, Strategy};
//! use dokulab_strategies::regions::{Network, RegionOptions};
//!
//! let puzzle: Puzzle =
//!     "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
//! let mut network = Network::start("127.0.0.1:0".parse()?, [].into(), RegionOptions::default())?;
//! let answer = network.solve(&puzzle, &Request::new(1));
//! assert_eq!(answer.status, Status::Solved);
//! assert_eq!(answer.counters.get("messages"), Some(81 * 4 * 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod display;
mod http;
mod logic;
mod network;
mod node;
mod options;
mod server;

pub use http::Url;
pub use logic::Name;
pub use network::Network;
pub use node::Outputs;
pub use options::RegionOptions;
pub use server::Server;

use crate::{Entry, Setting};
use dokulab_engine::{Abilities, Answer, Puzzle, Request, Status, Strategy};
use std::net::Ipv4Addr;

pub(crate) const ENTRY: Entry = Entry::new(
    "regions",
    "Nine HTTP servers, one for each box, that pass naked singles to each other; 9x9 only",
    &[Setting::new("hidden", "off", "Also find hidden singles within a region: on or off")],
    |settings| {
        let options = RegionOptions {
            hidden_singles: settings.switch("hidden")?,
            ..RegionOptions::default()
        };
        Ok(Box::new(Regions { options, network: None }))
    },
);

/// A [`Network`] on loopback, started by the first puzzle and replaced after an error or a retry.
struct Regions {
    options: RegionOptions,
    network: Option<Network>,
}

impl Strategy for Regions {
    fn abilities(&self) -> Abilities {
        network::ABILITIES
    }

    fn supports(&self, puzzle: &Puzzle) -> bool {
        network::takes(puzzle)
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let start = || Network::start((Ipv4Addr::LOCALHOST, 0).into(), [].into(), self.options);
        let mut network = match self.network.take().map_or_else(start, Ok) {
            Ok(network) => network,
            Err(cause) => return Answer::undecided(Status::Error).with_note(cause.to_string()),
        };
        let answer = network.solve(puzzle, request);
        // An attempt that was given up could still arrive, and only new sockets rule that out.
        let retries = answer.counters.get("retries").unwrap_or(0);
        self.network = (answer.status != Status::Error && retries == 0).then_some(network);
        answer
    }
}

/// The name under which [`RegionOptions`] was first released.
pub use self::RegionOptions as Options;
