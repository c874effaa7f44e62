//! Streams puzzles through threads, keeping their order.
