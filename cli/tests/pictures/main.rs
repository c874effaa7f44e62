//! Sheets and pictures. The page of `explain` is tested in a browser, beside this file.

#[path = "../common/mod.rs"]
mod common;
mod sheets;
