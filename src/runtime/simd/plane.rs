//! Bit slicing, which lets one instruction work on 512 items at once.
//!
//! Ordinarily a word holds all the bits of one item. A *plane* holds the same bit of 512 items
//! instead. A bitwise operation on planes is then one logic gate, applied to every item, and a
//! circuit of such gates can count and compare with no branch. [`transpose`] converts between the
//! two forms.
//!
//! For example, the three items `01`, `11` and `10` have the plane `011` for their left bit and
//! `110` for their right bit. The AND of those planes, `010`, says that only the second item has
//! both.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use super::keep_in_order;

pub const PLANE_WORDS: usize = 8;
pub const PLANE_BITS: usize = 64 * PLANE_WORDS;

/// One bit for each of 512 items. Item `i` is bit `i / 8` of word `i % 8`, which is where
/// [`transpose`] puts it.
///
/// A plane is made either by a [`Simd`](super::Simd) token or from another plane, so its existence
/// proves that the processor has its instructions. That is why constructors such as [`Self::splat`]
/// take a `self`.
pub trait Plane:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn words(&self) -> &[u64; PLANE_WORDS];

    /// A plane of the same type that holds `words`. The bits of `self` are ignored.
    fn with_words(self, words: [u64; PLANE_WORDS]) -> Self;

    /// Shifts each word left, by less than 64.
    fn up(self, by: u32) -> Self;

    /// Shifts each word right, by less than 64.
    fn down(self, by: u32) -> Self;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        self.with_words([word; PLANE_WORDS])
    }

    /// A plane in which just the first `count` items are set. `count` must be at most
    /// [`PLANE_BITS`].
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

    /// Takes the bits of `yes` where `self` is set, and those of `no` elsewhere.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self & (yes ^ no) ^ no
    }

    /// A full adder for each item. It adds the bits `self`, `a` and `b`, leaves the low digit of
    /// the sum in `self`, and returns the carry.
    #[inline(always)]
    fn add(&mut self, a: Self, b: Self) -> Self {
        let differ = *self ^ a;
        *self = differ ^ b;
        differ.choose(b, a)
    }
}

/// Makes a [`Plane`] of a type, from its functions for AND, OR, XOR and the two shifts of each
/// word. The type must hold just 64 bytes of integers, and have a method `apply` that calls such a
/// function on two values.
macro_rules! plane {
    ($type:ty: $and:expr, $or:expr, $xor:expr, $up:expr, $down:expr) => {
        plane!(@one $type, BitAnd, bitand, $and);
        plane!(@one $type, BitOr, bitor, $or);
        plane!(@one $type, BitXor, bitxor, $xor);

        impl $type {
            #[inline(always)]
            pub(super) fn new(words: [u64; PLANE_WORDS]) -> Self {
                // SAFETY: both are 64 bytes, and any bits are valid in either.
                unsafe { std::mem::transmute::<[u64; PLANE_WORDS], Self>(words) }
            }
        }

        impl Plane for $type {
            #[inline(always)]
            fn words(&self) -> &[u64; PLANE_WORDS] {
                // SAFETY: as above, and the plane is at least as aligned as its words.
                unsafe { &*(&raw const self.0).cast() }
            }

            #[inline(always)]
            fn with_words(self, words: [u64; PLANE_WORDS]) -> Self {
                Self::new(words)
            }

            #[inline(always)]
            fn up(self, by: u32) -> Self {
                self.apply(self.splat(by.into()), $up)
            }

            #[inline(always)]
            fn down(self, by: u32) -> Self {
                self.apply(self.splat(by.into()), $down)
            }
        }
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
pub(super) use plane;

/// A plane of ordinary words, for any processor.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Plain([u64; PLANE_WORDS]);

impl Plain {
    #[inline(always)]
    fn apply(mut self, other: Self, change: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..PLANE_WORDS {
            self.0[word] = change(self.0[word], other.0[word]);
        }
        self
    }
}

plane!(Plain: u64::bitand, u64::bitor, u64::bitxor, u64::shl, u64::shr);

/// Bit-slices 512 words. `source(i)` must give the eight words from `8 * i` on, and `planes[b]`
/// receives bit `b` of every word. The operation is its own inverse, so it also turns 64 planes
/// back into 512 words.
///
/// It transposes eight 64 by 64 bit matrices at once, one in each word of a plane. Each is
/// transposed by swapping its two off-diagonal *corners* of side 32, then the corners of side 16
/// within each quarter, and so on down to 1.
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

/// Does three rounds of the transpose: those for corners of side `4 * SIZE`, `2 * SIZE` and `SIZE`.
/// It takes eight planes at a time through all three, so that they can stay in registers.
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

/// Does one round of the transpose. Each pair of planes that are `APART` in `eight` swaps corners
/// of side `size`.
#[inline(always)]
fn swap_among<P: Plane, const APART: usize>(eight: &mut [P; 8], size: u32) {
    // `low` has the lower half of each run of `2 * size` bits. For a size of 4, that is
    // 0x0f0f...0f.
    let low = eight[0].splat(u64::MAX / ((1 << size) + 1));
    for pair in 0..4 {
        let i = pair / APART * 2 * APART + pair % APART;
        let upper = eight[i];
        let lower = eight[i + APART];
        eight[i] = low.choose(upper, lower.up(size));
        eight[i + APART] = low.choose(upper.down(size), lower);
    }
}
