//! The check of a 9x9 solution, fast enough to keep up with the solvers. It only says yes or no.

#[inline]
#[allow(unsafe_code)]
pub fn is_solved(givens: &[u8; 81], cells: &[u8; 81]) -> bool {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("ssse3") {
        // SAFETY: the CPU has SSSE3.
        return unsafe { ssse3::is_solved(givens, cells) };
    }
    portable(givens, cells)
}

fn portable(givens: &[u8; 81], cells: &[u8; 81]) -> bool {
    let changed = givens
        .iter()
        .zip(cells)
        .fold(false, |any, (&given, &digit)| any | (given != 0) & (given != digit));
    let mut common = u16::MAX;
    let mut columns = [0u16; 9];
    for band in cells.chunks_exact(27) {
        let mut boxes = [0u16; 3];
        for row in band.chunks_exact(9) {
            let mut in_row = 0;
            for (column, &digit) in row.iter().enumerate() {
                let bit = 1 << (digit & 15);
                in_row |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            common &= in_row;
        }
        common &= boxes[0] & boxes[1] & boxes[2];
    }
    !changed && columns.iter().fold(common, |common, column| common & column) == 0b11_1111_1110
}

#[cfg(target_arch = "x86_64")]
mod ssse3 {
    use std::arch::x86_64::*;

    /// Digits 1 to 8 become one bit each. If each bit is in a house an odd number of times, those
    /// digits take eight cells, and the ninth cell can only be a 9 or empty.
    #[target_feature(enable = "ssse3")]
    pub fn is_solved(givens: &[u8; 81], cells: &[u8; 81]) -> bool {
        let (zero, ones) = (_mm_setzero_si128(), _mm_set1_epi8(-1));
        let bit_of_digit = _mm_setr_epi8(0, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
        let (mut kept, mut rows, mut columns, mut boxes) = (ones, ones, zero, ones);
        for band in 0..3 {
            let mut in_band = zero;
            for row in band * 3..band * 3 + 3 {
                let (given, digits) = (load_row(givens, row), load_row(cells, row));
                let agrees =
                    _mm_or_si128(_mm_cmpeq_epi8(given, zero), _mm_cmpeq_epi8(given, digits));
                kept = _mm_and_si128(kept, _mm_andnot_si128(_mm_cmpeq_epi8(digits, zero), agrees));
                let bits = _mm_shuffle_epi8(bit_of_digit, digits);
                rows = _mm_and_si128(rows, fold_three::<3, 6>(fold_three::<1, 2>(bits)));
                in_band = _mm_xor_si128(in_band, bits);
            }
            columns = _mm_xor_si128(columns, in_band);
            boxes = _mm_and_si128(boxes, fold_three::<1, 2>(in_band));
        }
        let all_set =
            |vector, bytes: i32| _mm_movemask_epi8(_mm_cmpeq_epi8(vector, ones)) & bytes == bytes;
        all_set(_mm_and_si128(kept, columns), 0o777) & all_set(boxes, 0o111) & all_set(rows, 1)
    }

    /// A row in the first nine bytes.
    #[inline]
    #[target_feature(enable = "ssse3")]
    fn load_row(cells: &[u8; 81], row: usize) -> __m128i {
        let load = |bytes: &[u8]| {
            let sixteen = u128::from_le_bytes(*bytes.first_chunk().expect("sixteen are left"));
            _mm_set_epi64x((sixteen >> 64) as i64, sixteen as i64)
        };
        if row < 8 { load(&cells[row * 9..]) } else { _mm_srli_si128::<7>(load(&cells[65..])) }
    }

    #[inline]
    #[target_feature(enable = "ssse3")]
    fn fold_three<const SECOND: i32, const THIRD: i32>(bytes: __m128i) -> __m128i {
        _mm_xor_si128(
            bytes,
            _mm_xor_si128(_mm_srli_si128::<SECOND>(bytes), _mm_srli_si128::<THIRD>(bytes)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, Shape, random_grid};

    #[test]
    fn the_vector_check_agrees_with_its_portable_twin() {
        let (mut rng, mut verdicts) = (Rng::new(3), [0; 2]);
        for _ in 0..200 {
            let grid = *random_grid(Shape::CLASSIC, &mut rng).as_classic().unwrap();
            for _ in 0..200 {
                let mut givens = grid.map(|digit| if rng.below(8) == 0 { digit } else { 0 });
                let (mut cells, cell, digit) = (grid, rng.below(81), rng.below(10) as u8);
                match rng.below(5) {
                    0 => cells[cell] = digit,
                    1 => givens[cell] = digit,
                    2 => cells.swap(cell, rng.below(81)),
                    3 => cells = grid.map(|old| if old == grid[cell] { digit } else { old }),
                    _ => cells.rotate_left(rng.below(9) * 9),
                }
                let verdict = portable(&givens, &cells);
                assert_eq!(is_solved(&givens, &cells), verdict);
                verdicts[usize::from(verdict)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
    }
}
