//! The rules of the network, with no sockets and no clock.

mod cell;
mod grid;
mod layout;
mod message;
mod region;
#[cfg(test)]
mod schedules;

pub use layout::Name;
pub(super) use layout::Side;
pub(super) use message::{Fact, Message};
pub(super) use region::{Output, Region};
