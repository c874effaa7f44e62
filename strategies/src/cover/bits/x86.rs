//! The kernel for AVX2, and with `POPCOUNT` for AVX-512 with its vector population count.
//!
//! Only `detect` can make a value of it, so wherever there is one the CPU has its instructions.

#![allow(unsafe_code)]

use super::kernel::{Kernel, LANE_BITS, LANE_MASK, LANES, MaskWords};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub struct X86<const POPCOUNT: bool>(());

pub type Avx2 = X86<false>;
pub type Avx512 = X86<true>;

impl<const POPCOUNT: bool> X86<POPCOUNT> {
    pub fn detect() -> Option<Self> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let has_avx512 =
            is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512vpopcntdq");
        (has_avx2 && (has_avx512 || !POPCOUNT)).then_some(X86(()))
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<R>(code: impl FnOnce() -> R) -> R {
    code()
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512vpopcntdq")]
fn with_avx512<R>(code: impl FnOnce() -> R) -> R {
    code()
}

impl<const POPCOUNT: bool> Kernel for X86<POPCOUNT> {
    type Lanes = __m256i;

    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists, so `detect` found these features.
        unsafe { if POPCOUNT { with_avx512(code) } else { with_avx2(code) } }
    }

    #[inline(always)]
    fn sizes(self, masks: &[MaskWords], live: &[u64]) -> __m256i {
        // SAFETY: the CPU has these instructions, and the transmutes are between integers of one size.
        unsafe {
            if POPCOUNT {
                let mut sums = _mm512_setzero_si512();
                for (masks, &live) in masks.iter().zip(live) {
                    let shared = _mm512_and_si512(
                        transmute::<[u64; LANES], __m512i>(masks.0),
                        _mm512_set1_epi64(live as i64),
                    );
                    sums = _mm512_add_epi64(sums, _mm512_popcnt_epi64(shared));
                }
                return _mm512_cvtepi64_epi32(sums);
            }
            let zero = _mm256_setzero_si256();
            let nibble = _mm256_set1_epi8(15);
            let bits_of_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let mut sums = [zero; 2];
            for (masks, &live) in masks.iter().zip(live) {
                for (sum, half) in
                    sums.iter_mut().zip(transmute::<[u64; LANES], [__m256i; 2]>(masks.0))
                {
                    let shared = _mm256_and_si256(half, _mm256_set1_epi64x(live as i64));
                    let low = _mm256_shuffle_epi8(bits_of_nibble, _mm256_and_si256(shared, nibble));
                    let high = _mm256_shuffle_epi8(
                        bits_of_nibble,
                        _mm256_and_si256(_mm256_srli_epi16::<4>(shared), nibble),
                    );
                    *sum =
                        _mm256_add_epi64(*sum, _mm256_sad_epu8(_mm256_add_epi8(low, high), zero));
                }
            }
            let interleaved = _mm256_or_si256(sums[0], _mm256_slli_epi64::<32>(sums[1]));
            _mm256_permutevar8x32_epi32(interleaved, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7))
        }
    }

    #[inline(always)]
    fn below(self, sizes: __m256i, bound: u32) -> u8 {
        // SAFETY: the CPU has AVX2.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(
                _mm256_set1_epi32(bound as i32),
                sizes,
            ))) as u8
        }
    }

    #[inline(always)]
    fn no_scores(self) -> __m256i {
        // SAFETY: the CPU has AVX2.
        unsafe { _mm256_set1_epi32(-1) }
    }

    #[inline(always)]
    fn better(
        self,
        best: __m256i,
        sizes: __m256i,
        factors: &[f32; LANES],
        first_lane: u32,
    ) -> __m256i {
        // SAFETY: the CPU has AVX2, and the transmute is between floats of one size.
        unsafe {
            let products = _mm256_mul_ps(
                _mm256_cvtepi32_ps(sizes),
                transmute::<[f32; LANES], __m256>(*factors),
            );
            let lanes = _mm256_add_epi32(
                _mm256_set1_epi32(first_lane as i32),
                _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
            );
            let rounded = _mm256_andnot_si256(
                _mm256_set1_epi32(LANE_MASK as i32),
                _mm256_castps_si256(products),
            );
            let is_empty = _mm256_cmpeq_epi32(sizes, _mm256_setzero_si256());
            _mm256_min_epu32(best, _mm256_or_si256(_mm256_or_si256(rounded, lanes), is_empty))
        }
    }

    #[inline(always)]
    fn fewer(self, best: __m256i, sizes: __m256i, open: u8, first_lane: u32) -> __m256i {
        // SAFETY: the CPU has AVX2, and with `POPCOUNT` it has AVX-512 for 256 bits.
        unsafe {
            let lanes = _mm256_add_epi32(
                _mm256_set1_epi32(first_lane as i32),
                _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
            );
            let scores = _mm256_or_si256(_mm256_slli_epi32::<{ LANE_BITS as i32 }>(sizes), lanes);
            if POPCOUNT {
                return _mm256_mask_min_epu32(best, open, best, scores);
            }
            let own_bits = _mm256_and_si256(
                _mm256_set1_epi32(open.into()),
                _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128),
            );
            let is_closed = _mm256_cmpeq_epi32(own_bits, _mm256_setzero_si256());
            _mm256_min_epu32(best, _mm256_or_si256(scores, is_closed))
        }
    }

    #[inline(always)]
    fn lowest(self, scores: __m256i) -> u32 {
        // SAFETY: the CPU has AVX2.
        unsafe {
            let four = _mm_min_epu32(
                _mm256_castsi256_si128(scores),
                _mm256_extracti128_si256::<1>(scores),
            );
            let two = _mm_min_epu32(four, _mm_srli_si128::<8>(four));
            _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_srli_si128::<4>(two))) as u32
        }
    }

    #[inline(always)]
    fn extract(self, value: u64, selector: u64) -> u64 {
        // SAFETY: the CPU has BMI2.
        unsafe { _pext_u64(value, selector) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::Portable;
    use super::*;
    use dokulab_engine::Rng;

    fn results(kernel: impl Kernel, seed: u64) -> ([u8; 8], [u32; 2], u64) {
        let mut rng = Rng::new(seed);
        let words = rng.below(40);
        let mut word = || (0..seed % 9).fold(u64::MAX, |bits, _| bits & rng.next_u64());
        let masks: Vec<MaskWords> =
            (0..words).map(|_| MaskWords([(); LANES].map(|()| word()))).collect();
        let live: Vec<u64> = (0..words).map(|_| word()).collect();
        let [value, selector] = [word(), word()];
        let factors = [(); LANES].map(|()| rng.fraction() as f32);
        kernel.run(|| {
            let sizes = kernel.sizes(&masks, &live);
            let best = kernel.better(kernel.no_scores(), sizes, &factors, 64);
            let below = [1, 2, 3, 10, 40, 160, 640, 2560].map(|bound| kernel.below(sizes, bound));
            let fewest = kernel.fewer(kernel.no_scores(), sizes, seed as u8, 8);
            (
                below,
                [best, fewest].map(|scores| kernel.lowest(scores)),
                kernel.extract(value, selector),
            )
        })
    }

    fn check(kernel: Option<impl Kernel>, name: &str) {
        let Some(kernel) = kernel else { return dokulab_testing::lacks_instructions(name) };
        (0..2000).for_each(|seed| {
            assert_eq!(results(kernel, seed), results(Portable, seed), "seed {seed}")
        });
    }

    #[test]
    fn each_kernel_equals_its_portable_twin() {
        check(Avx2::detect(), "AVX2");
        check(Avx512::detect(), "AVX-512 with a population count");
    }
}
