//! The planes that a batch of nodes is worked out on.

use std::ops::{Index, IndexMut};

use crate::runtime::simd::{PLANE_BITS, Plane};

/// The limits of a subtree.
pub const LINES: usize = 128;
pub const STRAIGHT_LINES: usize = 64;
pub const SQUARES: usize = 288;

const PLANES: usize = LINES + STRAIGHT_LINES + 1 + SQUARES;

/// Where a plane is among the planes, in bytes. The hot loops do little but follow lists of these, so a
/// bounds check or a shift for each would show.
#[derive(Clone, Copy)]
pub struct Slot(u16);

impl Slot {
    pub const NONE: Self = Self::new(LINES + STRAIGHT_LINES);

    #[inline(always)]
    const fn new(plane: usize) -> Self {
        assert!(plane < PLANES);
        Self((plane * PLANE_BITS / 8) as u16)
    }

    pub const fn line(line: usize) -> Self {
        Self::new(line)
    }

    /// The nodes that branch on a row or column.
    #[inline(always)]
    pub const fn chosen(line: usize) -> Self {
        Self::new(LINES + line)
    }

    pub const fn square(square: usize) -> Self {
        Self::new(PLANES - SQUARES + square)
    }
}

#[derive(Clone)]
pub struct Planes<P>([P; PLANES]);

impl<P: Plane> Planes<P> {
    pub fn new(none: P) -> Self {
        const { assert!(size_of::<P>() == PLANE_BITS / 8) };
        Self([none; PLANES])
    }

    /// The planes of the lines, for the low and the high word of a node.
    #[inline(always)]
    pub fn lines(&mut self) -> &mut [[P; 64]] {
        self.0[..LINES].as_chunks_mut().0
    }
}

impl<P> Index<Slot> for Planes<P> {
    type Output = P;

    #[inline(always)]
    fn index(&self, Slot(at): Slot) -> &P {
        // SAFETY: `Slot::new` makes nothing but the offsets of these planes.
        unsafe { &*self.0.as_ptr().byte_add(at.into()) }
    }
}

impl<P> IndexMut<Slot> for Planes<P> {
    #[inline(always)]
    fn index_mut(&mut self, Slot(at): Slot) -> &mut P {
        // SAFETY: `Slot::new` makes nothing but the offsets of these planes.
        unsafe { &mut *self.0.as_mut_ptr().byte_add(at.into()) }
    }
}
