//! From an assignment back to squares.

use crate::board::{Placement, Problem, Square};
use crate::cnf::Assignment;
use crate::encoder::Encoding;
use crate::error::{Error, Result};

impl Encoding {
    /// The squares whose variables are true, for [`Problem::check`] to judge.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        queens(self.squares(), assignment)
    }
}

/// `map` gives the square of each shown variable.
pub(crate) fn queens(map: &[Square], assignment: &Assignment) -> Vec<Square> {
    assignment.true_variables().map_while(|variable| map.get(variable).copied()).collect()
}

/// Checks the queens that an external solver has given. A message begins with `speaker`.
pub(crate) fn check(problem: &Problem, queens: &[Square], speaker: &str) -> Result<Placement> {
    problem.check(queens).map_err(|fault| {
        Error::Solver(match queens {
            [] => format!(
                "{speaker}: the status is SATISFIABLE, but the model is missing or has no queen"
            ),
            _ => format!("{speaker}: the model is no solution: {fault}"),
        })
    })
}
