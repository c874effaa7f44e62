//! Measuring text in the bundled font, whose widths are those of Arial and Helvetica.

mod embedding;

pub use embedding::{COMPRESSION, FONT, Glyphs};

use crate::html::printable;
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId};

pub static BYTES: &[u8] = include_bytes!("../../font/LiberationSans-Regular.ttf");

pub static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(BYTES, 0).expect("the bundled font is a TrueType font"));

/// The height of digits and capitals, at size 1.
pub const CAP_HEIGHT: f32 = 0.7;

pub fn glyph(symbol: char) -> Option<GlyphId> {
    FACE.glyph_index(printable(symbol))
}

/// A length in the font's units, at size 1.
pub fn scaled(units: impl Into<f32>) -> f32 {
    units.into() / f32::from(FACE.units_per_em())
}

/// At size 1. What the font lacks is taken to be square.
pub fn width(text: &str) -> f32 {
    let advance = |symbol| FACE.glyph_hor_advance(glyph(symbol)?);
    text.chars().map(|symbol| advance(symbol).map_or(1.0, scaled)).sum()
}
