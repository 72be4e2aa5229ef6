//! The answers to solving, maximizing and counting. Each has a way to say that the run ended before
//! it knew.

use crate::board::Placement;

/// What a solver says, before any check. `T` is the form that its solution takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<T> {
    /// The solver found this solution.
    Solved(T),
    /// The solver found that there is no solution.
    Impossible,
    /// The solver was stopped, or gave up.
    Unknown,
}

impl<T> Verdict<T> {
    /// The same verdict, with its solution in another form.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Verdict<U> {
        match self {
            Self::Solved(solution) => Verdict::Solved(convert(solution)),
            Self::Impossible => Verdict::Impossible,
            Self::Unknown => Verdict::Unknown,
        }
    }
}

/// The result of solving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These queens passed the independent check.
    Solved(Placement),
    /// A complete method found that there is no solution.
    Impossible,
    /// Time ran out, the run was cancelled, or an incomplete engine gave up.
    Unknown,
}

impl Outcome {
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Impossible => "impossible",
            Self::Unknown => "unknown",
        }
    }

    /// The added queens, if there is a solution.
    pub fn placement(&self) -> Option<&Placement> {
        match self {
            Self::Solved(placement) => Some(placement),
            Self::Impossible | Self::Unknown => None,
        }
    }
}

/// The most queens that [`maximize`](crate::maximize) could add.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Maximum {
    /// The largest placement found.
    pub placement: Placement,
    /// It is proven that no more queens than this fit.
    pub at_most: usize,
    /// Whether the lexicographically first placement or a proof was asked for, and the run ended
    /// without it.
    pub(crate) is_cut_short: bool,
}

impl Maximum {
    /// Whether it is proven that no larger placement exists, and the run also delivered the
    /// lexicographically first placement or the proof, if either was asked for. If not, the run was
    /// stopped or its engine gave up.
    pub fn is_proven(&self) -> bool {
        self.placement.squares().len() == self.at_most && !self.is_cut_short
    }
}

/// The fewest queens with which [`Run::minimize`](crate::Run::minimize) could solve a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimum {
    /// The smallest placement found.
    pub placement: Placement,
    /// It is proven that no fewer queens than this will do.
    pub at_least: usize,
    pub(crate) is_cut_short: bool,
}

impl Minimum {
    /// Like [`Maximum::is_proven`].
    pub fn is_proven(&self) -> bool {
        self.placement.squares().len() == self.at_least && !self.is_cut_short
    }
}

/// The result of counting or listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are exactly this many solutions.
    Complete(u128),
    /// The caller stopped the run after this many solutions. There may be more.
    Limit(u128),
    /// Time ran out, or the run was cancelled, after this many solutions were found.
    Unknown(u128),
}

impl Count {
    /// How many solutions were found, whether or not they are all.
    pub fn found(self) -> u128 {
        match self {
            Self::Complete(found) | Self::Limit(found) | Self::Unknown(found) => found,
        }
    }

    pub(crate) fn status(self) -> &'static str {
        match self {
            Self::Complete(_) => "complete",
            Self::Limit(_) => "limit",
            Self::Unknown(_) => "unknown",
        }
    }
}
