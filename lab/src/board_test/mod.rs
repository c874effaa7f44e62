//! Testing a board against software.
