//! A chart as the bytes of a file.

use super::Chart;
use super::draw::{FONT, UNITS_PER_PIXEL};
use plotters::prelude::*;
use std::io;
use std::sync::Once;

fn register_bundled_font() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let bytes = crate::sheets::font::BYTES;
        let registered = plotters::style::register_font(FONT, FontStyle::Normal, bytes);
        assert!(registered.is_ok(), "the bundled font is a TrueType font");
    });
}

fn undrawable(error: impl ToString) -> io::Error {
    io::Error::other(error.to_string())
}

impl Chart {
    fn size_in_units(&self) -> (u32, u32) {
        (self.size.0 * UNITS_PER_PIXEL, self.size.1 * UNITS_PER_PIXEL)
    }

    /// The chart as SVG, for a file or for [`crate::html::figure`].
    pub fn to_svg(&self) -> io::Result<String> {
        register_bundled_font();
        let mut svg = String::new();
        let (width, height) = self.size_in_units();
        self.draw(&SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())
            .map_err(undrawable)?;
        // The view box stays in drawing units.
        let size = |(width, height)| format!("width=\"{width}\" height=\"{height}\"");
        let real_size = size(self.size) + " stroke-linejoin=\"round\"";
        Ok(svg.replacen(&size((width, height)), &real_size, 1))
    }

    /// The chart as PNG, with two pixels to each of the SVG's.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        register_bundled_font();
        let (width, height) = self.size_in_units();
        let mut pixels = vec![0; width as usize * height as usize * 3];
        self.draw(&BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area())
            .map_err(undrawable)?;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width / 2, height / 2);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(&halved(&pixels, width as usize))?;
        Ok(file)
    }
}

/// Averages each two by two pixels, which smooths the lines that plotters leaves jagged.
fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut half = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(width * 6) {
        let (upper, lower) = rows.split_at(width * 3);
        for (a, b) in upper.as_chunks::<6>().0.iter().zip(lower.as_chunks::<6>().0) {
            let mean = |at: usize| {
                let sum = u16::from(a[at]) + u16::from(a[at + 3]) + u16::from(b[at]);
                ((sum + u16::from(b[at + 3])) / 4) as u8
            };
            half.extend_from_slice(&[mean(0), mean(1), mean(2)]);
        }
    }
    half
}

#[cfg(test)]
mod tests {
    use crate::plot::{Axis, Chart, Pen};

    #[test]
    fn names_stay_text_and_both_forms_are_drawn() {
        let name = "<b>&\u{1}\"数";
        let mut chart = Chart::new(name, Axis::count(name, 3), Axis::categories(name, [name]));
        chart.size(400, 200).line(Pen::nth(1), vec![(0.0, 0.0), (9.0, f64::NAN)]);
        chart.key(Pen::nth(1), name).label([0; 3], (1.0, 0.0), name);
        let svg = chart.to_svg().unwrap();
        assert!(svg.starts_with("<svg width=\"400\" height=\"200\""));
        assert_eq!(svg.matches("&lt;b&gt;&amp; &quot;数").count(), 6);
        let png = chart.to_png().unwrap();
        let reader = png::Decoder::new(&png[..]).read_info().unwrap();
        assert_eq!(reader.info().size(), (800, 400));
    }
}
