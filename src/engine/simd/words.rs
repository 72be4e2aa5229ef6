//! Sixteen 32-bit lanes. The provided methods, with [`Plain`], are the portable twin.

use std::ops::{Add, BitAnd, BitOr, BitXor};

pub const LANES: usize = 16;

/// Only a [`Simd`](super::Simd) token makes the first of these, so each value proves that the
/// processor has its instructions. Addition wraps.
pub trait Words:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self>
{
    fn lanes(self) -> [u32; LANES];

    /// Another value of this kind.
    fn with_lanes(self, lanes: [u32; LANES]) -> Self;

    /// The compiler vectorises this if `change` is a single operation.
    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.combine(
            self,
            #[inline(always)]
            |word, _| change(word),
        )
    }

    #[inline(always)]
    fn combine(self, other: Self, change: impl Fn(u32, u32) -> u32) -> Self {
        let (mut lanes, others) = (self.lanes(), other.lanes());
        for i in 0..LANES {
            lanes[i] = change(lanes[i], others[i]);
        }
        self.with_lanes(lanes)
    }

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        self & (bits ^ self.with_lanes([!0; LANES]))
    }

    /// `yes` where `self` is all ones, and `no` where it is zero.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self & yes | no.without(self)
    }

    /// The position of each lane's highest bit, or 63 if it has none.
    #[inline(always)]
    fn highest(self) -> Self {
        self.map(u32::leading_zeros) ^ self.with_lanes([31; LANES])
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.combine(other, u32::min)
    }

    /// All ones in each lane that is zero.
    #[inline(always)]
    fn zeros(self) -> Self {
        self.map(
            #[inline(always)]
            |word| u32::from(word == 0).wrapping_neg(),
        )
    }

    /// Shifts left. By 32 or more, that gives zero.
    #[inline(always)]
    fn shifted(self, by: Self) -> Self {
        self.combine(by, u32::unbounded_shl)
    }

    /// The 32 bits from bit `start`, which is below 32, of the 64 in `self` and `high`.
    #[inline(always)]
    fn window(self, high: Self, start: Self) -> Self {
        let above = high.combine(
            start,
            #[inline(always)]
            |high, start| high << 1 << (31 - start % 32),
        );
        self.combine(start, u32::wrapping_shr) | above
    }

    /// The entry of `table` at each lane's index, which is below 32.
    #[inline(always)]
    fn pick(self, table: &[u32; 32]) -> Self {
        self.map(
            #[inline(always)]
            |index| table[index as usize % 32],
        )
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn nonzero_lanes(self) -> u16 {
        let (lanes, mut bits) = (self.lanes(), 0);
        for i in 0..LANES {
            bits |= u16::from(lanes[i] != 0) << i;
        }
        bits
    }

    /// Copies the lanes in `kept` to the front of `out`, and overwrites the rest at will.
    #[inline(always)]
    fn pack(self, kept: u16, out: &mut [u32; LANES]) {
        let (lanes, mut at) = (self.lanes(), 0);
        for i in 0..LANES {
            out[at % LANES] = lanes[i];
            at += usize::from(kept >> i & 1);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Plain(pub [u32; LANES]);

impl Words for Plain {
    #[inline(always)]
    fn lanes(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn with_lanes(self, lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }
}

/// Implements the operators of [`Words`] by a method that applies a function to two values.
macro_rules! operators {
    ($type:ty, $apply:ident: $and:expr, $or:expr, $xor:expr, $add:expr) => {
        operators!(@one $type, $apply, BitAnd, bitand, $and);
        operators!(@one $type, $apply, BitOr, bitor, $or);
        operators!(@one $type, $apply, BitXor, bitxor, $xor);
        operators!(@one $type, $apply, Add, add, $add);
    };
    (@one $type:ty, $apply:ident, $trait:ident, $method:ident, $function:expr) => {
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$apply(other, $function)
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

operators!(Plain, combine: u32::bitand, u32::bitor, u32::bitxor, u32::wrapping_add);
