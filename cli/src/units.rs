//! Parsers for quantities on the command line.

use std::time::Duration;

/// A positive time such as `500ms`, `10s` or `2m`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let parsed = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    parsed
        .ok_or_else(|| "give a time above zero with its unit, such as 500ms, 10s or 2m".to_owned())
}
