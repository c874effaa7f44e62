//! Tunes how often the walk kicks.
//!
//! Too cold, and the last holes never meet. Too hot, and holes breed faster than they close: the
//! grid *melts*. The fastest setting is on the edge between the two, and the edge moves as holes
//! close. So the thermostat heats all the time, and cools a little at each melt. A melt costs
//! nothing else, because the walk then goes back to a grid that it saved.

/// The first kick chance, times the side of the grid.
const START: f64 = 7.0;
const MOST_KICKS: f64 = 0.6;
/// Factors on the chance: for each observation, before and after the edge is found; for each melt.
const HEATING: [f64; 2] = [1.0 + 1.5e-4, 1.0 + 5e-5];
const COOLING: f64 = 0.97;
const MELTS_TO_FIND_EDGE: u64 = 4;
/// Bounds on the holes above the mark that are no melt yet. Small excursions close many holes
/// soonest, but the last few need large ones. So the reach grows with time, and shrinks with gains.
const LEAST_REACH: f64 = 12.0;
const MOST_REACH: f64 = 28.0;
const GROWTH_OF_REACH: f64 = 2.5e-4;
/// Observations between two saves, at least: of a better grid, and of one about as good.
const SAVE_GAPS: [u64; 2] = [10, 50];
/// After so many melts from one grid, a slightly worse one may take its place.
const MELTS_TO_TIRE: u64 = 20;

/// What to do with the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    GoOn,
    Save,
    Restore,
}

pub struct Thermostat {
    kick_chance: f64,
    /// The number of holes to match.
    mark: Option<usize>,
    reach: f64,
    observations_since_save: u64,
    melts_since_save: u64,
    pub melts: u64,
}

impl Thermostat {
    pub fn new(side: usize) -> Thermostat {
        let kick_chance = (START / side as f64).min(MOST_KICKS);
        Thermostat {
            kick_chance,
            mark: None,
            reach: LEAST_REACH,
            observations_since_save: 0,
            melts_since_save: 0,
            melts: 0,
        }
    }

    /// Out of 2^32.
    pub fn kick_chance(&self) -> u32 {
        (self.kick_chance * f64::from(u32::MAX)) as u32
    }

    /// Takes the number of holes after each burst of the walk.
    pub fn observe(&mut self, holes: usize) -> Advice {
        let heating = HEATING[usize::from(self.melts >= MELTS_TO_FIND_EDGE)];
        self.kick_chance = (self.kick_chance * heating).min(MOST_KICKS);
        self.reach = (self.reach + GROWTH_OF_REACH).min(MOST_REACH);
        self.observations_since_save += 1;
        let Some(mark) = self.mark else { return self.save(holes) };
        if holes <= mark + 1
            && self.observations_since_save >= SAVE_GAPS[usize::from(holes >= mark)]
        {
            self.reach = (self.reach - f64::from(holes < mark)).max(LEAST_REACH);
            self.save(holes.min(mark))
        } else if holes > mark + self.reach as usize {
            self.kick_chance *= COOLING;
            self.melts += 1;
            self.melts_since_save += 1;
            self.mark =
                Some(mark + usize::from(self.melts_since_save.is_multiple_of(MELTS_TO_TIRE)));
            Advice::Restore
        } else {
            Advice::GoOn
        }
    }

    fn save(&mut self, mark: usize) -> Advice {
        self.mark = Some(mark);
        self.observations_since_save = 0;
        self.melts_since_save = 0;
        Advice::Save
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_at_the_melting_point() {
        for edge in [0.02, 0.3] {
            let mut thermostat = Thermostat::new(100);
            assert_eq!(thermostat.observe(10), Advice::Save);
            for _ in 0..100_000 {
                let melts = thermostat.kick_chance > edge;
                assert_eq!(
                    thermostat.observe(if melts { 200 } else { 10 }) == Advice::Restore,
                    melts
                );
            }
            assert!((0.95..1.01).contains(&(thermostat.kick_chance / edge)));
        }
    }
}
