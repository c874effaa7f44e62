//! What the search needs to know of a problem: options, and items that allow at most one each.

use crate::propagate::candidates::Halt;
use dokulab_engine::Meter;

pub trait Matrix: Send + 'static {
    type Solution;
    /// An array where the number of items is fixed, so that loops over it are unrolled.
    type Items<'a>: AsRef<[u32]> + Copy;
    type Sum: Sum;

    /// Whether each option has four items, of which the first is its cell.
    const IS_GRID: bool;

    fn option_count(&self) -> usize;

    fn item_count(&self) -> usize;

    /// The items below this number need an option.
    fn primary_count(&self) -> usize;

    /// Each option's first item is below this number.
    fn leading_count(&self) -> usize;

    /// At least one.
    fn items(&self, option: u32) -> Self::Items<'_>;

    fn options(&self, item: u32) -> &[u32];

    fn solution(&self, placed: impl Iterator<Item = u32>) -> Self::Solution;

    #[inline]
    fn first_item(&self, option: u32) -> usize {
        self.items(option).as_ref()[0] as usize
    }

    /// The options of `item` that share no item with `option`.
    #[inline]
    fn compatible(&self, item: u32, option: u32) -> impl Iterator<Item = u32> {
        debug_assert!(
            Self::IS_GRID,
            "only there do shared items have the same place in each option"
        );
        let four = move |option: u32| -> [u32; 4] {
            std::array::from_fn(|place| self.items(option).as_ref()[place])
        };
        let taken = four(option);
        let is_apart = move |other: u32| {
            four(other).into_iter().zip(taken).all(|(first, second)| first != second)
        };
        self.options(item).iter().copied().filter(move |&other| is_apart(other))
    }
}

/// The number of some options in its low bits, and the sum of their numbers above, which may wrap.
pub trait Sum: Copy + Default + PartialEq + Send {
    fn of(option: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    /// The option, if there is just one.
    fn option(self) -> u32;
}

macro_rules! sum {
    ($Word:ty, $Count:ty) => {
        impl Sum for $Word {
            #[inline]
            fn of(option: u32) -> Self {
                Self::from(option) << <$Count>::BITS | 1
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline]
            fn count(self) -> u32 {
                u32::from(self as $Count)
            }

            #[inline]
            fn option(self) -> u32 {
                (self >> <$Count>::BITS) as u32
            }
        }
    };
}
// A grid has fewer than 2^24 options, and fewer than 2^8 in an item.
sum!(u32, u8);
sum!(u64, u32);

/// Looks at the budget now and then during set-up, which counts as no work.
#[inline]
pub fn check_budget(step: usize, meter: &Meter) -> Result<(), Halt> {
    if step % 512 == 511 && meter.is_exhausted() { Err(Halt::OutOfBudget) } else { Ok(()) }
}

/// Drops something that grows with `options`, on another thread if freeing it would take over a
/// millisecond. At order 15 it takes 50, which a caller whose time is up should not wait for.
pub fn drop_aside(bulk: impl Send + 'static, options: usize) {
    if options > 1 << 18 {
        // If no thread can be had, it is dropped here after all.
        let _ = std::thread::Builder::new().spawn(move || drop(bulk));
    }
}
