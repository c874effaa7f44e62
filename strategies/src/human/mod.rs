//! Human techniques and chains; never guesses.

use crate::{Entry, SpecError};

pub(crate) const ENTRY: Entry =
    Entry::new("human", "Human techniques and chains; never guesses", &[], |_| {
        Err(SpecError::new("not written yet"))
    });
