//! The frames of the board link.
