//! A chart that has been laid out: plain shapes, in pixels from the top left.

use super::Colour;

pub(super) type Spot = (f64, f64);

/// The lengths of a dash and of the gap after it.
pub(super) const DASHES: [f64; 2] = [5.0, 4.0];

pub(super) struct Picture {
    pub width: f64,
    pub height: f64,
    /// In the order of painting.
    pub items: Vec<Item>,
}

pub(super) struct Item {
    pub shape: Shape,
    pub colour: Colour,
    pub role: Role,
}

pub(super) enum Shape {
    Line {
        spots: Vec<Spot>,
        width: f64,
        is_dashed: bool,
    },
    Area {
        spots: Vec<Spot>,
        opacity: f64,
    },
    Marker {
        shape: usize,
        centre: Spot,
        radius: f64,
        opacity: f64,
    },
    /// `start` is the left end of its baseline. If `is_upright`, it reads from the bottom up.
    Text {
        text: String,
        start: Spot,
        size: f64,
        is_upright: bool,
    },
}

/// What an item is to a page's script. Series are numbered by their place in the legend.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Role {
    pub series: Option<usize>,
    pub key: Option<usize>,
    pub point: Option<usize>,
}
