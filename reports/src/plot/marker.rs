//! The shapes that mark points.

use super::picture::Spot;
use std::f64::consts::TAU;

/// Circle, square, triangle, diamond and inverted triangle.
pub(super) const SHAPES: usize = 5;
pub(super) const CIRCLE: usize = 0;
pub(super) const NONE: usize = SHAPES;

/// The corners of a shape that looks as large as a circle of this radius. A circle has many.
pub(super) fn corners(shape: usize, (x, y): Spot, radius: f64) -> Vec<Spot> {
    let (count, turn, stretch) = match shape {
        CIRCLE => (16, 0.0, 1.0),
        1 => (4, 0.125, 1.25),
        2 => (3, 0.75, 1.4),
        3 => (4, 0.0, 1.3),
        4 => (3, 0.25, 1.4),
        _ => return Vec::new(),
    };
    let corner = |index: i32| {
        let (sine, cosine) = ((f64::from(index) / f64::from(count) + turn) * TAU).sin_cos();
        (x + cosine * radius * stretch, y + sine * radius * stretch)
    };
    (0..count).map(corner).collect()
}
