//! What people read. Nothing here runs a solver.

pub mod calibration;
pub mod comparison;
pub mod explanation;
pub mod html;
pub mod plot;
pub mod sheets;
mod table;
pub mod units;

pub use table::Table;
