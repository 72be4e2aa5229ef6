//! AVX2, whose vectors have 256 bits. A plane is a pair of them.

use std::arch::x86_64::*;

use super::plane::plane;
use super::{Lane, PLANE_WORDS, Plane, Portable, Sieve, Simd};

#[derive(Clone, Copy)]
pub struct Avx2(());

token!(Avx2: "avx2", "bmi1", "bmi2", "fma", "lzcnt", "popcnt");

/// For each set of four 64-bit lanes, the order of their 32-bit halves that moves the set to the
/// front.
static PACKINGS: [[u32; 8]; 16] = {
    let mut orders = [[0; 8]; 16];
    let mut set = 0;
    while set < 16 {
        let mut half = 0;
        let mut filled = 0;
        while half < 8 {
            if set >> (half / 2) & 1 == 1 {
                orders[set][filled] = half;
                filled += 1;
            }
            half += 1;
        }
        set += 1;
    }
    orders
};

impl Simd for Avx2 {
    type Plane = Pair;

    #[inline(always)]
    fn plane(self, words: [u64; PLANE_WORDS]) -> Pair {
        Pair::new(words)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists, so `detect` found every feature.
        unsafe { Self::enabled(work) }
    }

    #[inline(always)]
    fn sift(self, masks: &[u64], sieve: Sieve, out: &mut [u64]) -> usize {
        let (fours, rest) = masks.as_chunks::<4>();
        assert!(out.len() >= masks.len());
        let mut kept = 0;
        // SAFETY: `self` proves AVX2. Each load covers one array. No more masks are kept than came
        // before `four`, so the store ends where `four` does or earlier, which is within `out`.
        unsafe {
            let test = _mm256_set1_epi64x(sieve.test as i64);
            let want = _mm256_set1_epi64x(sieve.want as i64);
            let add = _mm256_set1_epi64x(sieve.add as i64);
            for four in fours {
                let four = _mm256_loadu_si256(four.as_ptr().cast());
                let passes = _mm256_cmpeq_epi64(_mm256_and_si256(four, test), want);
                let set = _mm256_movemask_pd(_mm256_castsi256_pd(passes)) as usize;
                let order = _mm256_loadu_si256(PACKINGS[set % 16].as_ptr().cast());
                let packed = _mm256_permutevar8x32_epi32(_mm256_or_si256(four, add), order);
                _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), packed);
                kept += set.count_ones() as usize;
            }
        }
        kept + Portable.sift(rest, sieve, &mut out[kept..])
    }

    #[inline(always)]
    fn sparse_lanes<T: Lane, const N: usize>(self, lanes: &[T; N]) -> (u128, u128) {
        let mut empty = 0;
        let mut single = 0;
        let width = 64 / size_of::<T>();
        for i in 0..N / width {
            let chunk = &lanes[i * width..][..width];
            // SAFETY: `self` proves AVX2, and the two loads cover the 64 bytes of `chunk`.
            let (none, one) = unsafe {
                let low = _mm256_loadu_si256(chunk.as_ptr().cast());
                let high = _mm256_loadu_si256(chunk.as_ptr().cast::<__m256i>().add(1));
                let rest = (self.without_lowest::<T>(low), self.without_lowest::<T>(high));
                (self.zero_lanes::<T>(low, high), self.zero_lanes::<T>(rest.0, rest.1))
            };
            empty |= u128::from(none) << (i * width);
            single |= u128::from(one) << (i * width);
        }
        (empty, single)
    }
}

impl Avx2 {
    #[inline(always)]
    fn without_lowest<T>(self, lanes: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let minus_one = _mm256_set1_epi8(-1);
            let less = match size_of::<T>() {
                2 => _mm256_add_epi16(lanes, minus_one),
                4 => _mm256_add_epi32(lanes, minus_one),
                _ => _mm256_add_epi64(lanes, minus_one),
            };
            _mm256_and_si256(lanes, less)
        }
    }

    /// A mask with a bit for each lane that is zero: first the lanes of `low`, and then those of
    /// `high`.
    #[inline(always)]
    fn zero_lanes<T>(self, low: __m256i, high: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mask = match size_of::<T>() {
                2 => {
                    let bytes = _mm256_packs_epi16(
                        _mm256_cmpeq_epi16(low, zero),
                        _mm256_cmpeq_epi16(high, zero),
                    );
                    // Packing interleaves the 128-bit halves of its inputs, so the permute restores
                    // the order.
                    _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes))
                }
                4 => {
                    _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(low, zero)))
                        | _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(high, zero)))
                            << 8
                }
                _ => {
                    _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(low, zero)))
                        | _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(high, zero)))
                            << 4
                }
            };
            mask as u32
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Pair([__m256i; 2]);

impl Pair {
    /// `intrinsic` must need nothing but AVX2.
    #[inline(always)]
    fn apply(self, other: Self, intrinsic: unsafe fn(__m256i, __m256i) -> __m256i) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { [intrinsic(self.0[0], other.0[0]), intrinsic(self.0[1], other.0[1])] })
    }
}

plane!(Pair: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_sllv_epi64, _mm256_srlv_epi64);
