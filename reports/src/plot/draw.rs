//! Lays a chart out on any plotters backend.

use super::axis::Scale;
use super::{Axis, Chart, Colour, Mark, Pen, Point, marker};
use crate::html::printable;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Plotters works in whole units, so a chart is drawn this many times too large, then shrunk.
pub(super) const UNITS_PER_PIXEL: u32 = 4;

/// The bundled font has the metrics of all of these, so an SVG looks alike with any of them.
pub(super) const FONT: &str = "Liberation Sans, Arial, Helvetica, sans-serif";

const INK: Colour = [28, 33, 40];
const FAINT_INK: Colour = [95, 104, 116];
const TICK_SIZE: f64 = 14.5;
const LEGEND_ROW: f64 = 19.0;

type Area<Backend> = DrawingArea<Backend, Shift>;
type Drawn<Backend> = Result<(), DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;
type Spot = (i32, i32);

fn units(pixels: f64) -> i32 {
    (pixels * f64::from(UNITS_PER_PIXEL)).round() as i32
}

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn stroke(colour: Colour, pixels: f64) -> ShapeStyle {
    rgb(colour).stroke_width(units(pixels) as u32)
}

fn font(size: f64, colour: Colour) -> TextStyle<'static> {
    (FONT, units(size)).into_font().color(&rgb(colour))
}

/// The width in pixels, with a little to spare: SVG text is set slightly larger.
fn width_of(text: &str, size: f64) -> f64 {
    let (width, _) = font(size, INK).font.box_size(text).unwrap_or_default();
    f64::from(width) / f64::from(UNITS_PER_PIXEL) * 1.02
}

/// The text on one line, with its middle cut out if it is wider than `room`.
fn fitted(text: &str, size: f64, room: f64) -> String {
    let symbols: Vec<char> = text.chars().map(printable).collect();
    let shortened = |kept: usize| -> String {
        let head = &symbols[..kept / 2];
        let tail = &symbols[symbols.len() - kept.div_ceil(2)..];
        head.iter().chain((kept < symbols.len()).then_some(&'…')).chain(tail).collect()
    };
    let mut lengths = (0..=symbols.len().min(160)).rev().map(shortened);
    lengths.find(|text| width_of(text, size) <= room).unwrap_or_default()
}

fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    texts.map(|text| width_of(text, TICK_SIZE)).fold(0.0, f64::max)
}

impl Chart {
    pub(super) fn draw<Backend: DrawingBackend>(&self, root: &Area<Backend>) -> Drawn<Backend> {
        let width = f64::from(self.size.0);
        root.fill(&WHITE)?;
        let title = fitted(&self.title, 18.0, width - 20.0);
        root.draw_text(&title, &font(18.0, INK), (units(10.0), units(8.0)))?;
        let subtitle = fitted(&self.subtitle, 13.5, width - 20.0);
        root.draw_text(&subtitle, &font(13.5, FAINT_INK), (units(10.0), units(29.0)))?;
        let top = if subtitle.is_empty() { 38.0 } else { 54.0 };

        let labels: Vec<String> =
            self.legend.iter().map(|(_, label)| fitted(label, TICK_SIZE, width * 0.3)).collect();
        let right = if labels.is_empty() { 24.0 } else { widest(labels.iter()) + 52.0 };
        for (row, ((pen, _), label)) in self.legend.iter().zip(&labels).enumerate() {
            let spot = (units(width - right + 16.0), units(top + 8.0 + row as f64 * LEGEND_ROW));
            self.draw_key(root, *pen, label, spot)?;
        }

        let (x, y, left) = self.fitted_axes(width - right);
        let mut frame = ChartBuilder::on(root)
            .margin_top(units(top))
            .margin_right(units(right))
            .margin_left(units(8.0))
            .margin_bottom(units(6.0))
            .x_label_area_size(units(42.0))
            .y_label_area_size(units(left))
            .build_cartesian_2d(Scale(x.clone()), Scale(y.clone()))?;
        let mut mesh = frame.configure_mesh();
        mesh.light_line_style(TRANSPARENT)
            .bold_line_style(stroke([226, 229, 233], 0.75))
            .axis_style(stroke(FAINT_INK, 0.75))
            .set_all_tick_mark_size(units(4.0))
            .label_style(font(TICK_SIZE, INK))
            .axis_desc_style(font(15.5, INK))
            .x_desc(&x.title)
            .y_desc(&y.title);
        if !x.has_grid {
            mesh.disable_x_mesh();
        }
        if !y.has_grid {
            mesh.disable_y_mesh();
        }
        mesh.draw()?;
        for mark in &self.marks {
            draw_mark(root, mark, &|point| frame.backend_coord(point))?;
        }
        root.present()
    }

