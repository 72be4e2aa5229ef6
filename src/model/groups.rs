//! The free squares and their groups, as lists.

use std::mem::replace;
use std::ops::Range;
use std::slice::ChunksExact;
use std::sync::Arc;

use itertools::Itertools;

use super::families::Families;
use crate::board::{Label, Shape, Square};
use crate::runtime::{Stop, Stopped};

/// Some free squares, and the groups of them that hold at most one queen.
///
/// The squares are numbered in reading order. The groups are numbered family by family, so on an
/// empty chessboard the rows are 0 to 7 and the columns 8 to 15. A group with none of the squares
/// has no number.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    kinds: Arc<Families>,
    squares: Vec<Square>,
    /// For each square in turn, its group in each family.
    pub memberships: Vec<u32>,
    /// The number of each family's first group, then the number of groups.
    first_group: Vec<usize>,
    /// Group `i` holds `members[first_member[i]..first_member[i + 1]]`.
    first_member: Vec<u32>,
    members: Vec<u32>,
}

/// Takes some squares and a family, and writes the key of each square in that family.
type ListKeys<'a> = &'a dyn Fn(&[Square], usize, &mut [isize]);

impl Groups {
    /// Lists the groups of `squares`, which must be free and sorted.
    pub fn new(kinds: Families, squares: Vec<Square>, stop: &Stop) -> Result<Self, Stopped> {
        let kinds = Arc::new(kinds);
        let list_keys = |squares: &[Square], family: usize, keys: &mut [isize]| {
            kinds.list_keys(kinds.list[family], squares, keys);
        };
        Self::by_key(squares, kinds.clone(), &list_keys, stop)
    }

    /// Restricts the groups to the squares whose numbers are in `kept`, which must be sorted.
    pub fn subset(&self, kept: &[u32]) -> Self {
        let squares = kept.iter().map(|&square| self.squares[square as usize]).collect();
        let list_keys = |_: &[Square], family: usize, keys: &mut [isize]| {
            for (key, &square) in keys.iter_mut().zip(kept) {
                *key = self.of(square)[family] as isize;
            }
        };
        Self::by_key(squares, self.kinds.clone(), &list_keys, &Stop::default())
            .expect("nothing stops it")
    }

    /// Groups the squares by a counting sort for each family. Those with equal keys make a group.
    fn by_key(
        squares: Vec<Square>,
        kinds: Arc<Families>,
        list_keys: ListKeys<'_>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let families = kinds.list.len();
        let mut memberships = vec![0; families * squares.len()];
        let mut first_group = Vec::with_capacity(families + 1);
        first_group.push(0);
        let mut first_member = Vec::with_capacity(1024);
        first_member.push(0);
        let mut keys: Vec<isize> = vec![0; squares.len()];
        let mut slots: Vec<u32> = Vec::new();
        for family in 0..families {
            stop.check()?;
            list_keys(&squares, family, &mut keys);
            let mut low = isize::MAX;
            let mut high = isize::MIN;
            for &key in &keys {
                low = low.min(key);
                high = high.max(key);
            }
            // Keys that lie far apart are replaced by their ranks, which keeps the table small.
            if high.abs_diff(low) > 16 * squares.len() {
                let ranked = keys.iter().copied().sorted_unstable().dedup().collect_vec();
                keys.iter_mut()
                    .for_each(|key| *key = ranked.partition_point(|lower| lower < key) as isize);
                low = 0;
                high = ranked.len() as isize;
            }
            // Each slot holds its group's size, and then its group's number.
            slots.clear();
            slots.resize((high - low) as usize + 1, 0);
            keys.iter().for_each(|key| slots[(key - low) as usize] += 1);
            first_member.reserve(slots.len().min(squares.len()));
            for slot in slots.iter_mut().filter(|size| **size > 0) {
                let group = first_member.len() - 1;
                first_member.push(first_member[group] + *slot);
                *slot = group as u32;
            }
            for (groups, key) in memberships.chunks_exact_mut(families).zip(&keys) {
                groups[family] = slots[(key - low) as usize];
            }
            first_group.push(first_member.len() - 1);
        }
        let mut next = first_member.clone();
        let mut members = vec![0; memberships.len()];
        for (square, groups) in memberships.chunks_exact(families).enumerate() {
            if (square + 1).is_multiple_of(1 << 16) {
                stop.check()?;
            }
            for &group in groups {
                members[next[group as usize] as usize] = square as u32;
                next[group as usize] += 1;
            }
        }
        Ok(Self { kinds, squares, memberships, first_group, first_member, members })
    }

