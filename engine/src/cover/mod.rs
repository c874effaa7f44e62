//! An exact-cover problem, with colours and multiplicities as Knuth defines them.

mod builder;
mod derived;

pub use builder::{CoverBuilder, CoverError};

use std::fmt;
use std::num::NonZeroU8;

/// How many chosen options must use a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The fewest.
    pub lower: u32,
    /// The most; at least 1, and at least `lower`.
    pub upper: u32,
}

impl Bounds {
    /// Exactly one.
    pub const ONCE: Bounds = Bounds { lower: 1, upper: 1 };
}

/// One item of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemUse {
    /// The item, counted from 0.
    pub item: u32,
    /// A printable ASCII character. Options that give a secondary item one colour may share it.
    pub colour: Option<NonZeroU8>,
}

impl ItemUse {
    /// An item without a colour.
    pub fn plain(item: u32) -> ItemUse {
        ItemUse { item, colour: None }
    }
}

/// Items, and options that use them. A solution chooses options so that each *primary* item is
/// used within its [`Bounds`], and each *secondary* item at most once or in one colour.
///
/// The primary items come first. An option without one keeps its number, but is in no solution.
///
/// ```
/// use dokulab_engine::{Bounds, Cover, ItemUse, Selection, verify_cover};
///
/// let mut builder = Cover::builder();
/// let a = ItemUse::plain(builder.primary("a", Bounds::ONCE)?);
/// let b = ItemUse::plain(builder.primary("b", Bounds::ONCE)?);
/// for option in [&[a][..], &[a, b], &[b]] {
///     builder.option(option.iter().copied())?;
/// }
/// assert!(verify_cover(&builder.finish(), &Selection::new(vec![0, 2])).is_ok());
/// # Ok::<(), dokulab_engine::CoverError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cover {
    names: Vec<Box<str>>,
    /// One for each primary item.
    bounds: Vec<Bounds>,
    uses: Vec<ItemUse>,
    /// Where each option starts in `uses`, and then where the last one ends.
    starts: Vec<u32>,
}

impl Cover {
    /// The most items.
    pub const MAX_ITEMS: usize = 1 << 22;
    /// The most options.
    pub const MAX_OPTIONS: usize = 1 << 24;
    /// The most uses of items, over all options.
    pub const MAX_USES: usize = 1 << 26;
    /// The most bytes in an item's name.
    pub const MAX_NAME_BYTES: usize = 8;

    /// Starts a cover.
    pub fn builder() -> CoverBuilder {
        CoverBuilder::default()
    }

    /// The number of items, primary and secondary.
    #[inline]
    pub fn item_count(&self) -> usize {
        self.names.len()
    }

    /// The items below this number are primary.
    #[inline]
    pub fn primary_count(&self) -> usize {
        self.bounds.len()
    }

    /// The number of options.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The uses of items, over all options.
    pub fn use_count(&self) -> usize {
        self.uses.len()
    }

    /// An item's name.
    pub fn name(&self, item: u32) -> &str {
        &self.names[item as usize]
    }

    /// The bounds of a primary item; none for a secondary one.
    #[inline]
    pub fn bounds(&self, item: u32) -> Option<Bounds> {
        self.bounds.get(item as usize).copied()
    }

    /// The items of an option, which is counted from 0.
    #[inline]
    pub fn option(&self, option: u32) -> &[ItemUse] {
        &self.uses[self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize]
    }

    /// Whether an option has a primary item, without which it cannot be chosen.
    pub fn can_choose(&self, option: u32) -> bool {
        self.option(option).iter().any(|used| self.bounds(used.item).is_some())
    }

    /// The options that can be chosen.
    pub fn choosable_options(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.option_count() as u32).filter(|&option| self.can_choose(option))
    }

    /// Whether some option gives an item a colour.
    pub fn has_colours(&self) -> bool {
        self.uses.iter().any(|used| used.colour.is_some())
    }

    /// Whether some primary item has other bounds than [`Bounds::ONCE`].
    pub fn has_multiplicities(&self) -> bool {
        self.bounds.iter().any(|&bounds| bounds != Bounds::ONCE)
    }
}

/// Chosen options of a [`Cover`]. As text it is their numbers from 1, with spaces between.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Selection(Vec<u32>);

impl Selection {
    /// These options, counted from 0.
    pub fn new(mut options: Vec<u32>) -> Selection {
        options.sort_unstable();
        Selection(options)
    }

    /// The options, counted from 0, in ascending order.
    pub fn options(&self) -> &[u32] {
        &self.0
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &option) in self.0.iter().enumerate() {
            write!(f, "{}{}", if place == 0 { "" } else { " " }, u64::from(option) + 1)?;
        }
        Ok(())
    }
}
