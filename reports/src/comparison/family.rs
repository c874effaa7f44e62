//! The problems among which one winner is named: the grids of one shape, or all exact covers.

use crate::units::shape_name;
use dokulab_engine::Shape;
use dokulab_lab::{Kind, Record};

/// They sort by size, with the covers last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Grids { side: usize, shape: Shape },
    Covers,
}

impl Family {
    pub fn of(row: &Record) -> Family {
        match row.kind {
            Kind::Cover => Family::Covers,
            _ => Family::Grids { side: row.shape.side(), shape: row.shape },
        }
    }

    pub fn shape(self) -> Option<Shape> {
        if let Family::Grids { shape, .. } = self { Some(shape) } else { None }
    }

    /// What stands for it under the heading "order".
    pub fn name(self) -> String {
        self.shape().map_or("cover".to_owned(), shape_name)
    }
}
