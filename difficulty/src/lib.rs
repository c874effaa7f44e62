//! Ratings and ranks.
