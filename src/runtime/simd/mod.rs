//! Vector instructions, chosen at run time, so that one binary is fast on any processor.
//!
//! Hot code is plain Rust over arrays, which the compiler vectorises. It is generic in a [`Simd`]
//! *token*: a value of no size that can be made only if the processor has a certain instruction
//! set. The code is compiled once for each set, by inlining it into that token's [`Simd::run`], and
//! [`Vectorised::dispatch`] picks the token. The few operations that the compiler does not find by
//! itself, and those of a [`Plane`], are written with intrinsics. [`Portable`] is the plain twin
//! that tests compare them with.
//!
//! Such code loops by index. Iterator adapters like `zip` are not always inlined into a function
//! with other target features, and a single call that is left in a loop keeps the whole loop from
//! being vectorised.

/// Calls `runner.run` with a closure that is marked `#[inline(always)]`. Only inlined code is
/// compiled for the instruction set, so a closure without that attribute could quietly lose its
/// vector instructions.
macro_rules! vectorised {
    ($runner:expr, $($closure:tt)*) => {
        $runner.run(#[inline(always)] $($closure)*)
    };
}
pub(crate) use vectorised;

/// Gives a token its only constructor, `detect`, which checks that the processor has the listed
/// features, and the function `enabled`, which is compiled with them.
#[cfg(target_arch = "x86_64")]
macro_rules! token {
    ($name:ty: $($feature:tt),*) => {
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

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod plane;

use std::env;
use std::ops::{BitAnd, Not};
use std::sync::LazyLock;

pub use plane::{PLANE_BITS, PLANE_WORDS, Plane, transpose};

/// A token whose existence proves that the processor has an instruction set.
pub trait Simd: Copy + Send + Sync {
    type Plane: Plane;

    fn plane(self, words: [u64; PLANE_WORDS]) -> Self::Plane;

    /// Calls `work`, compiled for this instruction set as far as it is inlined.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Copies the masks that pass `sieve` to the front of `out`, and returns their number. This is
    /// stream compaction. `out` must be at least [`SIFT_SLACK`] longer than `masks`, and the rest
    /// of it may be overwritten.
    #[inline(always)]
    fn sift(self, masks: &[u64], sieve: Sieve, out: &mut [u64]) -> usize {
        let mut kept = 0;
        for &mask in masks {
            out[kept] = mask | sieve.add;
            kept += usize::from(mask & sieve.test == sieve.want);
        }
        kept
    }

    /// Returns two masks with a bit for each lane: the lanes that are zero, and those with at most
    /// one bit set. There must be at most 128 lanes, and they must fill a whole number of 64-byte
    /// vectors.
    #[inline(always)]
    fn sparse_lanes<T: Lane, const N: usize>(self, lanes: &[T; N]) -> (u128, u128) {
        let mut masks = [[0_u8; 16]; 2];
        for (i, chunk) in lanes.chunks_exact(8).enumerate() {
            // Each lane's test gives a byte of 0 or 1. The multiplication gathers those bits in the
            // top byte.
            let gather = |test: fn(T) -> bool| {
                let bytes: [u8; 8] = std::array::from_fn(|lane| u8::from(test(chunk[lane])));
                (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            };
            masks[0][i] = gather(|lane| lane == T::default());
            masks[1][i] = gather(|lane| lane.without_lowest() == T::default());
        }
        (u128::from_le_bytes(masks[0]), u128::from_le_bytes(masks[1]))
    }
}

/// An optimisation barrier for a loop whose body already works on vectors. It keeps the compiler
/// from vectorising across the iterations instead, which would turn each load into a gather.
#[inline(always)]
pub fn keep_in_order() {
    std::hint::black_box(());
}

/// A filter for [`Simd::sift`]. A mask passes if `mask & test == want`, and comes out as
/// `mask | add`.
#[derive(Clone, Copy)]
pub struct Sieve {
    pub test: u64,
    pub want: u64,
    pub add: u64,
}

/// The spare words that [`Simd::sift`] needs at the end of its output, as it may store a whole
/// vector there.
pub const SIFT_SLACK: usize = 8;

/// An unsigned integer that serves as one lane of a vector.
pub trait Lane:
    Copy + Default + Eq + Send + Sync + BitAnd<Output = Self> + Not<Output = Self> + Into<u64>
{
    /// Truncates `bits` to the width of a lane.
    fn of(bits: u64) -> Self;
    fn count(self) -> u16;
    fn without_lowest(self) -> Self;
}

macro_rules! lanes {
    ($($type:ty),*) => {$(
        impl Lane for $type {
            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn count(self) -> u16 {
                self.count_ones() as u16
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

lanes!(u16, u32, u64);

/// The token that needs no special instructions, and so works on any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Plane = plane::Plain;

    #[inline(always)]
    fn plane(self, words: [u64; PLANE_WORDS]) -> plane::Plain {
        plane::Plain::new(words)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The widest vectors that may be used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Width {
    Portable,
    Avx2,
    Avx512,
}

/// The widest vectors that the environment variable `QUEENSAT_SIMD` allows, or a message if its
/// value is invalid.
pub static ALLOWED: LazyLock<Result<Width, String>> = LazyLock::new(|| {
    let value = env::var_os("QUEENSAT_SIMD").unwrap_or_default();
    match value.to_string_lossy().trim().to_lowercase().as_str() {
        "portable" => Ok(Width::Portable),
        "avx2" => Ok(Width::Avx2),
        "avx512" | "" => Ok(Width::Avx512),
        _ => Err(format!("QUEENSAT_SIMD must be portable, avx2 or avx512, not {value:?}")),
    }
});

/// Work that can be done with any instruction set.
pub trait Vectorised {
    type Output;

    fn with(self, simd: impl Simd) -> Self::Output;

    /// Does the work with the best instruction set that the processor has and [`ALLOWED`] allows.
    fn dispatch(self) -> Self::Output
    where
        Self: Sized,
    {
        #[cfg(target_arch = "x86_64")]
        if let Ok(allowed) = *ALLOWED {
            if let Some(simd) = avx512::Avx512::detect().filter(|_| allowed == Width::Avx512) {
                return self.with(simd);
            }
            if let Some(simd) = avx2::Avx2::detect().filter(|_| allowed >= Width::Avx2) {
                return self.with(simd);
            }
        }
        self.with(Portable)
    }
}

/// The results of `work` with each instruction set that the processor has.
#[cfg(test)]
pub fn with_each<V: Vectorised + Copy>(work: V) -> Vec<V::Output> {
    #[cfg(target_arch = "x86_64")]
    let vectorised = [
        avx2::Avx2::detect().map(|simd| work.with(simd)),
        avx512::Avx512::detect().map(|simd| work.with(simd)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let vectorised = [None];
    vectorised.into_iter().flatten().chain([work.with(Portable)]).collect()
}
