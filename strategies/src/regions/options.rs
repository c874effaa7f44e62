//! How regions behave.

use super::http::LinkSettings;
use std::sync::Arc;
use std::time::Duration;

/// How a region, or each region of a network, behaves.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RegionOptions {
    /// Also place a digit that fits in only one cell of the region.
    pub hidden_singles: bool,
    /// How long another server may stay away before that is an error.
    pub patience: Duration,
    /// A pause before each message to a neighbour, so that people can follow.
    pub delay: Duration,
    /// Tell the display of each message received, so that its page can draw them.
    pub trace: bool,
    /// How long nothing must happen before a network ends, if a region has no status route.
    pub quiet_period: Duration,
}

impl Default for RegionOptions {
    fn default() -> RegionOptions {
        RegionOptions {
            hidden_singles: false,
            patience: Duration::from_secs(10),
            delay: Duration::ZERO,
            trace: false,
            quiet_period: Duration::from_secs(1),
        }
    }
}

impl RegionOptions {
    pub(super) fn link_settings(&self, report: fn(&str)) -> LinkSettings {
        LinkSettings { patience: self.patience, delay: self.delay, changed: Arc::default(), report }
    }
}
