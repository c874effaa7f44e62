//! Lays a chart out: its titles, then the axes with their marks, then the legend.

use super::picture::{Item, Picture, Role, Shape, Spot};
use super::{Axis, Chart, Colour, Mark, Pen, Point};
use crate::font::{self, CAP_HEIGHT};
use crate::html::printable;

const INK: Colour = [28, 33, 40];
const FAINT_INK: Colour = [85, 94, 106];
const GRID: Colour = [226, 229, 233];

const TITLE_SIZE: f64 = 15.5;
const TEXT_SIZE: f64 = 13.5;
const LINE_SPACING: f64 = 1.3;
const MARGIN: f64 = 8.0;
const KEY_WIDTH: f64 = 26.0;
const LEAST_PLOT_HEIGHT: f64 = 60.0;

fn width_of(text: &str, size: f64) -> f64 {
    f64::from(font::width(text)) * size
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

/// The text broken at spaces into lines that fit `room`.
fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    const MOST_LINES: usize = 6;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        let is_full = lines.len() == MOST_LINES;
        match lines.last_mut() {
            Some(line) if is_full || width_of(&format!("{line} {word}"), size) <= room => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fitted(line, size, room)).collect()
}

/// The rectangle between the axes.
#[derive(Clone, Copy)]
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

struct Painter<'a> {
    chart: &'a Chart,
    width: f64,
    items: Vec<Item>,
    role: Role,
}

impl Chart {
    pub(super) fn picture(&self) -> Picture {
        let width = f64::from(self.size.0);
        let mut painter = Painter { chart: self, width, items: Vec::new(), role: Role::default() };
        let below_title = painter.paragraph(&self.title, TITLE_SIZE, INK, MARGIN / 2.0);
        let top =
            painter.paragraph(&self.subtitle, TEXT_SIZE - 1.0, FAINT_INK, below_title) + MARGIN;

        let keys = painter.place_keys();
        let legend_height = keys.last().map_or(0.0, |(_, (_, y))| y + TEXT_SIZE);
        let axis_height = TEXT_SIZE * if self.x.title.is_empty() { 2.0 } else { 3.4 };
        let left_over = f64::from(self.size.1) - top - axis_height - legend_height;
        let bottom = top + self.plot_height.unwrap_or(left_over.max(LEAST_PLOT_HEIGHT));

        let frame = painter.axes(top, bottom);
        for mark in &self.marks {
            painter.mark(mark, frame);
        }
        for (index, (label, (x, y))) in keys.into_iter().enumerate() {
            painter.key(index, label, (x, bottom + axis_height + y));
        }
        Picture {
            width,
            height: (bottom + axis_height + legend_height).round(),
            items: painter.items,
        }
    }
}

