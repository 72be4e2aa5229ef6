//! The squares that are still free part-way through a search.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::constraints::Constraint;
use super::groups::Groups;

/// The free squares, with a *trail*: the list of those that have been removed, in order. A search
/// takes back its moves by restoring the end of the trail.
#[derive(Clone)]
pub(crate) struct Free<'a> {
    pub groups: &'a Groups,
    squares: FixedBitSet,
    queens: FixedBitSet,
    /// For each group of the tracked families, the number of its free squares.
    sizes: Vec<u32>,
    /// For each tracked family, the number of its *live* groups: those that have a free square.
    live: Vec<usize>,
    removed: Vec<u32>,
}

/// Where a quota or a side constraint stands.
pub(crate) struct Standing {
    /// How many more queens its squares need, and how many more they may get.
    pub needed: i64,
    pub room: i64,
    /// How many of its squares are free, and the first of those.
    pub free: i64,
    pub first: u32,
}

impl<'a> Free<'a> {
    /// Starts with every square free. Sizes are tracked for the first `families` alone, as each one
    /// costs time in every move.
    pub fn new(groups: &'a Groups, families: usize) -> Self {
        let mut squares = FixedBitSet::with_capacity(groups.squares().len());
        squares.insert_range(..);
        let sizes = (0..groups.family(families - 1).end).map(|i| groups.members(i).len() as u32);
        let live = groups.families().take(families).map(|family| family.len()).collect();
        let queens = FixedBitSet::with_capacity(squares.len());
        Self { groups, squares, queens, sizes: sizes.collect(), live, removed: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.squares.len() - self.removed.len()
    }

    #[inline]
    pub fn contains(&self, square: u32) -> bool {
        self.squares.contains(square as usize)
    }

    #[inline]
    pub fn has_queen(&self, square: u32) -> bool {
        self.queens.contains(square as usize)
    }

    pub fn standing(&self, constraint: Constraint<'_>) -> Standing {
        let mut standing =
            Standing { needed: constraint.min, room: constraint.max, free: 0, first: 0 };
        for &square in constraint.squares.iter().rev() {
            if self.contains(square) {
                standing.free += 1;
                standing.first = square;
            } else if self.has_queen(square) {
                standing.needed -= 1;
                standing.room -= 1;
            }
        }
        standing
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.squares.ones().map(|square| square as u32)
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = u32> + Clone {
        self.groups.members(group).iter().copied().filter(|&square| self.contains(square))
    }

    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    pub fn live(&self) -> &[usize] {
        &self.live
    }

    /// Whether each spanning family has a live group for each of the `missing` queens.
    pub fn has_room(&self, missing: usize) -> bool {
        self.groups.spanning().zip(&self.live).all(|(_, &live)| live >= missing)
    }

    /// The spanning families that have just `missing` live groups, so that each of those must get a
    /// queen.
    pub fn required(&self, missing: usize) -> impl Iterator<Item = Range<usize>> {
        let families = self.groups.spanning().zip(&self.live);
        families.filter(move |&(_, &live)| live == missing).map(|(family, _)| family)
    }

    /// A square that must get a queen, as it is the last one of a group that must.
    pub fn forced(&self, missing: usize) -> Option<u32> {
        self.members(self.required(missing).flatten().find(|&group| self.sizes[group] == 1)?).next()
    }

    /// The squares that are no longer free, in the order in which they went.
    pub fn removed(&self) -> &[u32] {
        &self.removed
    }

    #[inline]
    pub fn remove(&mut self, square: u32) {
        if self.contains(square) {
            self.squares.remove(square as usize);
            self.removed.push(square);
            for (live, &group) in self.live.iter_mut().zip(self.groups.of(square)) {
                self.sizes[group as usize] -= 1;
                *live -= usize::from(self.sizes[group as usize] == 0);
            }
        }
    }

    /// Removes every square of a group.
    pub fn clear(&mut self, group: usize) {
        self.groups.members(group).iter().for_each(|&square| self.remove(square));
    }

    /// Removes a queen's square and all that it attacks.
    pub fn place(&mut self, square: u32) {
        self.queens.insert(square as usize);
        self.groups.of(square).iter().for_each(|&group| self.clear(group as usize));
    }

    /// Frees all but the first `removed` squares of the trail.
    pub fn restore(&mut self, removed: usize) {
        for square in self.removed.drain(removed..) {
            self.squares.insert(square as usize);
            self.queens.remove(square as usize);
            for (live, &group) in self.live.iter_mut().zip(self.groups.of(square)) {
                *live += usize::from(self.sizes[group as usize] == 0);
                self.sizes[group as usize] += 1;
            }
        }
    }
}
