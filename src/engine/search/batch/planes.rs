//! The working memory of one step of the batch search.
//!
//! A *plane* has one bit for each of the 512 nodes of a batch. All the planes lie in one array, and
//! a [`Slot`] names one of them. In order, they are:
//!
//! | Slot | The nodes whose bit is set |
//! |---|---|
//! | [`Slot::line`] | Those in which the line is open |
//! | [`Slot::chosen`] | Those that branch on the row or column |
//! | [`Slot::NONE`] | None |
//! | [`Slot::square`] | Those in which the square is free |

use std::ops::{Index, IndexMut};

use crate::runtime::simd::{PLANE_BITS, Plane};

/// The most lines in a subtree, as a node has one bit for each.
pub const LINES: usize = 128;
/// The most rows and columns, together, in a subtree.
pub const STRAIGHT_LINES: usize = 64;
/// The most free squares in a subtree.
pub const SQUARES: usize = 288;

const PLANES: usize = LINES + STRAIGHT_LINES + 2 + SQUARES;

/// The offset of a plane in [`Planes`], in bytes. The hot loops do little but follow lists of
/// slots, so a bounds check or a shift for each would slow them. The bounds are checked once, when
/// the slot is made.
#[derive(Clone, Copy)]
pub struct Slot(u16);

impl Slot {
    /// A plane that is always zero. It pads a line that has an odd number of squares.
    pub const NONE: Self = Self::new(LINES + STRAIGHT_LINES);
    /// A plane whose bits are always 1.
    pub const ALL: Self = Self::new(LINES + STRAIGHT_LINES + 1);

    #[inline(always)]
    const fn new(plane: usize) -> Self {
        assert!(plane < PLANES);
        Self((plane * PLANE_BITS / 8) as u16)
    }

    pub const fn line(line: usize) -> Self {
        Self::new(line)
    }

    /// The plane of the nodes that branch on `line`, which must be a row or a column.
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
        let mut planes = Self([none; PLANES]);
        planes[Slot::ALL] = none.not();
        planes
    }

    /// The planes of the lines, as two arrays of 64: one for the low word of a node, and one for
    /// the high word.
    #[inline(always)]
    pub fn lines(&mut self) -> &mut [[P; 64]] {
        self.0[..LINES].as_chunks_mut().0
    }
}

impl<P> Index<Slot> for Planes<P> {
    type Output = P;

    #[inline(always)]
    fn index(&self, Slot(at): Slot) -> &P {
        // SAFETY: only `Slot::new` makes an offset, and it checks that it is the start of one of
        // these planes.
        unsafe { &*self.0.as_ptr().byte_add(at.into()) }
    }
}

impl<P> IndexMut<Slot> for Planes<P> {
    #[inline(always)]
    fn index_mut(&mut self, Slot(at): Slot) -> &mut P {
        // SAFETY: only `Slot::new` makes an offset, and it checks that it is the start of one of
        // these planes.
        unsafe { &mut *self.0.as_mut_ptr().byte_add(at.into()) }
    }
}
