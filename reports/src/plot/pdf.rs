//! A chart as PDF, at the size at which a paper prints it.

use super::picture::{DASHES, Item, Shape, Spot};
use super::{Chart, marker};
use crate::font::{COMPRESSION, FONT, Glyphs};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Pdf, Rect, Ref, Str};

/// One column of a two-column paper is 240 points wide. Text comes out at 7 points.
const POINTS_PER_PIXEL: f32 = 240.0 / Chart::COLUMN_WIDTH as f32;

impl Chart {
    /// The chart as a PDF file that carries its font. A chart of 460 pixels is one column of a
    /// two-column paper wide, 85 mm.
    pub fn to_pdf(&self) -> Vec<u8> {
        let picture = self.picture();
        let [width, height] =
            [picture.width, picture.height].map(|it| it as f32 * POINTS_PER_PIXEL);
        let mut glyphs = Glyphs::default();
        let mut content = Content::new();
        content.transform([POINTS_PER_PIXEL, 0.0, 0.0, -POINTS_PER_PIXEL, 0.0, height]);
        content.set_line_join(LineJoinStyle::RoundJoin);
        picture.items.iter().for_each(|item| paint(item, &mut content, &mut glyphs));

        let mut file = Pdf::new();
        let mut ids = Ref::new(1);
        let [catalog, tree, page, stream, font] = [(); 5].map(|()| ids.bump());
        file.catalog(catalog).pages(tree);
        file.pages(tree).count(1).kids([page]);
        let paper = Rect::new(0.0, 0.0, width, height);
        file.page(page)
            .parent(tree)
            .media_box(paper)
            .contents(stream)
            .resources()
            .fonts()
            .pair(FONT, font);
        file.stream(stream, &compress_to_vec_zlib(&content.finish(), COMPRESSION))
            .filter(Filter::FlateDecode);
        glyphs.embed(&mut file, font, &mut ids);
        file.finish()
    }
}

fn paint(item: &Item, content: &mut Content, glyphs: &mut Glyphs) {
    // Publishers often refuse transparency, so a translucent colour is mixed with white.
    let mixed = |opacity: f64| {
        item.colour.map(|part| 1.0 - opacity as f32 * (1.0 - f32::from(part) / 255.0))
    };
    let mut fill = |spots: &[Spot], opacity: f64| {
        let [red, green, blue] = mixed(opacity);
        if trace(spots, content.set_fill_rgb(red, green, blue)) {
            content.close_path().fill_nonzero();
        }
    };
    let [red, green, blue] = mixed(1.0);
    match &item.shape {
        Shape::Area { spots, opacity } => fill(spots, *opacity),
        Shape::Marker { shape, centre, radius, opacity } => {
            fill(&marker::corners(*shape, *centre, *radius), *opacity)
        }
        Shape::Line { spots, width, is_dashed } => {
            let dashes = DASHES.into_iter().filter(|_| *is_dashed).map(|length| length as f32);
            content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(*width as f32)
                .set_dash_pattern(dashes, 0.0);
            if trace(spots, content) {
                content.stroke();
            }
        }
        Shape::Text { text, start: (x, y), size, is_upright } => {
            let [a, b, c, d] =
                if *is_upright { [0.0, -1.0, -1.0, 0.0] } else { [1.0, 0.0, 0.0, -1.0] };
            content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, *size as f32);
            content
                .set_text_matrix([a, b, c, d, *x as f32, *y as f32])
                .show(Str(&glyphs.encode(text)))
                .end_text();
        }
    }
}

/// Starts a path through the spots, if there are any.
fn trace(spots: &[Spot], content: &mut Content) -> bool {
    let Some((&(x, y), rest)) = spots.split_first() else { return false };
    content.move_to(x as f32, y as f32);
    for &(x, y) in rest {
        content.line_to(x as f32, y as f32);
    }
    true
}
