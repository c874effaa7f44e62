//! How `alpha` moves during one round.
//!
//! At a low `alpha` the beliefs are *diffuse*: many of the likeliest options clash. At a critical
//! value they *condense* into a grid with few holes. If the puzzle has few solutions, one of them is
//! often found right there. Above that value the grid freezes, so `alpha` is then steered to keep
//! one or two choices in a hundred moving, and holes slowly close.
//!
//! Where solutions abound, the beliefs only condense above an `alpha` of 1, and melt again at 1.
//! The first round there is *brief*: it condenses them, and leaves the holes to the walk.

use crate::reduction::Reduced;

/// With more than this share of holes, the beliefs are diffuse.
const DIFFUSE: f32 = 0.15;
/// The steps of `alpha` in a sweep of the first round: while diffuse, and once condensed.
const DIFFUSE_STEP: f32 = 6e-4;
const CONDENSED_STEP: f32 = 1e-4;
/// Thawing starts when fewer than the first share of the choices move, and ends above the second.
const ACTIVITY: [f32; 2] = [0.01, 0.02];
/// The sweeps of the first round after the beliefs have condensed.
const CONDENSED_SWEEPS: f32 = 1200.0;
/// The first round is brief if a cell has room for more than this share of the digits.
const BRIEF_ROOM: f64 = 0.18;
/// A brief round has so many sweeps after condensing. At each look it takes `alpha` this share of
/// the way down to its floor.
const BRIEF_SWEEPS: f32 = 60.0;
const BRIEF_DESCENT: f32 = 0.3;
const BRIEF_FLOOR: f32 = 1.003;
/// Diffuse beliefs are far from condensing while under this share of the choices move.
const STILL: f32 = 0.12;
/// Beliefs that have not condensed by this `alpha` never will.
const HIGHEST_ALPHA: f32 = 3.0;
/// Each round is this much slower than the one before, up to a limit.
const SLOWING: f32 = 1.5;
const SLOWEST: f32 = 20.0;

pub struct Schedule {
    pub alpha: f32,
    is_brief: bool,
    slowness: f32,
    is_thawing: bool,
    condensed_sweeps: f32,
    fewest_holes: f32,
}

impl Schedule {
    /// It starts a little below the critical value, which was measured against the options of a cell.
    pub fn new(reduced: &Reduced, round: u64) -> Schedule {
        let options = reduced.openness.options_per_cell() as f32;
        Schedule {
            is_brief: round == 0 && reduced.room() > BRIEF_ROOM,
            alpha: (0.775 + 0.018 * options).min(0.86 + 0.011 * options).clamp(0.86, 1.3),
            slowness: (0..round.min(20)).fold(1.0, |slowness, _| slowness * SLOWING).min(SLOWEST),
            is_thawing: false,
            condensed_sweeps: 0.0,
            fewest_holes: 1.0,
        }
    }

    /// Takes the shares of the variables that are holes and that moved, after so many sweeps.
    pub fn observe(&mut self, holes: f32, moved: f32, sweeps: u64) {
        let steps = sweeps as f32 / self.slowness;
        self.fewest_holes = self.fewest_holes.min(holes);
        if self.fewest_holes <= DIFFUSE {
            self.condensed_sweeps += steps;
        }
        let is_melting = holes > 2.0 * self.fewest_holes + 0.007;
        if holes > DIFFUSE {
            let haste = match self.is_brief {
                true if self.alpha > 1.0 && moved < STILL => 8.0,
                true => 2.0,
                false => 1.0,
            };
            self.alpha += DIFFUSE_STEP * steps * haste;
            return;
        } else if self.is_brief && self.alpha > 1.0 {
            self.alpha -= BRIEF_DESCENT * (self.alpha - BRIEF_FLOOR);
            return;
        } else if is_melting || moved >= ACTIVITY[1] {
            self.is_thawing = false;
        } else if moved <= ACTIVITY[0] {
            self.is_thawing = true;
        }
        let step = if self.is_thawing {
            -CONDENSED_STEP
        } else if is_melting {
            3.0 * CONDENSED_STEP
        } else {
            CONDENSED_STEP
        };
        self.alpha = (self.alpha + step * steps).min(1.0);
    }

    pub fn has_condensed(&self) -> bool {
        self.fewest_holes <= DIFFUSE
    }

    pub fn is_over(&self) -> bool {
        let length = if self.is_brief { BRIEF_SWEEPS } else { CONDENSED_SWEEPS };
        self.condensed_sweeps > length || self.alpha > HIGHEST_ALPHA
    }
}
