//! Sizes of paper.

use std::str::FromStr;

const POINTS_PER_INCH: f32 = 72.0;
const POINTS_PER_MM: f32 = POINTS_PER_INCH / 25.4;

const NAMED: [(&str, &str); 10] = [
    ("a0", "841x1189mm"),
    ("a1", "594x841mm"),
    ("a2", "420x594mm"),
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
];

/// A size of paper, A4 by default. It parses from a name such as `a5` or `letter`, or from width
/// by height such as `297x210mm` or `6x9in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Default for PageSize {
    fn default() -> PageSize {
        PageSize { width: 210.0 * POINTS_PER_MM, height: 297.0 * POINTS_PER_MM }
    }
}

impl FromStr for PageSize {
    type Err = String;

    fn from_str(text: &str) -> Result<PageSize, String> {
        let text = text.to_lowercase();
        let named = NAMED.iter().find(|(name, _)| *name == text);
        measured(named.map_or(&text, |(_, size)| size)).ok_or_else(|| {
            "give a0 to a6, letter, legal, tabloid, or width by height such as 297x210mm or 6x9in, \
             each from 2 to 200 inches"
                .to_owned()
        })
    }
}

fn measured(text: &str) -> Option<PageSize> {
    let units = [("mm", POINTS_PER_MM), ("cm", 10.0 * POINTS_PER_MM), ("in", POINTS_PER_INCH)];
    let (numbers, unit) =
        units.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
    // PDF readers need not show a page of more than 200 inches.
    let length = |number: &str| {
        let points = number.trim().parse::<f32>().ok()? * unit;
        (2.0 * POINTS_PER_INCH..=200.0 * POINTS_PER_INCH).contains(&points).then_some(points)
    };
    let (width, height) = numbers.split_once('x')?;
    Some(PageSize { width: length(width)?, height: length(height)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_measures_are_read() {
        assert_eq!("A4".parse(), Ok(PageSize::default()));
        assert_eq!("letter".parse(), Ok(PageSize { width: 612.0, height: 792.0 }));
        assert!(NAMED.iter().all(|(name, _)| name.parse::<PageSize>().is_ok()));
        for text in ["", "a7", "210x297", "1x1mm", "nanx9in", "-6x9in", "6x900in"] {
            assert!(text.parse::<PageSize>().is_err(), "{text}");
        }
    }
}
