//! AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::{Lane, SIFT_SLACK, Sieve, Simd};

/// Defines a token that only `detect` can make, and the function that is compiled for it.
macro_rules! token {
    ($name:ident: $($feature:tt),*) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }

            $(#[target_feature(enable = $feature)])*
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

token!(Avx2: "avx2", "bmi1", "bmi2", "fma", "lzcnt", "popcnt");
token!(Avx512: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512bitalg", "avx512vpopcntdq",
    "bmi1", "bmi2", "fma", "lzcnt", "popcnt");

/// For each set of four 64-bit lanes, the 32-bit lanes that move it to the front.
const PACK_FOUR: [[u32; 8]; 16] = {
    let mut orders = [[0; 8]; 16];
    let mut step = 0;
    while step < 16 * 4 {
        let (set, lane) = (step / 4, step % 4);
        if set >> lane & 1 == 1 {
            let slot = (set & ((1 << lane) - 1_usize)).count_ones() as usize;
            (orders[set][2 * slot], orders[set][2 * slot + 1]) =
                (2 * lane as u32, 2 * lane as u32 + 1);
        }
        step += 1;
    }
    orders
};

impl Simd for Avx2 {
    #[inline(always)]
    fn sift(self, masks: &[u64], sieve: Sieve, out: &mut [u64]) -> usize {
        assert!(out.len() >= masks.len() + SIFT_SLACK);
        let (mut at, mut kept) = (0, 0);
        // SAFETY: `self` proves AVX2. The load touches only the lanes below `masks.len()`. As `kept`
        // is at most `at`, the store ends within the slack.
        unsafe {
            let [test, want, add] = [
                _mm256_set1_epi64x(sieve.test as i64),
                _mm256_set1_epi64x(sieve.want as i64),
                _mm256_set1_epi64x(sieve.add as i64),
            ];
            while at < masks.len() {
                let inside = _mm256_cmpgt_epi64(
                    _mm256_set1_epi64x((masks.len() - at) as i64),
                    _mm256_setr_epi64x(0, 1, 2, 3),
                );
                let v = _mm256_maskload_epi64(masks.as_ptr().add(at).cast(), inside);
                let passes =
                    _mm256_and_si256(inside, _mm256_cmpeq_epi64(_mm256_and_si256(v, test), want));
                let set = _mm256_movemask_pd(_mm256_castsi256_pd(passes)) as usize;
                let order = _mm256_loadu_si256(PACK_FOUR[set % 16].as_ptr().cast());
                _mm256_storeu_si256(
                    out.as_mut_ptr().add(kept).cast(),
                    _mm256_permutevar8x32_epi32(_mm256_or_si256(v, add), order),
                );
                (at, kept) = (at + 4, kept + set.count_ones() as usize);
            }
        }
        kept
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists, so `detect` found every feature.
        unsafe { Self::enabled(work) }
    }

    #[inline(always)]
    fn sparse_lanes<T: Lane, const N: usize>(self, lanes: &[T; N]) -> (u128, u128) {
        let (mut empty, mut single) = (0, 0);
        let width = 64 / size_of::<T>();
        for i in 0..N / width {
            let chunk = &lanes[i * width..][..width];
            // SAFETY: `self` proves AVX2, and the two loads cover the 64 bytes of `chunk`.
            let (none, one) = unsafe {
                let (low, high) = (
                    _mm256_loadu_si256(chunk.as_ptr().cast()),
                    _mm256_loadu_si256(chunk.as_ptr().cast::<__m256i>().add(1)),
                );
                (
                    self.zero_lanes::<T>(low, high),
                    self.zero_lanes::<T>(
                        self.without_lowest::<T>(low),
                        self.without_lowest::<T>(high),
                    ),
                )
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

    /// A bit for each lane of two vectors that is zero.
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
                    // Packing interleaves the 128-bit halves of its inputs.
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

impl Simd for Avx512 {
    #[inline(always)]
    fn sift(self, masks: &[u64], sieve: Sieve, out: &mut [u64]) -> usize {
        assert!(out.len() >= masks.len() + SIFT_SLACK);
        let (mut at, mut kept) = (0, 0);
        // SAFETY: `self` proves AVX-512. The load touches only the lanes below `masks.len()`. As
        // `kept` is at most `at`, the store ends within the slack.
        unsafe {
            let [test, want, add] = [
                _mm512_set1_epi64(sieve.test as i64),
                _mm512_set1_epi64(sieve.want as i64),
                _mm512_set1_epi64(sieve.add as i64),
            ];
            while at < masks.len() {
                let inside = _bzhi_u32(0xff, (masks.len() - at).min(8) as u32) as u8;
                let v = _mm512_maskz_loadu_epi64(inside, masks.as_ptr().add(at).cast());
                let passes = _mm512_mask_cmpeq_epi64_mask(inside, _mm512_and_si512(v, test), want);
                _mm512_storeu_si512(
                    out.as_mut_ptr().add(kept).cast(),
                    _mm512_mask_compress_epi64(v, passes, _mm512_or_si512(v, add)),
                );
                (at, kept) = (at + 8, kept + passes.count_ones() as usize);
            }
        }
        kept
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists, so `detect` found every feature.
        unsafe { Self::enabled(work) }
    }

    #[inline(always)]
    fn sparse_lanes<T: Lane, const N: usize>(self, lanes: &[T; N]) -> (u128, u128) {
        let (mut empty, mut single) = (0, 0);
        let width = 64 / size_of::<T>();
        for i in 0..N / width {
            let chunk = &lanes[i * width..][..width];
            // SAFETY: `self` proves AVX-512, and `chunk` is 64 bytes long.
            let (none, one): (u32, u32) = unsafe {
                let (v, minus_one) =
                    (_mm512_loadu_si512(chunk.as_ptr().cast()), _mm512_set1_epi8(-1));
                match size_of::<T>() {
                    2 => (
                        _mm512_testn_epi16_mask(v, v),
                        _mm512_testn_epi16_mask(v, _mm512_add_epi16(v, minus_one)),
                    ),
                    4 => (
                        _mm512_testn_epi32_mask(v, v).into(),
                        _mm512_testn_epi32_mask(v, _mm512_add_epi32(v, minus_one)).into(),
                    ),
                    _ => (
                        _mm512_testn_epi64_mask(v, v).into(),
                        _mm512_testn_epi64_mask(v, _mm512_add_epi64(v, minus_one)).into(),
                    ),
                }
            };
            empty |= u128::from(none) << (i * width);
            single |= u128::from(one) << (i * width);
        }
        (empty, single)
    }
}
