//! All ten servers on one machine, kept from puzzle to puzzle.

mod computation;
mod external;
mod verdict;

use super::display::Display;
use super::http::{Host, Link, LinkSettings, listen};
use super::logic::Side;
use super::node::Node;
use super::{Name, Outputs, RegionOptions, Url};
use computation::Computation;
use dokulab_engine::{Abilities, Answer, Grid, Puzzle, Request, Shape, Status, Strategy};
use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use tokio::sync::Notify;

/// One instance is enough, and one for each core of a large machine would run out of sockets.
pub(super) const ABILITIES: Abilities = Abilities::INCOMPLETE.one_at_a_time();

/// Nine regions and a display, which serve on one thread until this is dropped.
///
/// With external regions it takes one puzzle only, as the protocol cannot start them afresh.
/// After an `error` it takes no more either.
pub struct Network {
    parts: Arc<Parts>,
    urls: Urls,
    spent: bool,
    host: Host,
}

struct Parts {
    options: RegionOptions,
    nodes: BTreeMap<Name, Arc<Node>>,
    externals: BTreeMap<Name, Url>,
    display: Arc<Display>,
    /// A link to each region, for the givens.
    feeds: Vec<Link>,
    changed: Arc<Notify>,
}

struct Urls {
    regions: Vec<Url>,
    display: Url,
}

impl Urls {
    fn outputs(&self, name: Name) -> Outputs {
        let [north, east, south, west] =
            Side::ALL.map(|side| self.regions[name.neighbour(side).index()].clone());
        Outputs { north, east, south, west, display: self.display.clone() }
    }
}

impl Network {
    /// Starts the display at `address` and regions A to I on the nine ports after it; with port 0,
    /// each on any free port. The regions in `externals` are someone else's, and are not started.
    pub fn start(
        address: SocketAddr,
        externals: BTreeMap<Name, Url>,
        options: RegionOptions,
    ) -> io::Result<Network> {
        let display_listener = listen(address)?;
        let mut urls =
            Urls { regions: Vec::new(), display: Url::of(display_listener.local_addr()?) };
        let mut listeners = Vec::new();
        for name in Name::all() {
            if let Some(url) = externals.get(&name) {
                urls.regions.push(url.clone());
            } else {
                let listener = listen(address_of(name, address)?)?;
                urls.regions.push(Url::of(listener.local_addr()?));
                listeners.push((name, listener));
            }
        }

        let host = Host::start()?;
        let display = Arc::<Display>::default();
        let entered = host.runtime().enter();
        host.serve(display_listener, display.routes())?;
        // Errors go into the answer.
        let links = options.link_settings(|_| {});
        let mut nodes = BTreeMap::new();
        for (name, listener) in listeners {
            let node = Node::new(name, urls.outputs(name), options, &links);
            host.serve(listener, node.routes())?;
            nodes.insert(name, node);
        }
        let at_once = LinkSettings { delay: Duration::ZERO, ..links.clone() };
        let feeds = Name::all()
            .zip(&urls.regions)
            .map(|(name, url)| Link::open(&format!("region {name}"), url.clone(), at_once.clone()))
            .collect();
        drop(entered);
        let parts = Parts { options, nodes, externals, display, feeds, changed: links.changed };
        Ok(Network { parts: Arc::new(parts), urls, spent: false, host })
    }

    /// Where the live page is.
    pub fn display(&self) -> &Url {
        &self.urls.display
    }

    /// Solves a puzzle and verifies the answer. The live page calls the puzzle `name`, and lists
    /// how it ended and why.
    pub fn solve_named(&mut self, name: &str, puzzle: &Puzzle, request: &Request) -> Answer {
        self.parts.display.name_puzzle(name);
        if !takes(puzzle) {
            self.parts.display.reset(Grid::empty(Shape::CLASSIC));
        }
        let mut answer = self.solve(puzzle, request);
        answer.verify(puzzle);
        if let Some(clash) = puzzle.clash().filter(|_| answer.status == Status::Unsolvable) {
            answer.note = Some(format!("the givens clash: {clash}").into());
        }
        self.parts.display.add_result(answer.status, answer.note.as_deref());
        answer
    }

    /// Tells the live page that no puzzle will follow. If one is open, this waits until it knows.
    pub fn finish(&self) {
        self.parts.display.finish();
    }

    /// Where a region must send its messages.
    pub fn outputs(&self, name: Name) -> Outputs {
        self.urls.outputs(name)
    }
}

fn address_of(name: Name, mut display: SocketAddr) -> io::Result<SocketAddr> {
    if display.port() != 0 {
        let port = display.port().checked_add(1 + name.index() as u16);
        display.set_port(port.ok_or_else(|| {
            io::Error::other(format!("the regions need the nine ports after {}", display.port()))
        })?);
    }
    Ok(display)
}

pub(super) fn takes(puzzle: &Puzzle) -> bool {
    puzzle.shape() == Shape::CLASSIC
}

impl Strategy for Network {
    fn abilities(&self) -> Abilities {
        ABILITIES
    }

    fn supports(&self, puzzle: &Puzzle) -> bool {
        takes(puzzle)
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let error = |note| Answer::undecided(Status::Error).with_note(note);
        if !takes(puzzle) {
            return Answer::undecided(Status::Unsupported)
                .with_note("regions solve 9x9 grids only");
        } else if self.spent {
            return error("this network may hold messages of an earlier puzzle; start another");
        }
        let computation =
            Computation::new(self.parts.clone(), puzzle.clone(), request.budget.start());
        let (done, answer) = mpsc::channel();
        self.host.runtime().spawn(async move { done.send(computation.run().await).is_ok() });
        let answer = answer.recv().unwrap_or_else(|_| error("the servers crashed"));
        self.spent = answer.status == Status::Error || !self.parts.externals.is_empty();
        answer
    }
}
