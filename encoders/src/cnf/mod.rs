//! A puzzle as a CNF formula.
