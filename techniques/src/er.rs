//! Sudoku Explainer's scale.

use std::fmt;
use std::str::FromStr;

/// A rating on Sudoku Explainer's scale, from 1.0 to about 12, in exact tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Er(u8);

impl Er {
    /// The rating of this many tenths.
    pub const fn from_tenths(tenths: u8) -> Er {
        Er(tenths)
    }

    /// The rating in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(crate) fn plus(self, tenths: usize) -> Er {
        Er(self.0 + tenths as u8)
    }

    /// Adds 0.1 for each of 4, 6, 8, 12, 16, 24… that a proof's size, less two, exceeds.
    pub(crate) fn lengthened(self, size: usize) -> Er {
        let thresholds = (0..).map(|step| (4 + step % 2 * 2) << (step / 2));
        self.plus(thresholds.take_while(|&threshold: &usize| size > threshold + 2).count())
    }
}

impl fmt::Display for Er {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Er {
    type Err = String;

    fn from_str(text: &str) -> Result<Er, String> {
        let tenths = text.trim().parse::<f64>().ok().map(|value| value * 10.0);
        tenths
            .filter(|tenths| {
                (0.0..=200.0).contains(tenths) && (tenths - tenths.round()).abs() < 1e-6
            })
            .map(|tenths| Er(tenths.round() as u8))
            .ok_or_else(|| format!("{text:?} is not a rating; give tenths up to 20, such as 7.2"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longer_proofs_rate_higher() {
        let added = [6, 7, 8, 9, 10, 11, 14, 15, 130, 131].map(|size| Er(0).lengthened(size).0);
        assert_eq!(added, [0, 1, 1, 2, 2, 3, 3, 4, 10, 11]);
    }

    #[test]
    fn text_is_whole_tenths() {
        assert_eq!("7.2".parse::<Er>().unwrap().to_string(), "7.2");
        assert!(["7.25", "-1", "NaN", "99", ""].iter().all(|text| text.parse::<Er>().is_err()));
    }
}
