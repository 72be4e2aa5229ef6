//! Lists the placements of a quadrant, and joins two quadrants into a half.
//!
//! A quadrant is small, so plain backtracking lists it. A northern and a southern placement make a
//! placement of the half if they take complementary sets of columns and share no diagonal. So each
//! list is grouped by its sets of columns, and the join compares only the groups that are
//! complements. For example, in a half of four columns, the northern placements on columns 0 and 2
//! meet only the southern ones on 1 and 3.

use super::layout::{Columns, Effect, HalfBoards, Layout, Side};
use crate::runtime::simd::{SIFT_SLACK, Sieve, Simd, vectorised};

/// A list of masks that keeps its memory when it is cleared. It has spare room past its end, so
/// that [`Simd::sift`] can store whole vectors there.
#[derive(Default)]
pub struct Masks {
    store: Vec<u64>,
    len: usize,
}

impl Masks {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u64] {
        &self.store[..self.len]
    }

    /// Appends those of `masks` that pass `sieve`.
    #[inline(always)]
    pub fn extend(&mut self, simd: impl Simd, masks: &[u64], sieve: Sieve) {
        let needed = self.len + masks.len() + SIFT_SLACK;
        if self.store.len() < needed {
            self.grow(needed);
        }
        self.len += simd.sift(masks, sieve, &mut self.store[self.len..]);
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        self.store.resize(needed + needed / 4, 0);
    }
}

/// Every way to put a queen in each of some rows of a quadrant, as masks of diagonals, grouped by
/// the columns that they take.
pub struct Quadrant {
    /// The sets of columns that some placement takes, as bit masks.
    sets: Vec<u16>,
    /// The placements that take the set of columns `s` are `masks[starts[s]..starts[s + 1]]`.
    starts: Vec<u32>,
    masks: Vec<u64>,
}

impl Quadrant {
    /// Lists the ways to put a queen in each of `rows`, within one half.
    ///
    /// `found` is scratch space. If each call grew a new list, the threads would queue for the
    /// allocator.
    pub fn list(
        layout: &Layout,
        half_boards: &HalfBoards,
        side: Side,
        rows: u32,
        found: &mut Vec<(u16, u64)>,
    ) -> Self {
        found.clear();
        if rows == 0 {
            found.push((0, 0));
        } else {
            place(layout.effects(side), rows, &half_boards.free[side as usize], (0, 0), found);
        }
        // A counting sort groups the placements by their sets of columns.
        let mut starts = vec![0_u32; (1 << layout.half()) + 1];
        found.iter().for_each(|&(set, _)| starts[usize::from(set)] += 1);
        let mut sets = Vec::with_capacity(found.len().min(starts.len()));
        let mut end = 0;
        for (set, slot) in starts.iter_mut().enumerate() {
            if *slot > 0 {
                sets.push(set as u16);
            }
            end += *slot;
            *slot = end;
        }
        let mut masks = vec![0; found.len()];
        for &(set, mask) in found.iter() {
            starts[usize::from(set)] -= 1;
            masks[starts[usize::from(set)] as usize] = mask;
        }
        Self { sets, starts, masks }
    }

    pub fn is_empty(&self) -> bool {
        self.masks.is_empty()
    }

    /// The placements that take exactly the columns in `set`.
    #[inline(always)]
    fn taking(&self, set: usize) -> &[u64] {
        &self.masks[self.starts[set] as usize..self.starts[set + 1] as usize]
    }

    /// Fills `half` with the placements that this quadrant and `other`, on the same side, make
    /// together.
    pub fn join(&self, simd: impl Simd, other: &Self, half: &mut Masks) {
        half.clear();
        vectorised!(simd, || {
            let all_columns = self.starts.len() - 2;
            for &set in &self.sets {
                let mut few = self.taking(set.into());
                let mut many = other.taking(all_columns ^ usize::from(set));
                // The inner loop is the vectorised one, so it gets the longer list.
                if few.len() > many.len() {
                    (few, many) = (many, few);
                }
                for &mask in few {
                    half.extend(simd, many, Sieve { test: mask, want: 0, add: mask });
                }
            }
        });
    }
}

/// Extends a placement by a queen in each of `rows`, in every way, and appends the results to
/// `found`. The placement is given as its set of columns and its mask of diagonals. `rows` must not
/// be empty.
fn place(
    effects: &[[Effect; 16]],
    rows: u32,
    free: &Columns,
    (set, mask): (u16, u64),
    found: &mut Vec<(u16, u64)>,
) {
    let row = rows.trailing_zeros() as usize % 32;
    let later = rows & (rows - 1);
    let mut choices = free[row];
    while choices != 0 {
        let col = choices.trailing_zeros() as usize % 16;
        choices &= choices - 1;
        let effect = &effects[row][col];
        let placed = (set | 1 << col, mask | effect.diagonals);
        if later == 0 {
            found.push(placed);
        } else {
            let spared = std::array::from_fn(|row| free[row] & effect.spared[row]);
            place(effects, later, &spared, placed, found);
        }
    }
}
