//! A chart as PNG.

use super::picture::{Item, Shape, Spot};
use super::{Chart, marker};
use crate::font::{self, FACE};
use std::io;
use tiny_skia::{
    Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

const SCALE: f32 = 2.0;

impl Chart {
    /// The chart as PNG, with two pixels to each of the SVG's.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let picture = self.picture();
        let [width, height] = [picture.width, picture.height].map(|it| it as u32 * SCALE as u32);
        let mut pixels =
            Pixmap::new(width, height).ok_or_else(|| io::Error::other("the chart has no size"))?;
        pixels.fill(Color::WHITE);
        for item in &picture.items {
            paint(item, &mut pixels);
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(pixels.data())?;
        Ok(file)
    }
}

/// None if the item is too small to show.
fn paint(item: &Item, pixels: &mut Pixmap) -> Option<()> {
    let scale = Transform::from_scale(SCALE, SCALE);
    let ink = |opacity: f64| {
        let [red, green, blue] = item.colour;
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
        paint
    };
    match &item.shape {
        Shape::Line { spots, width, is_dashed } => {
            let dashes = super::picture::DASHES.map(|length| length as f32).to_vec();
            let dash = StrokeDash::new(dashes, 0.0).filter(|_| *is_dashed);
            let stroke = Stroke {
                width: *width as f32,
                line_join: LineJoin::Round,
                dash,
                ..Stroke::default()
            };
            pixels.stroke_path(&through(spots)?, &ink(1.0), &stroke, scale, None);
        }
        Shape::Area { spots, opacity } => {
            pixels.fill_path(&through(spots)?, &ink(*opacity), FillRule::Winding, scale, None)
        }
        Shape::Marker { shape, centre, radius, opacity } => {
            let outline = through(&marker::corners(*shape, *centre, *radius))?;
            pixels.fill_path(&outline, &ink(*opacity), FillRule::Winding, scale, None);
        }
        Shape::Text { text, start: (x, y), size, is_upright } => {
            let unit = font::scaled(*size as f32);
            let turned = scale.pre_translate(*x as f32, *y as f32).pre_rotate(if *is_upright {
                -90.0
            } else {
                0.0
            });
            pixels.fill_path(
                &outline_of(text)?,
                &ink(1.0),
                FillRule::Winding,
                turned.pre_scale(unit, -unit),
                None,
            );
        }
    }
    Some(())
}

fn through(spots: &[Spot]) -> Option<Path> {
    let (&(x, y), rest) = spots.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x as f32, y as f32);
    rest.iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
    path.finish()
}

/// In the font's own units.
fn outline_of(text: &str) -> Option<Path> {
    let mut outline = Outline { path: PathBuilder::new(), left: 0.0 };
    for symbol in text.chars() {
        let glyph = font::glyph(symbol).unwrap_or_default();
        FACE.outline_glyph(glyph, &mut outline);
        outline.left += f32::from(FACE.glyph_hor_advance(glyph).unwrap_or(0));
    }
    outline.path.finish()
}

/// Glyphs side by side.
struct Outline {
    path: PathBuilder,
    left: f32,
}

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
