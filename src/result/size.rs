//! The size of a formula, which is worked out before the formula is built.

use std::iter::Sum;
use std::ops::Add;

/// The size of a formula, or what a constraint adds to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Auxiliary ones included.
    pub variables: u64,
    /// The number of clauses.
    pub clauses: u64,
}

impl Size {
    pub(crate) const fn new(variables: u64, clauses: u64) -> Self {
        Self { variables, clauses }
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.variables + other.variables, self.clauses + other.clauses)
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), Add::add)
    }
}
