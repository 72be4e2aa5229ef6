//! Side constraints: limits on the queens in a set of squares that the user chooses.

use std::fmt;

use itertools::Itertools;

use super::square::{Shape, Square};

/// A demand that between `min` and `max` of some squares hold a queen. Fixed queens count.
///
/// [`ProblemBuilder::constraint`](crate::ProblemBuilder::constraint) adds one to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SideConstraint {
    /// The squares, sorted.
    pub squares: Vec<Square>,
    /// The fewest queens that they may hold together.
    pub min: usize,
    /// The most queens that they may hold together, if there is a limit.
    pub max: Option<usize>,
}

impl SideConstraint {
    /// What makes this constraint bad input, as the end of a sentence about it. A constraint that
    /// merely cannot be met is valid, and makes its problem impossible.
    pub(super) fn flaw(&self, shape: Shape) -> Option<String> {
        if let Some(square) = self.squares.iter().find(|square| !square.is_on_board(shape)) {
            Some(format!("has the square {square}, which is off the {shape} board"))
        } else if let Some(square) = self.squares.iter().duplicates().next() {
            Some(format!("lists the square {square} twice"))
        } else {
            let max = self.max.filter(|&max| max < self.min)?;
            Some(format!("has a min of {}, which is above its max of {max}", self.min))
        }
    }

    /// How many of `queens` stand on the squares. The queens must be sorted.
    pub(crate) fn holds(&self, queens: &[Square]) -> usize {
        self.squares.iter().filter(|square| queens.binary_search(square).is_ok()).count()
    }
}

impl fmt::Display for SideConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (min, None) => write!(f, "at least {min}"),
            (min, Some(max)) if min == max => write!(f, "exactly {min}"),
            (0, Some(max)) => write!(f, "at most {max}"),
            (min, Some(max)) => write!(f, "between {min} and {max}"),
        }?;
        write!(f, " of the squares [{}]", self.squares.iter().format(" "))
    }
}
