//! Bit slicing: one yes or no for each of 512 things, so that one instruction serves them all.

use std::ops::{BitAnd, BitOr, BitXor};

use super::keep_in_order;

pub const PLANE_WORDS: usize = 8;
pub const PLANE_BITS: usize = 64 * PLANE_WORDS;

/// Thing `i` is bit `i / 8` of word `i % 8`, which is where [`transpose`] puts it. Only a
/// [`Simd`](super::Simd) token makes the first plane, so each proves that the processor has its
/// instructions.
pub trait Plane:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn words(&self) -> &[u64; PLANE_WORDS];

    /// Another plane of this kind.
    fn with_words(self, words: [u64; PLANE_WORDS]) -> Self;

    /// Shifts each word left, by less than 64.
    fn up(self, by: u32) -> Self;

    /// Shifts each word right, by less than 64.
    fn down(self, by: u32) -> Self;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        self.with_words([word; PLANE_WORDS])
    }

    /// A plane with yes for the first `count` things, which are at most [`PLANE_BITS`].
    #[inline(always)]
    fn first(self, count: usize) -> Self {
        let mut words = [0; PLANE_WORDS];
        for word in 0..PLANE_WORDS {
            words[word] = ((1_u128 << ((count + PLANE_WORDS - 1 - word) / PLANE_WORDS)) - 1) as u64;
        }
        self.with_words(words)
    }

    #[inline(always)]
    fn count(self) -> u64 {
        let mut count = 0;
        for word in 0..PLANE_WORDS {
            count += u64::from(self.words()[word].count_ones());
        }
        count
    }

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.splat(!0)
    }

    /// `yes` where `self` is set, and `no` elsewhere.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self & (yes ^ no) ^ no
    }

    /// Adds `a` and `b` to these binary digits, and gives the carry.
    #[inline(always)]
    fn add(&mut self, a: Self, b: Self) -> Self {
        let differ = *self ^ a;
        *self = differ ^ b;
        differ.choose(b, a)
    }
}

/// Implements the operators of [`Plane`] by the type's method `apply`, from three functions.
macro_rules! operators {
    ($type:ty: $and:expr, $or:expr, $xor:expr) => {
        operators!(@one $type, BitAnd, bitand, $and);
        operators!(@one $type, BitOr, bitor, $or);
        operators!(@one $type, BitXor, bitxor, $xor);
    };
    (@one $type:ty, $trait:ident, $method:ident, $function:expr) => {
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.apply(other, $function)
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

/// The portable twin.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Plain(pub [u64; PLANE_WORDS]);

impl Plain {
    #[inline(always)]
    fn apply(mut self, other: Self, change: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..PLANE_WORDS {
            self.0[word] = change(self.0[word], other.0[word]);
        }
        self
    }
}

operators!(Plain: u64::bitand, u64::bitor, u64::bitxor);

impl Plane for Plain {
    #[inline(always)]
    fn words(&self) -> &[u64; PLANE_WORDS] {
        &self.0
    }

    #[inline(always)]
    fn with_words(self, words: [u64; PLANE_WORDS]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        self.apply(self, |word, _| word << by)
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        self.apply(self, |word, _| word >> by)
    }
}

/// Turns 512 words, laid end to end in the 64 planes of `source`, into a plane for each of their bits, or back.
/// It transposes eight 64 by 64 matrices at once, by swapping ever smaller corners.
#[inline(always)]
pub fn transpose<P: Plane>(planes: &mut [P; 64], mut source: impl FnMut(usize) -> P) {
    swap_corners::<P, 8>(
        planes,
        #[inline(always)]
        |_, i| source(i),
    );
    swap_corners::<P, 1>(
        planes,
        #[inline(always)]
        |planes, i| planes[i],
    );
}

/// The corners of four times, twice and once `SIZE`, eight planes at a time.
#[inline(always)]
fn swap_corners<P: Plane, const SIZE: usize>(
    planes: &mut [P; 64],
    mut source: impl FnMut(&[P; 64], usize) -> P,
) {
    for group in 0..8 {
        let first = group * 8 / SIZE;
        let mut eight = [planes[first]; 8];
        for i in 0..8 {
            eight[i] = source(planes, first + i * SIZE);
        }
        swap_among::<P, 4>(&mut eight, 4 * SIZE as u32);
        swap_among::<P, 2>(&mut eight, 2 * SIZE as u32);
        swap_among::<P, 1>(&mut eight, SIZE as u32);
        for i in 0..8 {
            planes[first + i * SIZE] = eight[i];
        }
        keep_in_order();
    }
}

#[inline(always)]
fn swap_among<P: Plane, const APART: usize>(eight: &mut [P; 8], size: u32) {
    let low = eight[0].splat(u64::MAX / ((1 << size) + 1));
    for pair in 0..4 {
        let i = pair / APART * 2 * APART + pair % APART;
        let (upper, lower) = (eight[i], eight[i + APART]);
        eight[i] = low.choose(upper, lower.up(size));
        eight[i + APART] = low.choose(upper.down(size), lower);
    }
}
