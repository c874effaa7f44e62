//! Settings that name a time to wait.

use crate::{Settings, SpecError};
use std::time::Duration;

/// The longest wait that a setting may ask for. It keeps every deadline within range.
const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 3600);

pub(super) fn duration(settings: &Settings, name: &str) -> Result<Duration, SpecError> {
    Ok(settings.duration(name)?.min(LONGEST_WAIT))
}
