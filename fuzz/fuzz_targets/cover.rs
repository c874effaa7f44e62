//! Any bytes as an exact cover.

#![no_main]

use dokulab_formats::text::{cover_text, parse_cover};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(cover) = parse_cover("file", text) {
        assert_eq!(parse_cover("file", format!("|\n{}", cover_text(&cover))), Ok(cover));
    }
});
