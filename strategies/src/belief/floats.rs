//! Eight floats at once, in portable code and with AVX2.
//!
//! Both round each operation alike and add up in the same order, so a seed gives the same search
//! on every CPU.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Sub};

pub const LANES: usize = 8;

/// Eight floats in memory.
pub type Stored = [f32; LANES];

pub trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn load(lanes: Stored) -> Self;
    fn store(self) -> Stored;
    /// The larger of each two lanes.
    fn max(self, other: Self) -> Self;
    /// For each place from 0 to 7, that lane of `self`; from 8 to 15, of `high`.
    fn pick(self, high: Self, places: [u8; LANES]) -> Self;
    fn sum(self) -> f32;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::load([value; LANES])
    }
}

#[derive(Clone, Copy)]
pub struct Portable(Stored);

impl Floats for Portable {
    #[inline(always)]
    fn load(lanes: Stored) -> Self {
        Portable(lanes)
    }

    #[inline(always)]
    fn store(self) -> Stored {
        self.0
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Portable(from_fn(|at| if self.0[at] > other.0[at] { self.0[at] } else { other.0[at] }))
    }

    #[inline(always)]
    fn pick(self, high: Self, places: [u8; LANES]) -> Self {
        let both = [self.0, high.0];
        Portable(places.map(|place| both.as_flattened()[usize::from(place % 16)]))
    }

    #[inline(always)]
    fn sum(self) -> f32 {
        let halves: [f32; 4] = from_fn(|at| self.0[at] + self.0[at + 4]);
        (halves[0] + halves[2]) + (halves[1] + halves[3])
    }
}

macro_rules! portable_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Portable(from_fn(|at| self.0[at].$method(other.0[at])))
            }
        }
    )*};
}

portable_operators!(Add add, Sub sub, Mul mul, Div div);

/// Work that can be done with any kind of floats. It must be `#[inline(always)]` throughout.
pub trait Kernel {
    fn run<F: Floats>(self);
}

/// Runs a kernel with the fastest floats of this CPU, or with portable ones if `portable`.
pub fn dispatch(kernel: impl Kernel, portable: bool) {
    #[cfg(target_arch = "x86_64")]
    if !portable && is_x86_feature_detected!("avx2") {
        #[allow(unsafe_code)]
        // SAFETY: this CPU has AVX2.
        return unsafe { avx2::run(kernel) };
    }
    let _ = portable;
    kernel.run::<Portable>();
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use super::{Add, Div, Floats, Kernel, LANES, Mul, Stored, Sub};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// Private, so that values exist only inside [`run`].
    #[derive(Clone, Copy)]
    struct Avx2(__m256);

    #[target_feature(enable = "avx2")]
    pub fn run(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }

    impl Floats for Avx2 {
        #[inline(always)]
        fn load(lanes: Stored) -> Self {
            // SAFETY: both types are eight floats.
            Avx2(unsafe { transmute::<Stored, __m256>(lanes) })
        }

        #[inline(always)]
        fn store(self) -> Stored {
            // SAFETY: both types are eight floats.
            unsafe { transmute::<__m256, Stored>(self.0) }
        }

        #[inline(always)]
        fn max(self, other: Self) -> Self {
            // SAFETY: a value exists only where the CPU has AVX2.
            Avx2(unsafe { _mm256_max_ps(self.0, other.0) })
        }

        #[inline(always)]
        fn pick(self, high: Self, places: [u8; LANES]) -> Self {
            // SAFETY: a value exists only where the CPU has AVX2.
            Avx2(unsafe {
                let places = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(places)));
                let is_high = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(places));
                let low = _mm256_permutevar8x32_ps(self.0, places);
                _mm256_blendv_ps(low, _mm256_permutevar8x32_ps(high.0, places), is_high)
            })
        }

        #[inline(always)]
        fn sum(self) -> f32 {
            // SAFETY: a value exists only where the CPU has AVX2.
            unsafe {
                let halves =
                    _mm_add_ps(_mm256_castps256_ps128(self.0), _mm256_extractf128_ps::<1>(self.0));
                let quarters = _mm_add_ps(halves, _mm_movehl_ps(halves, halves));
                _mm_cvtss_f32(_mm_add_ss(quarters, _mm_movehdup_ps(quarters)))
            }
        }
    }

    macro_rules! operators {
        ($($operator:ident $method:ident $instruction:ident),*) => {$(
            impl $operator for Avx2 {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    // SAFETY: a value exists only where the CPU has AVX2.
                    Avx2(unsafe { $instruction(self.0, other.0) })
                }
            }
        )*};
    }

    operators!(Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);
}
