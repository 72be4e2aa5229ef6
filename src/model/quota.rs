//! Quotas: the rows, columns and regions of a board with stars, each of which takes several queens.
//!
//! The rules give a quota only a `max`. Its `min` follows from the total. For example, if 10 rows
//! take 2 stars each and 19 stars are wanted, every row must get at least 1, and if 20 are wanted,
//! every row must get 2.

use itertools::Itertools;

use super::families::Families;
use crate::board::{Label, Problem, Square};

/// A row, a column or a region that has a free square.
#[derive(Clone, Debug)]
pub(crate) struct Quota {
    pub label: Label,
    /// 0 for a row, 1 for a column and 2 for a region.
    pub family: usize,
    /// The numbers of its free squares, in rising order.
    pub squares: Vec<u32>,
    /// How many more queens it takes.
    pub max: usize,
    /// How many more queens all the quotas of its family take.
    pub family_room: usize,
}

impl Quota {
    /// The quotas on the free `squares` of `problem`, family by family. There are none without
    /// stars.
    pub fn list(problem: &Problem, squares: &[Square]) -> Vec<Self> {
        if !problem.board().has_stars() {
            return Vec::new();
        }
        let families = Families::of(problem);
        let mut quotas = Vec::new();
        for (family, &kind) in families.quotas.iter().enumerate() {
            let fixed = problem.queens().iter().counts_by(|&queen| families.key(kind, queen));
            let keyed = squares.iter().map(|&square| families.key(kind, square)).zip(0_u32..);
            let parts = keyed.into_group_map().into_iter().sorted_unstable().collect_vec();
            let max = |key: &isize| problem.stars() - fixed.get(key).unwrap_or(&0);
            let family_room = parts.iter().map(|(key, _)| max(key)).sum();
            quotas.extend(parts.into_iter().map(|(key, members)| Self {
                label: families.label(kind, squares[members[0] as usize]),
                family,
                squares: members,
                max: max(&key),
                family_room,
            }));
        }
        quotas
    }

    /// The fewest queens that it must get if `add` are added in all: those for which the rest of
    /// its family has no room. One more than `max` stands for any number that is too large.
    pub fn min(&self, add: usize) -> usize {
        add.saturating_sub(self.family_room - self.max).min(self.max + 1)
    }
}
