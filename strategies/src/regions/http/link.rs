//! One output: a queue of messages, and a task that delivers them in order and retries.
//!
//! Sending only queues, so a handler never waits for another server and a ring cannot deadlock.

use super::{Client, Post, Url};
use hyper::StatusCode;
use serde::Serialize;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep};

/// A puzzle puts about a hundred messages on a link at most.
const LONGEST_QUEUE: usize = 1 << 14;
const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct LinkSettings {
    /// How long a server may stay away before that is an error.
    pub patience: Duration,
    /// A pause before each message.
    pub delay: Duration,
    /// Told when the queue runs empty or the link fails.
    pub changed: Arc<Notify>,
    /// Told of each error as it arises.
    pub report: fn(&str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Messages put in the queue.
    pub sent: u64,
    /// Those that were answered or discarded.
    pub delivered: u64,
    /// Attempts beyond the first.
    pub retries: u64,
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Counts>>(all: I) -> Counts {
        all.fold(Counts::default(), |sum, counts| Counts {
            sent: sum.sent + counts.sent,
            delivered: sum.delivered + counts.delivered,
            retries: sum.retries + counts.retries,
        })
    }
}

#[derive(Default)]
struct State {
    counts: Counts,
    /// The first this many messages are no longer wanted.
    discarded: u64,
    /// Ends when the server answers again.
    absence: Option<String>,
    /// Stays: a message did not get through and never will.
    loss: Option<String>,
}

struct Shared {
    /// The other end, in words.
    peer: String,
    settings: LinkSettings,
    state: Mutex<State>,
}

pub struct Link {
    queue: mpsc::Sender<Post>,
    shared: Arc<Shared>,
}

impl Link {
    /// Starts the task, on the current runtime. Errors call the other end `peer`.
    pub fn open(peer: &str, url: Url, settings: LinkSettings) -> Link {
        let (queue, waiting) = mpsc::channel(LONGEST_QUEUE);
        let peer = format!("{peer} at {url}");
        let shared = Arc::new(Shared { peer, settings, state: Mutex::default() });
        tokio::spawn(shared.clone().work_through(waiting, url));
        Link { queue, shared }
    }

    pub fn send(&self, route: &'static str, body: &impl Serialize) {
        let json = serde_json::to_vec(body).expect("messages are plain data");
        let mut state = self.shared.state();
        match self.queue.try_send(Post { route, json: json.into() }) {
            Ok(()) => state.counts.sent += 1,
            Err(_) => self.shared.fail(&mut state.loss, "is too far behind, and missed a message"),
        }
    }

    /// Gives up on every message sent so far, and forgets any error.
    pub fn discard(&self) {
        let mut state = self.shared.state();
        *state = State { counts: state.counts, discarded: state.counts.sent, ..State::default() };
    }

    pub fn counts(&self) -> Counts {
        self.shared.state().counts
    }

    pub fn error(&self) -> Option<String> {
        let state = self.shared.state();
        state.loss.as_ref().or(state.absence.as_ref()).cloned()
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    fn is_wanted(&self) -> bool {
        let state = self.state();
        state.counts.delivered >= state.discarded
    }

    fn fail(&self, error: &mut Option<String>, cause: &str) {
        if error.is_none() {
            (self.settings.report)(error.insert(format!("{} {cause}", self.peer)));
            self.settings.changed.notify_one();
        }
    }

    async fn work_through(self: Arc<Self>, mut waiting: mpsc::Receiver<Post>, url: Url) {
        // Half, so that a request that hangs is tried again before patience runs out.
        let mut client = Client::new(url, self.settings.patience / 2);
        while let Some(post) = waiting.recv().await {
            self.deliver(&mut client, post).await;
            self.count_delivered();
        }
    }

    fn count_delivered(&self) {
        let counts = &mut self.state().counts;
        counts.delivered += 1;
        if counts.delivered == counts.sent {
            self.settings.changed.notify_one();
        }
    }

    /// Keeps trying even after the error, so that a server that comes back has missed nothing.
    async fn deliver(&self, client: &mut Client, Post { route, json }: Post) {
        if !self.settings.delay.is_zero() && self.is_wanted() {
            sleep(self.settings.delay).await;
        }
        let start = Instant::now();
        let mut pause = FIRST_PAUSE;
        while self.is_wanted() {
            let cause = match client.request(route, Some(json.clone())).await {
                Ok((status, _)) if may_pass(status) => format!("it answers {status}"),
                Ok((status, reason)) => {
                    let mut state = self.state();
                    state.absence = None;
                    if !status.is_success() {
                        let reason: String =
                            String::from_utf8_lossy(&reason).chars().take(200).collect();
                        let cause = format!("refused POST {route} with {status}: {reason:?}");
                        self.fail(&mut state.loss, &cause);
                    }
                    return;
                }
                Err(cause) => cause,
            };
            // One failure proves nothing, as this process may have been the one that was suspended.
            if pause > FIRST_PAUSE && start.elapsed() >= self.settings.patience {
                let patience = humantime::format_duration(self.settings.patience);
                let cause = format!("has taken no message for {patience}: {cause}");
                self.fail(&mut self.state().absence, &cause);
            }
            sleep(pause).await;
            pause = (2 * pause).min(LONGEST_PAUSE);
            self.state().counts.retries += 1;
        }
    }
}

/// Whether the same request could get a better answer later.
fn may_pass(status: StatusCode) -> bool {
    status.is_server_error()
        || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS)
}

#[cfg(test)]
mod tests {
    use super::super::{Body, Host, Refusal, listen};
    use super::*;
    use axum::Router;
    use serde_json::{Value, json};

    #[test]
    fn a_refusal_is_named_and_loses_no_other_message() {
        let host = Host::start().unwrap();
        let seen = Arc::new(Mutex::new(Vec::new()));
        let record = seen.clone();
        let handler = move |Body(body): Body<Value>| async move {
            let number = body["number"].as_u64().unwrap();
            record.lock().unwrap().push(number);
            if number == 70 { Err(Refusal::bad_request("not seventy")) } else { Ok(()) }
        };
        let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
        let url = Url::of(listener.local_addr().unwrap());
        host.serve(listener, Router::new().route("/", axum::routing::post(handler))).unwrap();
        let settings = crate::regions::RegionOptions::default().link_settings(|_| {});

        // On the host's own thread, all are queued before the first is sent.
        let sending = host.runtime().spawn(async move {
            let link = Link::open("the server", url, settings.clone());
            (0..200).for_each(|number| link.send("/", &json!({"number": number})));
            while link.counts().delivered < 200 {
                settings.changed.notified().await;
            }
            link
        });
        let link = host.runtime().block_on(sending).unwrap();
        assert!(link.error().unwrap().contains("not seventy"));
        assert_eq!(link.counts().retries, 0);
        assert_eq!(*seen.lock().unwrap(), Vec::from_iter(0..200));
    }
}
