//! The steps of a solve, for people.
