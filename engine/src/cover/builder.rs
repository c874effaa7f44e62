//! Making a cover, with every rule of its form checked on the way.

use super::{Bounds, Cover, ItemUse};
use std::collections::HashMap;

/// Why some items or options do not make a cover.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CoverError {
    #[error("{0:?} cannot name an item; a name has 1 to 8 bytes, and no space, colon or bar")]
    Name(String),
    #[error("item {0:?} is declared twice; rename one")]
    RepeatedName(String),
    #[error(
        "the bounds of item {0:?} are impossible; the upper one must be at least 1, and at least the lower one"
    )]
    Bounds(String),
    #[error("primary item {0:?} comes after a secondary item or an option; declare it before them")]
    LatePrimary(String),
    #[error("there is no item number {0}")]
    UnknownItem(u32),
    #[error("item {0:?} is in the option twice; keep one")]
    RepeatedUse(String),
    #[error("primary item {0:?} has a colour; only the items after the bar can have one")]
    ColouredPrimary(String),
    #[error("the colour of item {0:?} is not one printable ASCII character")]
    Colour(String),
    #[error("there are more than {most} {what}, which is the limit")]
    TooLarge { what: &'static str, most: usize },
}

/// Takes the primary items, then the secondary ones and the options.
#[derive(Clone, Debug)]
pub struct CoverBuilder {
    cover: Cover,
    numbers: HashMap<Box<str>, u32>,
    /// For each item, the last call of [`CoverBuilder::option`] that used it.
    last_call: Vec<u64>,
    calls: u64,
}

impl Default for CoverBuilder {
    fn default() -> CoverBuilder {
        let cover =
            Cover { names: Vec::new(), bounds: Vec::new(), uses: Vec::new(), starts: vec![0] };
        CoverBuilder { cover, numbers: HashMap::new(), last_call: Vec::new(), calls: 0 }
    }
}

impl CoverBuilder {
    /// Adds a primary item, and returns its number.
    pub fn primary(&mut self, name: &str, bounds: Bounds) -> Result<u32, CoverError> {
        if bounds.upper < bounds.lower.max(1) {
            return Err(CoverError::Bounds(name.to_owned()));
        } else if self.cover.item_count() > self.cover.primary_count()
            || self.cover.option_count() > 0
        {
            return Err(CoverError::LatePrimary(name.to_owned()));
        }
        let item = self.secondary(name)?;
        self.cover.bounds.push(bounds);
        Ok(item)
    }

    /// Adds a secondary item, and returns its number.
    pub fn secondary(&mut self, name: &str) -> Result<u32, CoverError> {
        let is_barred =
            |symbol: char| symbol.is_whitespace() || symbol.is_control() || ":|".contains(symbol);
        if !(1..=Cover::MAX_NAME_BYTES).contains(&name.len()) || name.contains(is_barred) {
            return Err(CoverError::Name(name.chars().take(40).collect()));
        } else if self.numbers.contains_key(name) {
            return Err(CoverError::RepeatedName(name.to_owned()));
        } else if self.cover.item_count() == Cover::MAX_ITEMS {
            return Err(CoverError::TooLarge { what: "items", most: Cover::MAX_ITEMS });
        }
        let item = self.cover.item_count() as u32;
        self.numbers.insert(name.into(), item);
        self.cover.names.push(name.into());
        self.last_call.push(0);
        Ok(item)
    }

    /// The number of the item of this name.
    pub fn item(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// Adds an option, and returns its number from 0. After an error, nothing has been added.
    pub fn option(&mut self, uses: impl IntoIterator<Item = ItemUse>) -> Result<u32, CoverError> {
        let option = self.cover.option_count();
        if option == Cover::MAX_OPTIONS {
            return Err(CoverError::TooLarge { what: "options", most: Cover::MAX_OPTIONS });
        }
        self.calls += 1;
        let start = self.cover.uses.len();
        uses.into_iter()
            .try_for_each(|used| self.add_use(used))
            .inspect_err(|_| self.cover.uses.truncate(start))?;
        self.cover.starts.push(self.cover.uses.len() as u32);
        Ok(option as u32)
    }

    fn add_use(&mut self, used: ItemUse) -> Result<(), CoverError> {
        let last_call =
            self.last_call.get_mut(used.item as usize).ok_or(CoverError::UnknownItem(used.item))?;
        let name = || self.cover.name(used.item).to_owned();
        if std::mem::replace(last_call, self.calls) == self.calls {
            return Err(CoverError::RepeatedUse(name()));
        } else if used.colour.is_some() && self.cover.bounds(used.item).is_some() {
            return Err(CoverError::ColouredPrimary(name()));
        } else if used.colour.is_some_and(|colour| !colour.get().is_ascii_graphic()) {
            return Err(CoverError::Colour(name()));
        } else if self.cover.uses.len() == Cover::MAX_USES {
            return Err(CoverError::TooLarge {
                what: "uses of items in options",
                most: Cover::MAX_USES,
            });
        }
        self.cover.uses.push(used);
        Ok(())
    }

    /// The cover.
    pub fn finish(self) -> Cover {
        self.cover
    }
}
