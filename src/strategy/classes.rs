//! One solution of each class under a problem's symmetries: the lexicographically first.

use std::collections::HashSet;

use itertools::Itertools;

use crate::board::{Shape, Square, Symmetry};

/// On a board no larger, all the solutions come at once.
const SMALL_SIDE: usize = 11;
const MAX_REMEMBERED_QUEENS: usize = 1 << 20;

/// A search can spend years among solutions that are not first in their classes. So the earliest
/// classes are given as soon as any member turns up, and remembered.
pub struct Classes<'a> {
    group: &'a [Symmetry],
    shape: Shape,
    given: HashSet<Vec<Square>>,
}

impl<'a> Classes<'a> {
    pub fn new(group: &'a [Symmetry], shape: Shape) -> Self {
        Self { group, shape, given: HashSet::new() }
    }

    /// The first of the class of `queens`, if this is the time to give it.
    pub fn representative(&mut self, queens: &[Square]) -> Option<Vec<Square>> {
        let first = Symmetry::first_of_class(self.group, queens, self.shape);
        let has_room = self.given.len() < (MAX_REMEMBERED_QUEENS / queens.len().max(1)).max(8);
        let is_due = if has_room && self.shape.longer() > SMALL_SIDE {
            self.given.insert(first.clone())
        } else {
            queens.iter().sorted_unstable().eq(&first) && !self.given.contains(&first)
        };
        is_due.then_some(first)
    }
}
