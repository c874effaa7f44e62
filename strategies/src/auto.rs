//! The best strategy for each puzzle.

use crate::{Entry, Registry};

pub(crate) const ENTRY: Entry =
    Entry::new("auto", "The best strategy for each puzzle", &[], |_| {
        Registry::standard().build("propagate")
    });