    /// The axes with labels that fit into `room`, and the width that the vertical one takes.
    fn fitted_axes(&self, room: f64) -> (Axis, Axis, f64) {
        let mut x = self.x.clone();
        let mut y = self.y.clone();
        for (_, label) in x.ticks.iter_mut().chain(&mut y.ticks) {
            *label = fitted(label, TICK_SIZE, room * 0.35);
        }
        let title_room = if y.title.is_empty() { 12.0 } else { 34.0 };
        let left = widest(y.ticks.iter().map(|(_, label)| label)) + title_room;
        let needed = (widest(x.ticks.iter().map(|(_, label)| label)) + 4.0) * x.ticks.len() as f64;
        let stride = (needed / (room - left).max(1.0)).ceil().max(1.0) as usize;
        for (_, (_, label)) in x.ticks.iter_mut().enumerate().filter(|(at, _)| at % stride != 0) {
            label.clear();
        }
        x.title = fitted(&x.title, 15.5, room - left);
        y.title = fitted(&y.title, 15.5, f64::from(self.size.1) - 80.0);
        (x, y, left)
    }

    fn draw_key<Backend: DrawingBackend>(
        &self,
        root: &Area<Backend>,
        pen: Pen,
        label: &str,
        (x, y): Spot,
    ) -> Drawn<Backend> {
        if self.marks.iter().any(|mark| matches!(mark, Mark::Line(used, _) if *used == pen)) {
            root.draw(&PathElement::new([(x, y), (x + units(22.0), y)], stroke(pen.colour, 1.75)))?;
        }
        draw_marker(root, pen, (x + units(11.0), y), 3.2, 1.0)?;
        let style = font(TICK_SIZE, INK).pos(Pos::new(HPos::Left, VPos::Center));
        root.draw_text(label, &style, (x + units(28.0), y))
    }
}

fn draw_mark<Backend: DrawingBackend>(
    root: &Area<Backend>,
    mark: &Mark,
    place: &dyn Fn(&Point) -> Spot,
) -> Drawn<Backend> {
    let path = |points: &[Point]| {
        let mut spots: Vec<Spot> = points.iter().map(place).collect();
        spots.dedup();
        spots
    };
    match mark {
        Mark::Line(pen, points) => {
            root.draw(&PathElement::new(path(points), stroke(pen.colour, 1.75)))
        }
        Mark::Guide(points) => {
            let style = stroke(FAINT_INK, 0.75);
            root.draw(&DashedPathElement::new(path(points), units(5.0), units(4.0), style))
        }
        Mark::Markers(pen, points) => {
            points.iter().try_for_each(|point| draw_marker(root, *pen, place(point), 3.2, 1.0))
        }
        Mark::Cloud(pen, points) => {
            points.iter().try_for_each(|point| draw_marker(root, *pen, place(point), 2.3, 0.6))
        }
        Mark::Block(colour, corners) => {
            root.draw(&Rectangle::new(corners.each_ref().map(place), rgb(*colour).filled()))
        }
        Mark::Label(colour, at, text) => {
            let style = font(12.5, *colour).pos(Pos::new(HPos::Center, VPos::Center));
            root.draw_text(&fitted(text, 12.5, 300.0), &style, place(at))
        }
    }
}

fn draw_marker<Backend: DrawingBackend>(
    root: &Area<Backend>,
    pen: Pen,
    spot: Spot,
    radius: f64,
    opacity: f64,
) -> Drawn<Backend> {
    let style = rgb(pen.colour).mix(opacity).filled();
    match pen.shape {
        marker::NONE => Ok(()),
        marker::CIRCLE => root.draw(&Circle::new(spot, units(radius), style)),
        shape => {
            root.draw(&Polygon::new(marker::corners(shape, spot, units(radius).into()), style))
        }
    }
}
