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

/// Every strategy takes this, and none reads it.
const LABEL: Setting = Setting::new("label", "", "Its name in tables and plots");
const LONGEST_LABEL: usize = 24;

/// A short name for tables and plots: the `label` setting if there is one; or else the whole of a
/// short `spec`; or else the outside program's name, or the strategy with the values of its settings.
///
/// ```
/// use dokulab_strategies::short_label;
///
/// assert_eq!(short_label("sat:amo=product"), "sat:amo=product");
/// assert_eq!(short_label("sat:amo=commander,encoding=minimal"), "sat commander minimal");
/// assert_eq!(short_label("exec:cmd=python3 tools/mine.py --fast"), "mine.py");
/// assert_eq!(short_label("dimacs:cmd=kissat -q,label=Kissat 4"), "Kissat 4");
/// ```
pub fn short_label(spec: &str) -> String {
    let (name, settings) = spec.split_once(':').unwrap_or((spec, ""));
    let pairs = split_at_commas(settings);
    let pairs: Vec<(&str, &str)> = pairs.iter().filter_map(|pair| pair.split_once('=')).collect();
    let value_of = |key| {
        pairs.iter().find(|(known, value)| *known == key && !value.is_empty()).map(|pair| pair.1)
    };
    let label = match (value_of(LABEL.name), value_of("cmd")) {
        (Some(label), _) => label.to_owned(),
        (None, Some(command)) => program_name(command).unwrap_or(name).to_owned(),
        (None, None) if spec.chars().count() <= LONGEST_LABEL => spec.to_owned(),
        (None, None) => pairs.iter().fold(name.to_owned(), |label, (key, value)| match *value {
            "on" => format!("{label} {key}"),
            "off" => format!("{label} no-{key}"),
            _ => format!("{label} {value}"),
        }),
    };
    label.chars().take(LONGEST_LABEL).collect()
}

/// The file name of the first word that is neither an option nor an interpreter.
fn program_name(command: &str) -> Option<&str> {
    const INTERPRETERS: [&str; 9] =
        ["env", "sh", "bash", "python", "python3", "node", "java", "perl", "ruby"];
    let words = command.split_whitespace().filter(|word| !word.starts_with('-'));
    let mut names = words.filter_map(|word| word.trim_matches(['\'', '"']).rsplit('/').next());
    names.find(|name| !name.is_empty() && !INTERPRETERS.contains(name))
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
                .chain([&LABEL])
                .find(|setting| setting.name == key)
                .ok_or_else(|| unknown(key, declared))?;
            if values.iter().any(|(name, _)| *name == key) {
                return Err(SpecError(format!("{key} is given twice; keep one")));
            }
            if key == LABEL.name && value.chars().count() > LONGEST_LABEL {
                return Err(SpecError(format!(
                    "a label has at most {LONGEST_LABEL} characters; shorten it"
                )));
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
