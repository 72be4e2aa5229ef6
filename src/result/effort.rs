//! How hard a SAT solver worked, in measures that do not depend on the machine.

use std::fmt;
use std::ops::AddAssign;

use itertools::Itertools;

/// What a SAT solver counted while it worked. A figure is `None` where the solver does not tell it.
/// Solvers count differently, so compare the figures of one solver on several formulas.
///
/// It is displayed as the figures that it has, such as `12 conflicts, 40 decisions`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// How often a clause was found to be false.
    pub conflicts: Option<u64>,
    /// How often the solver chose the value of a variable.
    pub decisions: Option<u64>,
    /// How many literals went through unit propagation.
    pub propagations: Option<u64>,
    /// How many clauses the solver learned. This is all that varisat tells: the clauses that its
    /// proof adds. They are one for each conflict, and those that it gets by simplifying with unit
    /// clauses.
    pub learned: Option<u64>,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Self) {
        let add =
            |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).reduce(u64::saturating_add);
        self.conflicts = add(self.conflicts, more.conflicts);
        self.decisions = add(self.decisions, more.decisions);
        self.propagations = add(self.propagations, more.propagations);
        self.learned = add(self.learned, more.learned);
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures = [
            (self.conflicts, "conflicts"),
            (self.decisions, "decisions"),
            (self.propagations, "propagations"),
            (self.learned, "learned clauses"),
        ];
        let told = figures.into_iter().filter_map(|(n, noun)| Some(format!("{} {noun}", n?)));
        write!(f, "{}", told.format(", "))
    }
}
