//! The shapes that mark points.

use std::f64::consts::TAU;

/// Circle, square, triangle, diamond and inverted triangle.
pub(super) const SHAPES: usize = 5;
pub(super) const CIRCLE: usize = 0;
pub(super) const NONE: usize = SHAPES;

/// The corners of a shape that looks as large as a circle of this radius.
pub(super) fn corners(shape: usize, (x, y): (i32, i32), radius: f64) -> Vec<(i32, i32)> {
    let (count, turn, stretch) = match shape {
        1 => (4, 0.125, 1.25),
        2 => (3, 0.75, 1.4),
        3 => (4, 0.0, 1.3),
        4 => (3, 0.25, 1.4),
        _ => return Vec::new(),
    };
    let corner = |index: i32| {
        let (sine, cosine) = ((f64::from(index) / f64::from(count) + turn) * TAU).sin_cos();
        let [right, down] = [cosine, sine].map(|it| (it * radius * stretch).round() as i32);
        (x + right, y + down)
    };
    (0..count).map(corner).collect()
}
