//! The size of a formula, which is worked out before the formula is built.

use derive_more::{Add, Sum};

/// The size of a formula, or what a constraint adds to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, Sum)]
pub struct Size {
    /// The number of variables, including auxiliary ones.
    pub variables: u64,
    /// The number of clauses.
    pub clauses: u64,
}

impl Size {
    pub(crate) const fn new(variables: u64, clauses: u64) -> Self {
        Self { variables, clauses }
    }
}
