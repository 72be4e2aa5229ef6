//! AVX-512, as in Ice Lake, Zen 4 and later.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::words::operators;
use super::{LANES, Lane, SIFT_SLACK, Sieve, Simd, Words};

token!(Avx512: "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl", "avx512bitalg",
    "avx512vbmi2", "avx512vpopcntdq", "gfni", "bmi1", "bmi2", "fma", "lzcnt", "popcnt");

impl Simd for Avx512 {
    type Words = Vector;

    #[inline(always)]
    fn words(self, lanes: [u32; LANES]) -> Vector {
        Vector::new(lanes)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists, so `detect` found every feature.
        unsafe { Self::enabled(work) }
    }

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

#[derive(Clone, Copy)]
pub struct Vector(__m512i);

impl Vector {
    #[inline(always)]
    fn new(lanes: [u32; LANES]) -> Self {
        // SAFETY: both are 64 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u32; LANES], __m512i>(lanes) })
    }

    /// `intrinsic` must need nothing but the token's features.
    #[inline(always)]
    fn apply(self, other: Self, intrinsic: unsafe fn(__m512i, __m512i) -> __m512i) -> Self {
        // SAFETY: `self` proves those features.
        Self(unsafe { intrinsic(self.0, other.0) })
    }
}

operators!(Vector, apply: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_add_epi32);

impl Words for Vector {
    #[inline(always)]
    fn lanes(self) -> [u32; LANES] {
        // SAFETY: both are 64 bytes, and any bits are valid in either.
        unsafe { transmute::<__m512i, [u32; LANES]>(self.0) }
    }

    #[inline(always)]
    fn with_lanes(self, lanes: [u32; LANES]) -> Self {
        Self::new(lanes)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.apply(other, _mm512_min_epu32)
    }

    #[inline(always)]
    fn zeros(self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_movm_epi32(_mm512_testn_epi32_mask(self.0, self.0)) })
    }

    #[inline(always)]
    fn shifted(self, by: Self) -> Self {
        self.apply(by, _mm512_sllv_epi32)
    }

    #[inline(always)]
    fn window(self, high: Self, start: Self) -> Self {
        // SAFETY: `self` proves AVX-512 with VBMI2.
        Self(unsafe { _mm512_shrdv_epi32(self.0, high.0, start.0) })
    }

    #[inline(always)]
    fn pick(self, table: &[u32; 32]) -> Self {
        // SAFETY: `self` proves AVX-512, and the table is two vectors long.
        Self(unsafe {
            _mm512_permutex2var_epi32(
                _mm512_loadu_si512(table.as_ptr().cast()),
                self.0,
                _mm512_loadu_si512(table[LANES..].as_ptr().cast()),
            )
        })
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u16 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn pack(self, kept: u16, out: &mut [u32; LANES]) {
        // SAFETY: `self` proves AVX-512.
        *out = Self(unsafe { _mm512_mask_compress_epi32(self.0, kept, self.0) }).lanes();
    }
}
