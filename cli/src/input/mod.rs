//! Puzzle files as command-line input.
