//! Checks of a player's marks.
