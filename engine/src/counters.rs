//! A strategy's own measures of effort.

use smallvec::SmallVec;
use std::sync::{Mutex, PoisonError};

/// Lists of names that are made at run time live for good, so there is a limit on them.
const MOST_NAME_LISTS: usize = 256;

/// The counters that a strategy really has. One that it lacks is absent, never 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    names: &'static [&'static str],
    values: SmallVec<[u64; 2]>,
}

impl Counters {
    /// Pairs each name with its value.
    #[inline]
    pub fn new<const N: usize>(names: &'static [&'static str; N], values: [u64; N]) -> Counters {
        Counters { names, values: SmallVec::from_slice(&values) }
    }

    /// Counters whose names are known only at run time. Values of one name are added up.
    /// A process can have 256 different lists of names; past that, the counters are left out.
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, u64)>) -> Counters {
        let mut names: Vec<&str> = Vec::new();
        let mut values = SmallVec::<[u64; 2]>::new();
        for (name, value) in pairs {
            match names.iter().position(|known| *known == name) {
                Some(place) => values[place] = values[place].saturating_add(value),
                None => {
                    names.push(name);
                    values.push(value);
                }
            }
        }
        interned(&names).map_or_else(Counters::default, |names| Counters { names, values })
    }

    /// The value of one counter.
    pub fn get(&self, name: &str) -> Option<u64> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> + '_ {
        self.names.iter().copied().zip(self.values.iter().copied())
    }
}

fn interned(names: &[&str]) -> Option<&'static [&'static str]> {
    static LISTS: Mutex<Vec<&'static [&'static str]>> = Mutex::new(Vec::new());
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = lists.iter().find(|known| **known == names) {
        return Some(known);
    } else if lists.len() == MOST_NAME_LISTS {
        return None;
    }
    let kept: Vec<&'static str> = names.iter().map(|name| &*name.to_string().leak()).collect();
    lists.push(kept.leak());
    lists.last().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_of_one_name_add_up() {
        let counters = Counters::from_pairs([("guesses", 2), ("nodes", 5), ("guesses", 1)]);
        assert_eq!(counters, Counters::new(&["guesses", "nodes"], [3, 5]));
    }
}
