//! AVX-512, limited to the subsets that Skylake servers and all later processors with AVX-512 have.
//! A plane is one vector.

use std::arch::x86_64::*;

use super::plane::plane;
use super::{Lane, PLANE_WORDS, Plane, SIFT_SLACK, Sieve, Simd};

#[derive(Clone, Copy)]
pub struct Avx512(());

token!(Avx512: "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl", "bmi1", "bmi2", "fma",
    "lzcnt", "popcnt");

impl Simd for Avx512 {
    type Plane = Vector;

    #[inline(always)]
    fn plane(self, words: [u64; PLANE_WORDS]) -> Vector {
        Vector::new(words)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists, so `detect` found every feature.
        unsafe { Self::enabled(work) }
    }

    #[inline(always)]
    fn sift(self, masks: &[u64], sieve: Sieve, out: &mut [u64]) -> usize {
        assert!(out.len() >= masks.len() + SIFT_SLACK);
        let mut at = 0;
        let mut kept = 0;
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
                let packed = _mm512_mask_compress_epi64(v, passes, _mm512_or_si512(v, add));
                _mm512_storeu_si512(out.as_mut_ptr().add(kept).cast(), packed);
                at += 8;
                kept += passes.count_ones() as usize;
            }
        }
        kept
    }

    #[inline(always)]
    fn sparse_lanes<T: Lane, const N: usize>(self, lanes: &[T; N]) -> (u128, u128) {
        let mut empty = 0;
        let mut single = 0;
        let width = 64 / size_of::<T>();
        for i in 0..N / width {
            let chunk = &lanes[i * width..][..width];
            // SAFETY: `self` proves AVX-512, and `chunk` is 64 bytes long.
            let (none, one): (u32, u32) = unsafe {
                let v = _mm512_loadu_si512(chunk.as_ptr().cast());
                let minus_one = _mm512_set1_epi8(-1);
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
    /// `intrinsic` must need nothing but AVX-512F.
    #[inline(always)]
    fn apply(self, other: Self, intrinsic: unsafe fn(__m512i, __m512i) -> __m512i) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { intrinsic(self.0, other.0) })
    }
}

plane!(Vector: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_sllv_epi64, _mm512_srlv_epi64);
