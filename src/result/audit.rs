//! The verdict on somebody's formula for a problem.

use crate::board::Square;

/// Whether a formula's models, on the square variables, are the solutions of a problem. A board
/// here is all of its queens, the fixed ones too, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Audit {
    /// They are.
    Exact,
    /// The formula allows the board `queens`, which is no solution, for this `reason`. It may be
    /// too strong as well.
    TooWeak { queens: Vec<Square>, reason: String },
    /// The formula allows only solutions, but forbids the solution `queens`. The `reason` names the
    /// clauses to blame.
    TooStrong { queens: Vec<Square>, reason: String },
    /// No fault was found before time ran out. `established` says what was shown by then.
    Unknown { established: String },
}

/// An [`Audit`], with the way in which the formula's file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The verdict.
    pub audit: Audit,
    /// How its variables were taken to number the squares, if neither the file nor a map says so,
    /// and that is not the default way.
    pub reading: Option<String>,
    /// What is amiss with the file and does not change its clauses, such as a header that miscounts
    /// them.
    pub note: Option<String>,
}

impl Audit {
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::TooWeak { .. } => "too_weak",
            Self::TooStrong { .. } => "too_strong",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The board that shows a fault, if one was found.
    pub fn queens(&self) -> Option<&[Square]> {
        match self {
            Self::TooWeak { queens, .. } | Self::TooStrong { queens, .. } => Some(queens),
            Self::Exact | Self::Unknown { .. } => None,
        }
    }

    /// Why the formula is not called exact, or `None` if it is.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Exact => None,
            Self::TooWeak { reason, .. } | Self::TooStrong { reason, .. } => Some(reason),
            Self::Unknown { established } => Some(established),
        }
    }
}
