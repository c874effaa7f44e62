//! A device behind a serial port.

use crate::{Entry, SpecError};

pub(crate) const ENTRY: Entry = Entry::new("board", "A device behind a serial port", &[], |_| {
    Err(SpecError::new("not written yet"))
});
