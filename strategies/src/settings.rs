//! The `key=value` pairs that follow a strategy's name.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

/// Why a strategy could not be made from its name and settings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// An error that says what is wrong and what to do.
    pub fn new(message: impl Into<String>) -> SpecError {
        SpecError(message.into())
    }
}

/// One setting that a strategy takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The key.
    pub name: &'static str,
    /// The value when none is given; empty if there is none.
    pub default: &'static str,
    /// What it does, and the values that it takes.
    pub help: &'static str,
}

impl Setting {
    /// A setting.
    pub const fn new(name: &'static str, default: &'static str, help: &'static str) -> Setting {
        Setting { name, default, help }
    }
}

/// A value for each of a strategy's settings.
#[derive(Clone, Debug)]
pub struct Settings(Vec<(&'static str, String)>);

impl Settings {
    pub(crate) fn parse(declared: &[Setting], text: &str) -> Result<Settings, SpecError> {
        let mut values: Vec<(&'static str, String)> = Vec::new();
        for pair in split_at_commas(text) {
            let (key, value) = pair.split_once('=').ok_or_else(|| {
                SpecError(format!("{pair:?} is not key=value; write a comma inside a value as \\,"))
            })?;
            let setting = declared
                .iter()
                .find(|setting| setting.name == key)
                .ok_or_else(|| unknown(key, declared))?;
            if values.iter().any(|(name, _)| *name == key) {
                return Err(SpecError(format!("{key} is given twice; keep one")));
            }
            values.push((setting.name, value.to_owned()));
        }
        // Look-ups take the first match, so these apply only where nothing was given.
        values.extend(declared.iter().map(|setting| (setting.name, setting.default.to_owned())));
        Ok(Settings(values))
    }

    /// The value as written; empty if there is none.
    pub fn text(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| *key == name).map_or("", |(_, value)| value)
    }

    /// The value, parsed.
    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, SpecError> {
        let text = self.text(name);
        text.parse().map_err(|cause| SpecError(format!("{name}={text}: {cause}")))
    }

    /// The meaning of a value that must be one of some words.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, SpecError> {
        let text = self.text(name);
        choices.iter().find(|(word, _)| *word == text).map(|(_, meaning)| *meaning).ok_or_else(
            || {
                let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
                SpecError(format!("{name}={text}: choose from {}", words.join(", ")))
            },
        )
    }

    /// A time above zero, such as `500ms`.
    pub fn duration(&self, name: &str) -> Result<Duration, SpecError> {
        let text = self.text(name);
        let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
        time.ok_or_else(|| {
            SpecError(format!("{name}={text}: give a time above zero, such as 500ms or 10s"))
        })
    }

    /// A value that is `on` or `off`.
    pub fn switch(&self, name: &str) -> Result<bool, SpecError> {
        self.choice(name, &[("on", true), ("off", false)])
    }
}

fn unknown(key: &str, declared: &[Setting]) -> SpecError {
    let names: Vec<&str> = declared.iter().map(|setting| setting.name).collect();
    SpecError(match names[..] {
        [] => format!("there is no setting {key:?}; it takes none"),
        _ => format!("there is no setting {key:?}; choose from {}", names.join(", ")),
    })
}

fn split_at_commas(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for piece in text.split(',').filter(|_| !text.is_empty()) {
        match parts.last_mut().filter(|last| last.ends_with('\\')) {
            Some(last) => {
                last.pop();
                last.extend([",", piece]);
            }
            None => parts.push(piece.to_owned()),
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    const DECLARED: &[Setting] = &[Setting::new("cmd", "", ""), Setting::new("fast", "on", "")];

    #[test]
    fn values_override_defaults_and_may_hold_commas() {
        let settings = Settings::parse(DECLARED, r"cmd=a\,b --x=1").unwrap();
        assert_eq!(settings.text("cmd"), "a,b --x=1");
        assert_eq!(settings.switch("fast"), Ok(true));
        assert_eq!(Settings::parse(DECLARED, "fast=off").unwrap().switch("fast"), Ok(false));
    }

    #[test]
    fn mistakes_name_the_remedy() {
        let error =
            |text| Settings::parse(DECLARED, text).and_then(|s| s.switch("fast")).unwrap_err().0;
        assert!(error("slow=on").contains("choose from cmd, fast"));
        assert!(error("fast=yes").contains("choose from on, off"));
        assert!(error("fast").contains("key=value"));
        assert!(error("fast=on,fast=off").contains("twice"));
    }
}
