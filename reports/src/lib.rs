//! What people read. Nothing here runs a solver.

pub mod calibration;
pub mod explanation;
pub mod sheets;
