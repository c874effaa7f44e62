//! The tenth server: it collects what the regions show, and serves a live page of it.

use super::Name;
use super::http::{Body, Refusal};
use super::logic::{Message, Side};
use axum::extract::State;
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Json, Router};
use dokulab_engine::{Grid, Shape, Status};
use hyper::header::CONTENT_TYPE;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The page asks ten times a second, and draws no more than this at once.
const EVENTS_KEPT: usize = 120;
const RESULTS_KEPT: usize = 20;

/// A page that has asked within this time is taken to be open, and is waited for as long.
const PAGE_PATIENCE: Duration = Duration::from_millis(1500);

/// A region's word that a message has reached one of its inputs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Passage {
    pub region: String,
    pub side: Side,
    pub message: Message,
}

#[derive(Serialize)]
struct Event {
    /// Rises for as long as the display runs.
    number: u64,
    /// Where the message arrived: a region and its input, or the display if there is no side.
    region: usize,
    side: Option<Side>,
    message: Message,
}

/// What is known of the current puzzle.
struct Picture {
    grid: Grid,
    givens: Grid,
    /// The highest `nb-of-msg` seen from each region.
    received: [u64; 9],
    shown: u64,
    passed: u64,
    events: VecDeque<Event>,
    ending: Option<Status>,
}

impl Default for Picture {
    fn default() -> Picture {
        Picture {
            grid: Grid::empty(Shape::CLASSIC),
            givens: Grid::empty(Shape::CLASSIC),
            received: [0; 9],
            shown: 0,
            passed: 0,
            events: VecDeque::new(),
            ending: None,
        }
    }
}

/// How a puzzle ended, in the words that the terminal got.
#[derive(Serialize)]
struct Ending {
    name: Option<String>,
    status: &'static str,
    reason: Option<String>,
}

#[derive(Default)]
struct History {
    picture: Picture,
    events: u64,
    /// What the current puzzle is called.
    name: Option<String>,
    results: VecDeque<Ending>,
    is_over: bool,
    /// When a page last asked for the state.
    last_asked: Option<Instant>,
}

impl History {
    fn add(&mut self, region: Name, side: Option<Side>, message: Message) {
        let sender = side.map_or(region, |side| region.neighbour(side));
        let received = &mut self.picture.received[sender.index()];
        *received = message.received.max(*received);
        self.events += 1;
        if self.picture.events.len() == EVENTS_KEPT {
            self.picture.events.pop_front();
        }
        let event = Event { number: self.events, region: region.index(), side, message };
        self.picture.events.push_back(event);
    }
}

#[derive(Default)]
pub(super) struct Display(Mutex<History>);

impl Display {
    pub fn routes(self: &Arc<Display>) -> Router {
        type Shared = State<Arc<Display>>;
        let script = ([(CONTENT_TYPE, "text/javascript; charset=utf-8")], include_str!("page.js"));
        let reset = async |it: Shared, _: Body<IgnoredAny>| it.reset(Grid::empty(Shape::CLASSIC));
        Router::new()
            .route("/show", post(async |it: Shared, Body(message): Body<Message>| it.show(message)))
            .route("/passed", post(async |it: Shared, Body(word): Body<Passage>| it.passed(word)))
            .route("/reset", post(reset))
            .route("/state", get(async |it: Shared| Json(it.state())))
            .route("/", get(Html(include_str!("page.html"))))
            .route("/page.js", get(script))
            .with_state(self.clone())
    }

    /// Empties the grid. The givens only decide which digits the page sets in bold.
    pub fn reset(&self, givens: Grid) {
        self.record().picture = Picture { givens, ..Picture::default() };
    }

    pub fn end(&self, status: Status) {
        self.record().picture.ending = Some(status);
    }

    pub fn name_puzzle(&self, name: &str) {
        self.record().name = Some(name.to_owned());
    }

    pub fn add_result(&self, status: Status, reason: Option<&str>) {
        let mut record = self.record();
        record.picture.ending = Some(status);
        let ending = Ending {
            name: record.name.clone(),
            status: status.name(),
            reason: reason.map(str::to_owned),
        };
        record.results.push_front(ending);
        record.results.truncate(RESULTS_KEPT);
    }

    /// Says that no puzzle will follow, and gives a page that is open the time to learn of it.
    pub fn finish(&self) {
        self.record().is_over = true;
        let finished_at = Instant::now();
        let is_awaited = |asked: Instant| asked < finished_at && asked.elapsed() < PAGE_PATIENCE;
        while self.record().last_asked.is_some_and(is_awaited) {
            std::thread::sleep(Duration::from_millis(10));
        }
        if self.record().last_asked.is_some_and(|asked| asked >= finished_at) {
            // The reply is still on its way out.
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn grid(&self) -> Grid {
        self.record().picture.grid.clone()
    }

    /// The messages on `/show` since the reset.
    pub fn shown(&self) -> u64 {
        self.record().picture.shown
    }

    fn record(&self) -> MutexGuard<'_, History> {
        self.0.lock().expect("nothing panics under this lock")
    }

    fn show(&self, message: Message) -> Result<(), Refusal> {
        let origin: Name =
            message.path.first().map_or("", String::as_str).parse().map_err(|_| {
                Refusal::bad_request("path must begin with the sender's name, a letter from A to I")
            })?;
        let mut record = self.record();
        record.picture.grid.set(origin.cell(message.fact().index()), message.value);
        record.picture.shown += 1;
        record.add(origin, None, message);
        Ok(())
    }

    fn passed(&self, passage: Passage) -> Result<(), Refusal> {
        let region = passage.region.parse().map_err(Refusal::bad_request)?;
        let mut record = self.record();
        record.picture.passed += 1;
        record.add(region, Some(passage.side), passage.message);
        Ok(())
    }

    fn state(&self) -> Value {
        let mut record = self.record();
        record.last_asked = Some(Instant::now());
        let picture = &record.picture;
        json!({
            "version": 1,
            "grid": picture.grid.to_string(),
            "givens": picture.givens.to_string(),
            "status": picture.ending.map(Status::name),
            "received": picture.received,
            "shown": picture.shown,
            "passed": picture.passed,
            "events": picture.events,
            "name": record.name,
            "results": record.results,
            "over": record.is_over,
        })
    }
}
