//! The size of a formula, which is worked out before the formula is built.

use derive_more::{Add, Sum};

use crate::error::{Error, Result};

/// The size of a formula, or what a constraint adds to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, Sum)]
pub struct Size {
    /// The number of variables, including auxiliary ones.
    pub variables: u64,
    /// The number of clauses.
    pub clauses: u64,
}

impl Size {
    /// The largest formula that is built. varisat needs about 5 GB for one of this size.
    const MAX: Self = Self::new(25_000_000, 100_000_000);
    /// The highest variable of a formula or a model that is read. A user may have added to the
    /// largest of ours.
    pub(crate) const MAX_READ_VARIABLES: usize = 100_000_000;

    pub(crate) const fn new(variables: u64, clauses: u64) -> Self {
        Self { variables, clauses }
    }

    /// Refuses a formula that is too large to build.
    pub(crate) fn check(self) -> Result<()> {
        let Self { variables, clauses } = self;
        if variables > Self::MAX.variables || clauses > Self::MAX.clauses {
            return Err(Error::TooLarge(format!(
                "the formula is too large: it would have {variables} variables and {clauses} \
                 clauses, and the limits are {} and {}",
                Self::MAX.variables,
                Self::MAX.clauses
            )));
        }
        Ok(())
    }
}
