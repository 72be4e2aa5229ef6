//! The numbers and names of regions.

use std::collections::HashMap;
use std::hash::Hash;

/// Names for regions that have none, in order.
pub(crate) fn region_labels() -> impl Iterator<Item = char> {
    let letters = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain('À'..=char::MAX);
    letters.filter(|c| c.is_alphanumeric()).chain(std::iter::repeat('?'))
}

/// Regions, numbered in the order in which their first squares come.
pub(crate) struct Numbering<T> {
    /// For each region.
    pub names: Vec<T>,
    /// For each square.
    pub numbers: Vec<usize>,
}

impl<T: Copy + Eq + Hash> FromIterator<T> for Numbering<T> {
    fn from_iter<I: IntoIterator<Item = T>>(squares: I) -> Self {
        let (mut names, mut known) = (Vec::new(), HashMap::new());
        let number = |name: T| {
            *known.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() - 1
            })
        };
        let numbers = squares.into_iter().map(number).collect();
        Self { names, numbers }
    }
}
