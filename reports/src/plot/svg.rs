//! A chart as SVG.

use super::picture::{DASHES, Item, Role, Shape, Spot};
use super::{Chart, marker};
use crate::html::escape;
use std::io;

/// The bundled font has the metrics of all of these, so an SVG looks alike with any of them.
const FONTS: &str = "Liberation Sans, Arial, Helvetica, sans-serif";

impl Chart {
    /// The chart as SVG, for a file or for [`crate::html::figure`].
    pub fn to_svg(&self) -> io::Result<String> {
        let picture = self.picture();
        let mut svg = format!(
            "<svg width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" xmlns=\"http://www.w3.org/2000/svg\" \
             font-family=\"{FONTS}\" stroke-linejoin=\"round\">\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
            picture.width, picture.height
        );
        let group = |item: &Item| Role { point: None, ..item.role };
        for items in picture.items.chunk_by(|first, second| group(first) == group(second)) {
            let Role { series, key, .. } = items[0].role;
            svg += &format!("<g{}{}>\n", data("series", series), data("key", key));
            svg.extend(items.iter().map(element));
            svg += "</g>\n";
        }
        Ok(svg + "</svg>\n")
    }
}

fn data(name: &str, number: Option<usize>) -> String {
    number.map(|number| format!(" data-{name}=\"{number}\"")).unwrap_or_default()
}

fn points(spots: &[Spot]) -> String {
    spots.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn element(item: &Item) -> String {
    let [red, green, blue] = item.colour;
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let fill = |opacity: f64| {
        let translucent =
            if opacity < 1.0 { format!(" opacity=\"{opacity}\"") } else { String::new() };
        format!("fill=\"{colour}\"{translucent}{}", data("point", item.role.point))
    };
    match &item.shape {
        Shape::Line { spots, width, is_dashed } => {
            let dashes = if *is_dashed {
                format!(" stroke-dasharray=\"{} {}\"", DASHES[0], DASHES[1])
            } else {
                String::new()
            };
            format!(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"{dashes}/>\n",
                points(spots)
            )
        }
        Shape::Area { spots, opacity } => {
            format!("<polygon points=\"{}\" {}/>\n", points(spots), fill(*opacity))
        }
        Shape::Marker { shape: marker::CIRCLE, centre: (x, y), radius, opacity } => {
            format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {}/>\n", fill(*opacity))
        }
        Shape::Marker { shape, centre, radius, opacity } => {
            format!(
                "<polygon points=\"{}\" {}/>\n",
                points(&marker::corners(*shape, *centre, *radius)),
                fill(*opacity)
            )
        }
        Shape::Text { text, start: (x, y), size, is_upright } => {
            let turn = if *is_upright {
                format!(" transform=\"rotate(-90 {x:.1} {y:.1})\"")
            } else {
                String::new()
            };
            // A viewer that has none of the fonts must still keep the text to its place.
            let length = f64::from(crate::font::width(text)) * size;
            format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\" textLength=\"{length:.1}\" lengthAdjust=\"spacingAndGlyphs\" fill=\"{colour}\"{turn}>{}</text>\n",
                escape(text)
            )
        }
    }
}
