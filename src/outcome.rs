//! What a run gives back.

use std::time::Duration;

use crate::board::{Certificate, Placement, Problem};
use crate::cnf::Size;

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
}

impl Maximum {
    /// Whether no larger placement exists. If not, the run was stopped, or its engine gave up.
    pub fn is_proven(&self) -> bool {
        self.placement.squares().len() == self.at_most
    }
}

/// The result of counting or listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are exactly this many solutions.
    Complete(u128),
    /// The caller stopped the run after this many. There may be more.
    Limit(u128),
    /// Time ran out, or the run was cancelled, after this many.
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

/// What really did a piece of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Sat,
    Backtrack,
    Search,
    Repair,
    Bound,
    /// The meet-in-the-middle counter.
    Count,
    /// The count of symmetric solutions.
    Symmetric,
    /// An outside SAT solver.
    External,
    /// The solves that shrink a core.
    Explain,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sat => "sat",
            Self::Backtrack => "backtrack",
            Self::Search => "search",
            Self::Repair => "repair",
            Self::Bound => "bound",
            Self::Count => "count",
            Self::Symmetric => "symmetric",
            Self::External => "external",
            Self::Explain => "explain",
        }
    }
}

/// An outcome, and what is known about it.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub outcome: Outcome,
    pub method: Method,
    /// For `--max`: no more queens than this fit.
    pub at_most: Option<usize>,
    /// The outside solver, if its name is known.
    pub solver: Option<String>,
    pub explanation: Option<Explanation>,
}

/// Why a problem is impossible.
#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    /// A part of the problem that is impossible by itself.
    pub core: Problem,
    /// Whether there was time to show that nothing more can be left out.
    pub minimal: bool,
    /// For the whole problem, where counting is enough.
    pub certificate: Option<Certificate>,
}

impl Answer {
    pub fn new(outcome: Outcome, method: Method) -> Self {
        Self { outcome, method, at_most: None, solver: None, explanation: None }
    }

    pub fn of_maximum(maximum: Maximum, method: Method) -> Self {
        Self {
            at_most: Some(maximum.at_most),
            ..Self::new(Outcome::Solved(maximum.placement), method)
        }
    }

    /// What produced the answer, as results name it.
    pub fn engine(&self) -> String {
        let method = self.method.name();
        self.solver.as_ref().map_or(method.to_owned(), |solver| format!("{method}:{solver}"))
    }

    /// For `--max`: whether the placement is known to be a largest one.
    pub fn proven(&self) -> Option<bool> {
        Some(self.at_most? == self.outcome.placement()?.squares().len())
    }

    /// A placement that may not be the largest leaves the question of `--max` open.
    pub fn is_unknown(&self) -> bool {
        self.outcome == Outcome::Unknown || self.proven() == Some(false)
    }

    pub fn status(&self) -> &'static str {
        match self.outcome {
            _ if self.is_unknown() => "unknown",
            Outcome::Impossible => "impossible",
            _ => "solved",
        }
    }
}

/// All the work of one method in a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub method: Method,
    /// Encoding included.
    pub time: Duration,
    pub work: Work,
}

/// The measures that a method really has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    /// Queens tried, or branches taken.
    pub nodes: Option<u64>,
    /// The largest formula that went to a solver.
    pub formula: Option<Size>,
    /// The time to build formulas and hand them over.
    pub encode_time: Duration,
}

impl Work {
    pub fn add_nodes(&mut self, nodes: u64) {
        *self.nodes.get_or_insert(0) += nodes;
    }
}
