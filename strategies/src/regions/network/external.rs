//! Asking someone else's region for its status, which it may not have.

use crate::regions::http::Client;
use crate::regions::node::{RegionStatus, STATUS};
use crate::regions::{Name, Url};
use std::time::Duration;
use tokio::time::{Instant, sleep};

const PAUSE: Duration = Duration::from_millis(50);

pub(super) struct External {
    peer: String,
    client: Client,
    patience: Duration,
    /// Unknown until the region is known to be up.
    has_status: Option<bool>,
}

impl External {
    pub fn new(name: Name, url: &Url, patience: Duration) -> External {
        let client = Client::new(url.clone(), patience / 2);
        External { peer: format!("region {name} at {url}"), client, patience, has_status: None }
    }

    /// A region that still holds another puzzle would make this one look unsolvable.
    pub async fn check_unused(&mut self) -> Result<(), String> {
        match self.ask().await {
            Some(RegionStatus { received: received @ 1.., .. }) => Err(format!(
                "{} has received {received} messages already; restart it, or POST to its /reset",
                self.peer
            )),
            _ => Ok(()),
        }
    }

    /// None if it has no status route. Call this once its messages have been delivered.
    pub async fn status(&mut self) -> Result<Option<RegionStatus>, String> {
        let start = Instant::now();
        while self.has_status != Some(false) {
            match self.ask().await {
                Some(RegionStatus { error: Some(error), .. }) => {
                    return Err(format!("{} reports {error:?}", self.peer));
                }
                Some(status) => return Ok(Some(status)),
                None if self.has_status.is_none() => self.has_status = Some(false),
                None if start.elapsed() < self.patience => sleep(PAUSE).await,
                None => return Err(format!("{} no longer answers GET {STATUS}", self.peer)),
            }
        }
        Ok(None)
    }

    async fn ask(&mut self) -> Option<RegionStatus> {
        let (code, json) = self.client.request(STATUS, None).await.ok()?;
        let status: RegionStatus = serde_json::from_slice(&json).ok()?;
        let in_range = status.cells.iter().flatten().all(|digit| (1..=9).contains(digit));
        (code.is_success() && status.version == RegionStatus::VERSION && in_range).then(|| {
            self.has_status = Some(true);
            status
        })
    }
}