impl Painter<'_> {
    fn add(&mut self, colour: Colour, shape: Shape) {
        self.items.push(Item { shape, colour, role: self.role });
    }

    fn line(&mut self, colour: Colour, width: f64, spots: Vec<Spot>) {
        self.add(colour, Shape::Line { spots, width, is_dashed: false });
    }

    fn marker(&mut self, pen: Pen, centre: Spot, radius: f64, opacity: f64) {
        self.add(pen.colour, Shape::Marker { shape: pen.shape, centre, radius, opacity });
    }

    /// Text whose middle is level with the spot, and of which a share `before` lies left of it.
    fn text(&mut self, text: String, size: f64, colour: Colour, (x, y): Spot, before: f64) {
        let start = (x - before * width_of(&text, size), y + size * f64::from(CAP_HEIGHT) / 2.0);
        if !text.is_empty() {
            self.add(colour, Shape::Text { text, start, size, is_upright: false });
        }
    }

    /// Gives the height at which it ends.
    fn paragraph(&mut self, text: &str, size: f64, colour: Colour, mut y: f64) -> f64 {
        for line in wrapped(text, size, self.width - 2.0 * MARGIN) {
            self.text(line, size, colour, (MARGIN, y + size * LINE_SPACING / 2.0), 0.0);
            y += size * LINE_SPACING;
        }
        y
    }

    /// Each entry's label, and where it starts within the legend. Entries flow into rows.
    fn place_keys(&self) -> Vec<(String, Spot)> {
        let mut x = MARGIN;
        let mut y = TEXT_SIZE / 2.0;
        let place = |(_, label): &(Pen, String)| {
            let label = fitted(label, TEXT_SIZE, self.width - KEY_WIDTH - 2.0 * MARGIN);
            let width = KEY_WIDTH + width_of(&label, TEXT_SIZE);
            if x > MARGIN && x + width > self.width - MARGIN {
                x = MARGIN;
                y += TEXT_SIZE * 1.5;
            }
            let start = (x, y);
            x += width + 1.5 * MARGIN;
            (label, start)
        };
        self.chart.legend.iter().map(place).collect()
    }

    fn key(&mut self, index: usize, label: String, (x, y): Spot) {
        let pen = self.chart.legend[index].0;
        let is_used = |mark: &Mark| mark.pen() == Some(pen);
        let is_switch = self.chart.marks.iter().any(is_used);
        self.role = Role { key: is_switch.then_some(index), ..Role::default() };
        let end = x + KEY_WIDTH - 5.0;
        if !is_switch {
            let spots = corners([(x, y - 6.0), (end, y + 6.0)]);
            self.add(pen.colour, Shape::Area { spots, opacity: 1.0 });
        } else {
            if self.chart.marks.iter().any(|mark| matches!(mark, Mark::Line(..)) && is_used(mark)) {
                self.line(pen.colour, 1.75, vec![(x, y), (end, y)]);
            }
            self.marker(pen, ((x + end) / 2.0, y), 3.2, 1.0);
        }
        self.text(label, TEXT_SIZE, INK, (x + KEY_WIDTH, y), 0.0);
    }

    fn axes(&mut self, top: f64, bottom: f64) -> Frame {
        let Chart { x, y, .. } = self.chart;
        let labels = |axis: &Axis| -> Vec<String> {
            axis.ticks
                .iter()
                .map(|(_, label)| fitted(label, TEXT_SIZE, self.width * 0.55))
                .collect()
        };
        let widest =
            |labels: &[String]| labels.iter().map(|it| width_of(it, TEXT_SIZE)).fold(0.0, f64::max);
        let x_labels = labels(x);
        let y_labels = labels(y);
        let title_room = if y.title.is_empty() { 0.0 } else { TEXT_SIZE * 1.5 };
        let left = MARGIN + title_room + widest(&y_labels) + 6.0;
        let overhang = if x.has_grid { widest(&x_labels) / 2.0 } else { 0.0 };
        let right = self.width - overhang.max(MARGIN) - 2.0;

        // A label that would touch the one before it is left out.
        let mut free_from = f64::NEG_INFINITY;
        for ((value, _), label) in x.ticks.iter().zip(x_labels) {
            let at = left + x.share(*value) * (right - left);
            if x.has_grid {
                self.line(GRID, 0.75, vec![(at, top), (at, bottom)]);
            }
            self.line(FAINT_INK, 0.75, vec![(at, bottom), (at, bottom + 4.0)]);
            let half = width_of(&label, TEXT_SIZE) / 2.0;
            if at - half >= free_from {
                free_from = at + half + 4.0;
                self.text(label, TEXT_SIZE, INK, (at, bottom + TEXT_SIZE), 0.5);
            }
        }
        let mut free_from = f64::INFINITY;
        for ((value, _), label) in y.ticks.iter().zip(y_labels) {
            let at = bottom - y.share(*value) * (bottom - top);
            if y.has_grid {
                self.line(GRID, 0.75, vec![(left, at), (right, at)]);
            }
            self.line(FAINT_INK, 0.75, vec![(left - 4.0, at), (left, at)]);
            if at <= free_from {
                free_from = at - TEXT_SIZE;
                self.text(label, TEXT_SIZE, INK, (left - 6.0, at), 1.0);
            }
        }
        self.line(FAINT_INK, 0.75, vec![(left, top), (left, bottom), (right, bottom)]);

        let middle = ((left + right) / 2.0, bottom + 2.3 * TEXT_SIZE);
        self.text(fitted(&x.title, TEXT_SIZE, right - left), TEXT_SIZE, INK, middle, 0.5);
        let text = fitted(&y.title, TEXT_SIZE, bottom - top + 4.0 * TEXT_SIZE);
        if !text.is_empty() {
            let start =
                (MARGIN + TEXT_SIZE * 0.75, (top + bottom + width_of(&text, TEXT_SIZE)) / 2.0);
            self.add(INK, Shape::Text { text, start, size: TEXT_SIZE, is_upright: true });
        }
        Frame { left, right, top, bottom }
    }

    fn mark(&mut self, mark: &Mark, frame: Frame) {
        let Chart { x, y, legend, .. } = self.chart;
        let place = |point: &Point| {
            (
                frame.left + x.share(point.0) * (frame.right - frame.left),
                frame.bottom - y.share(point.1) * (frame.bottom - frame.top),
            )
        };
        let is_drawable = |(x, y): &Spot| x.is_finite() && y.is_finite();
        let spots = |points: &[Point]| -> Vec<Spot> {
            points.iter().map(place).filter(is_drawable).collect()
        };
        let series = legend.iter().position(|(pen, _)| Some(*pen) == mark.pen());
        self.role = Role { series, ..Role::default() };
        match mark {
            Mark::Line(pen, points) => self.line(pen.colour, 1.75, spots(points)),
            Mark::Guide(points) => self
                .add(FAINT_INK, Shape::Line { spots: spots(points), width: 0.75, is_dashed: true }),
            Mark::Markers(pen, points) => {
                spots(points).into_iter().for_each(|spot| self.marker(*pen, spot, 3.2, 1.0))
            }
            Mark::Cloud(pen, points) => {
                for (point, number) in points.iter().filter(|(point, _)| is_drawable(&place(point)))
                {
                    self.role.point = *number;
                    self.marker(*pen, place(point), 2.8, 0.65);
                }
            }
            Mark::Block(colour, ends) => {
                let spots =
                    corners(ends.each_ref().map(place)).into_iter().filter(is_drawable).collect();
                self.add(*colour, Shape::Area { spots, opacity: 1.0 });
            }
            Mark::Label(colour, at, text) if is_drawable(&place(at)) => {
                let room = if x.has_grid {
                    self.width
                } else {
                    (frame.right - frame.left) / x.ticks.len().max(1) as f64 - 4.0
                };
                self.text(
                    fitted(text, TEXT_SIZE - 0.5, room),
                    TEXT_SIZE - 0.5,
                    *colour,
                    place(at),
                    0.5,
                );
            }
            Mark::Label(..) => {}
        }
    }
}

fn corners([(left, top), (right, bottom)]: [Spot; 2]) -> Vec<Spot> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}
