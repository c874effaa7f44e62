//! Nine cooperating HTTP servers.

use crate::{Entry, SpecError};

pub(crate) const ENTRY: Entry = Entry::new("regions", "Nine cooperating HTTP servers", &[], |_| {
    Err(SpecError::new("not written yet"))
});
