//! Limits on work that do not depend on the clock.

use std::fmt;
use std::time::Duration;

/// How much work a method may do before it gives up.
///
/// A budget is a nominal time. Each engine knows roughly what one of its steps costs, and counts
/// steps instead of reading the clock. So engines can take fair turns, and a run still gives the
/// same result on any machine. For example, a budget of 100 microseconds allows 10,000 steps that
/// cost 10 nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    nanoseconds: u64,
}

impl Budget {
    pub const UNLIMITED: Self = Self::nanoseconds(u64::MAX);

    pub const fn nanoseconds(nanoseconds: u64) -> Self {
        Self { nanoseconds }
    }

    pub const fn microseconds(microseconds: u64) -> Self {
        Self::nanoseconds(1000).times(microseconds)
    }

    pub const fn times(self, factor: u64) -> Self {
        Self::nanoseconds(self.nanoseconds.saturating_mul(factor))
    }

    /// How many steps this budget allows, if each takes `cost` of it.
    pub fn steps(self, cost: Self) -> u64 {
        if self == Self::UNLIMITED { u64::MAX } else { self.nanoseconds / cost.nanoseconds.max(1) }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1?}", Duration::from_nanos(self.nanoseconds))
    }
}
