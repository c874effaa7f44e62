//! The two steps that vector instructions speed up: sizing items eight at a time, and packing bits.

/// Items that are sized together.
pub const LANES: usize = 8;
/// A score's low bits are replaced by its lane, so that one minimum finds both.
pub const LANE_BITS: u32 = 16;
pub const LANE_MASK: u32 = (1 << LANE_BITS) - 1;

/// One word of the masks of eight items.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct MaskWords(pub [u64; LANES]);

pub trait Kernel: Copy + Send + Sync {
    /// Eight 32-bit numbers.
    type Lanes: Copy;

    /// Runs code that is inlined into it with this kernel's instructions allowed.
    fn run<R>(self, code: impl FnOnce() -> R) -> R;

    /// For each lane, the bits that its mask shares with `live`.
    fn sizes(self, masks: &[MaskWords], live: &[u64]) -> Self::Lanes;

    /// A bit for each lane that is below `bound`.
    fn below(self, sizes: Self::Lanes, bound: u32) -> u8;

    fn no_scores(self) -> Self::Lanes;

    /// In each lane the lower of `best` and the size times the factor. Empty items do not compete.
    fn better(
        self,
        best: Self::Lanes,
        sizes: Self::Lanes,
        factors: &[f32; LANES],
        first_lane: u32,
    ) -> Self::Lanes;

    /// In each `open` lane the lower of `best` and the size, which is shifted above the lane's number.
    fn fewer(self, best: Self::Lanes, sizes: Self::Lanes, open: u8, first_lane: u32)
    -> Self::Lanes;

    /// The lowest score; `u32::MAX` if there was none.
    fn lowest(self, scores: Self::Lanes) -> u32;

    /// The bits of `value` that `selector` picks, packed at the low end.
    fn extract(self, value: u64, selector: u64) -> u64;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    type Lanes = [u32; LANES];

    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn sizes(self, masks: &[MaskWords], live: &[u64]) -> [u32; LANES] {
        let mut sizes = [0; LANES];
        for (masks, live) in masks.iter().zip(live) {
            sizes
                .iter_mut()
                .zip(masks.0)
                .for_each(|(size, mask)| *size += (mask & live).count_ones());
        }
        sizes
    }

    #[inline(always)]
    fn below(self, sizes: [u32; LANES], bound: u32) -> u8 {
        sizes.iter().rev().fold(0, |bits, &size| bits << 1 | u8::from(size < bound))
    }

    #[inline(always)]
    fn no_scores(self) -> [u32; LANES] {
        [u32::MAX; LANES]
    }

    #[inline(always)]
    fn better(
        self,
        best: [u32; LANES],
        sizes: [u32; LANES],
        factors: &[f32; LANES],
        first_lane: u32,
    ) -> [u32; LANES] {
        std::array::from_fn(|lane| match sizes[lane] {
            0 => best[lane],
            size => best[lane].min(
                (size as f32 * factors[lane]).to_bits() & !LANE_MASK | (first_lane + lane as u32),
            ),
        })
    }

    #[inline(always)]
    fn fewer(
        self,
        best: [u32; LANES],
        sizes: [u32; LANES],
        open: u8,
        first_lane: u32,
    ) -> [u32; LANES] {
        std::array::from_fn(|lane| match open >> lane & 1 {
            0 => best[lane],
            _ => best[lane].min(sizes[lane] << LANE_BITS | (first_lane + lane as u32)),
        })
    }

    #[inline(always)]
    fn lowest(self, scores: [u32; LANES]) -> u32 {
        scores.into_iter().fold(u32::MAX, u32::min)
    }

    #[inline(always)]
    fn extract(self, value: u64, selector: u64) -> u64 {
        let mut left = value & selector;
        let mut packed = 0;
        while left != 0 {
            packed |= 1 << (selector & !left & (left - 1)).count_ones();
            left &= left - 1;
        }
        packed
    }
}
