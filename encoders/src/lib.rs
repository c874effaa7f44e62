//! A puzzle to and from other forms. Nothing here solves.

pub mod cnf;
pub mod exact_cover;
pub mod frame;
pub mod sudokupad;
pub mod text;
