//! A choice of techniques.

use crate::Technique;
use crate::technique::Class;
use std::str::FromStr;

/// A set of techniques. They are always tried in the order of [`Technique::ALL`].
///
/// As text, it is profiles (`singles`, `basic`, `se`, `modern`), the groups `uniqueness` and
/// `chains`, and technique names, joined by `+` or `,`. A name after `no-` is taken out:
/// `modern+no-uniqueness`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Techniques(u128);

impl Techniques {
    /// Full houses, hidden singles and naked singles.
    pub fn singles() -> Techniques {
        Techniques::modern().filter(Technique::is_single)
    }

    /// Singles, locked candidates, subsets and basic fish.
    pub fn basic() -> Techniques {
        Techniques::se()
            .filter(|technique| matches!(technique.class(), Class::Single | Class::Basic))
    }

    /// The ladder of Sudoku Explainer 1.2.1.
    pub fn se() -> Techniques {
        Techniques::modern().filter(Technique::is_in_se)
    }

    /// Every technique.
    pub fn modern() -> Techniques {
        Technique::ALL.iter().copied().collect()
    }

    /// Whether the set holds `technique`.
    #[inline]
    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u8 & 1 != 0
    }

    /// The set with one more technique.
    pub fn with(self, technique: Technique) -> Techniques {
        Techniques(self.0 | 1 << technique as u8)
    }

    /// The members that pass a test.
    pub fn filter(self, test: impl Fn(Technique) -> bool) -> Techniques {
        self.iter().filter(|&technique| test(technique)).collect()
    }

    /// The members, in the order that they are tried.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let next = Technique::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*next)
        })
    }

    fn named(name: &str) -> Result<Techniques, String> {
        Ok(match name {
            "singles" => Techniques::singles(),
            "basic" => Techniques::basic(),
            "se" => Techniques::se(),
            "modern" => Techniques::modern(),
            "uniqueness" => Techniques::modern().filter(Technique::assumes_one_solution),
            "chains" => Techniques::modern().filter(Technique::is_chain),
            _ => Techniques::default().with(name.parse().map_err(|cause| {
                format!("{cause}; or the sets singles, basic, se, modern, uniqueness, chains")
            })?),
        })
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Techniques {
        techniques.into_iter().fold(Techniques::default(), Techniques::with)
    }
}

impl FromStr for Techniques {
    type Err = String;

    fn from_str(text: &str) -> Result<Techniques, String> {
        let mut chosen = 0;
        for name in text.split(['+', ',']).map(str::trim) {
            match name.strip_prefix("no-") {
                Some(name) => chosen &= !Techniques::named(name)?.0,
                None => chosen |= Techniques::named(name)?.0,
            }
        }
        if chosen == 0 {
            return Err(format!("{text:?} leaves no technique; start from a set, as in se+no-bug"));
        }
        Ok(Techniques(chosen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_add_and_subtract() {
        let chosen: Techniques = "singles+X-Wing,no-full-house".parse().unwrap();
        let names: Vec<&str> = chosen.iter().map(Technique::name).collect();
        assert_eq!(names, ["hidden-single", "naked-single", "x-wing"]);
        assert!("no-bug".parse::<Techniques>().unwrap_err().contains("leaves no technique"));
        assert!("xwing".parse::<Techniques>().unwrap_err().contains("x-wing"));
    }
}
