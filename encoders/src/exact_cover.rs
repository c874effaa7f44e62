//! A puzzle as an exact cover problem.
