//! The part of the font that a PDF file uses, inside that file.

use crate::font::{self, FACE};
use crate::html::printable;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use std::collections::BTreeMap;
use subsetter::GlyphRemapper;

/// Its name among a page's resources.
pub const FONT: Name = Name(b"F");
/// The prefix marks a subset.
const FONT_NAME: Name = Name(b"SUDOKU+LiberationSans");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
pub const COMPRESSION: u8 = 6;

/// The glyphs used so far, under their numbers in the subset.
#[derive(Default)]
pub struct Glyphs {
    subset: GlyphRemapper,
    symbols: BTreeMap<u16, char>,
}

impl Glyphs {
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let mut codes = Vec::new();
        for symbol in text.chars().map(printable) {
            let symbol = if font::glyph(symbol).is_some() { symbol } else { '?' };
            let code = self.subset.remap(font::glyph(symbol).unwrap_or_default().0);
            self.symbols.entry(code).or_insert(symbol);
            codes.extend(code.to_be_bytes());
        }
        codes
    }

    pub fn embed(&self, file: &mut Pdf, font: Ref, ids: &mut Ref) {
        let [descendant, descriptor, program, unicode] = [(); 4].map(|()| ids.bump());
        file.type0_font(font)
            .base_font(FONT_NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);

        let mut cid_font = file.cid_font(descendant);
        cid_font.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(IDENTITY);
        cid_font.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let mut widths = cid_font.widths();
        let mut meanings = UnicodeCmap::new(Name(b"Map"), IDENTITY);
        for (&code, &symbol) in &self.symbols {
            widths.same(code, code, 1000.0 * font::width(&symbol.to_string()));
            meanings.pair(code, symbol);
        }
        drop(widths);
        drop(cid_font);
        file.cmap(unicode, &meanings.finish());

        let mille = |units: i16| 1000.0 * font::scaled(units);
        let bounds = FACE.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(mille);
        file.font_descriptor(descriptor)
            .name(FONT_NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(mille(FACE.ascender()))
            .descent(mille(FACE.descender()))
            .cap_height(1000.0 * font::CAP_HEIGHT)
            .stem_v(80.0)
            .font_file2(program);
        let subset =
            subsetter::subset(font::BYTES, 0, &self.subset).expect("the bundled font is sound");
        file.stream(program, &compress_to_vec_zlib(&subset, COMPRESSION))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
    }
}
