//! The score of the FPT 2009 design competition.

use dokulab_lab::Record;
use std::collections::BTreeMap;

const LONGEST_MEAN: f64 = 120.0;

/// The sum over orders N from 3 to 15 of N⁶ over that order's mean seconds, to the nearest
/// microsecond and at least one. An order counts 0 if its mean is above 120 s, or if one of its
/// puzzles was not settled within [`dokulab_lab::t_max`]. None if no row has such an order.
pub fn fpt_score<'a>(rows: impl IntoIterator<Item = &'a Record>) -> Option<f64> {
    let mut orders: BTreeMap<usize, (f64, f64)> = BTreeMap::new();
    for row in rows {
        let Some(order) = row.shape.order().filter(|&order| order >= 3) else { continue };
        let (total, count) = orders.entry(order).or_default();
        *total += if row.within_t_max() == Some(true) { row.seconds } else { f64::INFINITY };
        *count += 1.0;
    }
    let points = |(order, (total, count)): (usize, (f64, f64))| {
        let mean = (total / count * 1e6).round().max(1.0) / 1e6;
        if mean > LONGEST_MEAN { 0.0 } else { (order as f64).powi(6) / mean }
    };
    orders.into_iter().map(points).reduce(|sum, points| sum + points)
}
