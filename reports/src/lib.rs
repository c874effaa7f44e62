//! What people read. Nothing here runs a solver.
//!
//! [`comparison`] reports on a run. [`Table`], [`plot`] and [`html`] give every page one look:
//!
//! ```
//! use dokulab_reports::{Table, units};
//!
//! let mut table = Table::new(&["strategy"], &["median"]);
//! table.row(["dlx", &units::time(0.0015)]);
//! assert!(table.to_markdown().contains("| dlx | 1.50 ms |"));
//! ```

pub mod calibration;
pub mod comparison;
pub mod explanation;
mod font;
pub mod html;
pub mod plot;
pub mod sheets;
mod table;
pub mod units;

pub use table::Table;