    pub fn kinds(&self) -> &Families {
        &self.kinds
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn shape(&self) -> Shape {
        self.kinds.board.shape
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.first_member.len() - 1
    }

    /// The numbers of the groups of one family.
    pub fn family(&self, family: usize) -> Range<usize> {
        self.first_group[family]..self.first_group[family + 1]
    }

    pub fn family_of(&self, group: usize) -> usize {
        self.first_group[1..].partition_point(|&first| first <= group)
    }

    pub fn families(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.first_group.windows(2).map(|ends| ends[0]..ends[1])
    }

    /// The rows, the columns and any regions, which on a full square board each need a queen. They
    /// come first.
    pub fn spanning(&self) -> impl Iterator<Item = Range<usize>> {
        self.families().take(self.kinds.spanning)
    }

    /// The squares of a group, in order.
    pub fn members(&self, group: usize) -> &[u32] {
        &self.members[self.first_member[group] as usize..self.first_member[group + 1] as usize]
    }

    /// The numbers of all the squares. The rows hold them in order.
    pub fn all(&self) -> &[u32] {
        &self.members[..self.squares.len()]
    }

    /// For each square, its group in each family.
    pub fn memberships(&self) -> ChunksExact<'_, u32> {
        self.memberships.chunks_exact(self.families().len())
    }

    /// The group of `square` in each family.
    pub fn of(&self, square: u32) -> &[u32] {
        let families = self.families().len();
        &self.memberships[square as usize * families..][..families]
    }

    /// The number of groups in the smallest family. No more queens than that fit.
    pub fn capacity(&self) -> usize {
        self.families().map(|family| family.len()).min().unwrap_or(0)
    }

    /// Divides some squares, which must be sorted, into *cliques*: sets that lie in one group, and
    /// so hold one queen at most. Each is the largest that has the first square left, so they are
    /// few, if not always the fewest.
    pub fn cliques(&self, squares: &[u32]) -> Vec<Vec<u32>> {
        let mut left = squares.to_vec();
        let mut cliques = Vec::new();
        while let Some(&first) = left.first() {
            let part = |&group: &u32| {
                let members = self.members(group as usize).iter().copied();
                members.filter(|square| left.binary_search(square).is_ok()).collect_vec()
            };
            let clique = self.of(first).iter().map(part).max_by_key(Vec::len).unwrap_or_default();
            left.retain(|square| !clique.contains(square));
            cliques.push(clique);
        }
        cliques
    }

    /// The squares, in parts that share no group. Each part is sorted, and the largest comes last.
    pub fn parts(&self) -> Vec<Vec<u32>> {
        let mut reached = vec![false; self.squares.len()];
        let mut entered = vec![false; self.count()];
        let mut parts = Vec::new();
        for first in 0..reached.len() {
            if replace(&mut reached[first], true) {
                continue;
            }
            let mut part = vec![first as u32];
            let mut next = 0;
            while let Some(&square) = part.get(next) {
                next += 1;
                for &group in self.of(square) {
                    if !replace(&mut entered[group as usize], true) {
                        let members = self.members(group as usize).iter();
                        part.extend(
                            members.filter(|&&other| !replace(&mut reached[other as usize], true)),
                        );
                    }
                }
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts.sort_by_key(Vec::len);
        parts
    }

    pub fn family_name(&self, family: usize) -> &'static str {
        self.kinds.list[family].name()
    }

    pub fn label(&self, group: usize) -> Label {
        let first = self.squares[self.members(group)[0] as usize];
        self.kinds.label(self.kinds.list[self.family_of(group)], first)
    }

    /// Whether the groups are just the whole rows, columns and diagonals.
    pub fn are_lines(&self) -> bool {
        self.kinds.board.has_only_lines()
    }
}
