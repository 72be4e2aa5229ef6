//! The numbers and names of regions.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::legend::Key;
use super::problem::{Problem, ProblemBuilder};

/// A longer name is cut off in the legend, as each step of a hint may repeat it.
const MAX_NAME: usize = 40;

/// Names for regions that have none, in order.
pub(crate) fn region_labels() -> impl Iterator<Item = char> {
    let letters = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain('À'..=char::MAX);
    letters.filter(|c| c.is_alphanumeric()).chain(std::iter::repeat('?'))
}

/// Regions, numbered in the order in which their first squares come.
pub(crate) struct Numbering<T> {
    /// The name of each region, by its number.
    pub names: Vec<T>,
    /// The number of each square's region, in reading order.
    pub numbers: Vec<usize>,
}

impl<T: Copy + Eq + Hash> FromIterator<T> for Numbering<T> {
    fn from_iter<I: IntoIterator<Item = T>>(squares: I) -> Self {
        let mut names = Vec::new();
        let mut known = HashMap::new();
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

/// Starts a problem from the name of each square's region. Unless every name is one character, the
/// regions are given letters in reading order, and the legend keeps their names.
pub(crate) fn named_regions(rows: &[Vec<impl AsRef<str>>]) -> ProblemBuilder {
    let Numbering { names, numbers } = rows.iter().flatten().map(AsRef::as_ref).collect();
    let own: Option<Vec<char>> = names.iter().map(|name| name.chars().exactly_one().ok()).collect();
    let letters = own.clone().unwrap_or_else(|| region_labels().take(names.len()).collect());
    let mut squares = numbers.into_iter().map(|region| letters[region]);
    let mut draft = Problem::with_regions(
        rows.iter().map(|row| squares.by_ref().take(row.len()).collect::<String>()),
    );
    if own.is_none() {
        let name = |name: &str| {
            Key::Name(name.chars().filter(|c| !c.is_control()).take(MAX_NAME).collect())
        };
        draft.board.legend = letters.into_iter().zip(names.into_iter().map(name)).collect();
    }
    draft
}
