//! A region behind its routes and in front of its five links.

use super::display::Passage;
use super::http::{Body, Counts, Link, LinkSettings};
use super::logic::{Fact, Message, Output, Region, Side};
use super::{Name, RegionOptions, Url};
use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use uuid::Uuid;

pub(super) const INIT: &str = "/init/";
pub(super) const STRIKE: &str = "/strike";
pub(super) const STATUS: &str = "/status";

/// Where a region's five outputs lead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Outputs {
    pub north: Url,
    pub east: Url,
    pub south: Url,
    pub west: Url,
    pub display: Url,
}

/// As the flags of `dokulab regions serve`.
impl fmt::Display for Outputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outputs { north, east, south, west, display } = self;
        write!(f, "--north {north} --east {east} --south {south} --west {west} --display {display}")
    }
}

/// The answer of the status route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RegionStatus {
    pub version: u32,
    pub received: u64,
    pub sent: u64,
    pub delivered: u64,
    pub cells: [Vec<u8>; 9],
    pub error: Option<String>,
}

impl RegionStatus {
    pub const VERSION: u32 = 1;
}

pub(super) struct Node {
    name: Name,
    options: RegionOptions,
    /// None while halted.
    region: Mutex<Option<Region>>,
    neighbours: [Link; 4],
    display: Link,
}

impl Node {
    /// Opens the links, on the current runtime.
    pub fn new(
        name: Name,
        outputs: Outputs,
        options: RegionOptions,
        links: &LinkSettings,
    ) -> Arc<Node> {
        let urls = [outputs.north, outputs.east, outputs.south, outputs.west];
        let neighbours = Side::ALL.map(|side| {
            let peer = format!("region {} ({} of {name})", name.neighbour(side), side.name());
            Link::open(&peer, urls[side as usize].without(side.opposite().route()), links.clone())
        });
        let at_once = LinkSettings { delay: Duration::ZERO, ..links.clone() };
        let display = Link::open("the display", outputs.display.without("/show"), at_once);
        let node = Node { name, options, region: Mutex::new(None), neighbours, display };
        node.reset();
        Arc::new(node)
    }

    pub fn routes(self: &Arc<Node>) -> Router {
        type Shared = State<Arc<Node>>;
        let init =
            post(async |node: Shared, Body(fact): Body<Fact>| node.apply(|it| it.init(fact)));
        let strike = async |node: Shared, Body(fact): Body<Fact>| node.apply(|it| it.strike(fact));
        let mut routes = Router::new()
            .route(INIT, init.clone())
            .route("/init", init)
            .route(STRIKE, post(strike))
            .route("/reset", post(async |node: Shared, _: Body<IgnoredAny>| node.reset()))
            .route(STATUS, get(async |node: Shared| Json(node.status())));
        for side in Side::ALL {
            let input = move |node: Shared, Body(message)| async move { node.input(side, message) };
            routes = routes.route(side.route(), post(input));
        }
        routes.with_state(self.clone())
    }

    /// Drops what is queued, and ignores every message until the next reset.
    pub fn halt(&self) {
        *self.region() = None;
        self.links().for_each(Link::discard);
    }

    /// Starts a new computation.
    pub fn reset(&self) {
        self.halt();
        let uuids = std::array::from_fn(|_| Uuid::new_v4().to_string());
        *self.region() = Some(Region::new(self.name, self.options.hidden_singles, uuids));
    }

    pub fn to_neighbours(&self) -> Counts {
        self.neighbours.iter().map(Link::counts).sum()
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.neighbours.iter().chain([&self.display])
    }

    pub fn status(&self) -> RegionStatus {
        let region = self.region();
        let Counts { sent, delivered, .. } = self.links().map(Link::counts).sum();
        RegionStatus {
            version: RegionStatus::VERSION,
            received: region.as_ref().map_or(0, Region::received),
            sent,
            delivered,
            cells: region.as_ref().map(Region::candidates).unwrap_or_default(),
            error: self.links().find_map(Link::error),
        }
    }

    fn region(&self) -> MutexGuard<'_, Option<Region>> {
        self.region.lock().expect("nothing panics under this lock")
    }

    fn input(&self, side: Side, message: Message) {
        self.apply(|region| {
            if self.options.trace {
                let passage =
                    Passage { region: self.name.to_string(), side, message: message.clone() };
                self.display.send("/passed", &passage);
            }
            region.input(side, message)
        });
    }

    /// What a request causes is queued before it is answered. Finding the end relies on that.
    fn apply(&self, step: impl FnOnce(&mut Region) -> Vec<(Output, Message)>) {
        let mut region = self.region();
        for (output, message) in region.as_mut().map(step).unwrap_or_default() {
            match output {
                Output::Neighbour(side) => {
                    self.neighbours[side as usize].send(side.opposite().route(), &message);
                }
                Output::Display => self.display.send("/show", &message),
            }
        }
    }
}
