//! From a SAT solver's assignment back to squares.

use super::cnf::{Assignment, Lit};
use super::encoder::Encoding;
use crate::board::{Placement, Problem, Square};
use crate::error::{Error, Result};

impl Encoding {
    /// The squares whose variables are true, for [`Problem::check`] to judge.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        queens(self.squares(), assignment)
    }

    /// The values that `queens` give to the variables of the squares, and of any lines.
    pub(crate) fn assignment(&self, queens: &[Square]) -> Assignment {
        let squares = queens.iter().filter_map(|&queen| self.literal(queen));
        let lines = squares.clone().flat_map(|square| self.lines_through(square));
        squares.chain(lines).collect()
    }

    /// The clause that rules out the solution of `assignment`, and no other. Every solution has the
    /// same number of queens, so it is enough to say that one of these must go.
    pub(crate) fn blocking_clause(&self, assignment: &Assignment) -> Vec<Lit> {
        let squares = assignment.true_variables().take_while(|&index| index < self.squares().len());
        squares.map(|index| Lit::from_index(index, false)).collect()
    }
}

/// The squares that `assignment` gives a queen. `map` has the square of each of the first
/// variables.
pub(crate) fn queens(map: &[Square], assignment: &Assignment) -> Vec<Square> {
    assignment.true_variables().map_while(|variable| map.get(variable).copied()).collect()
}

/// Checks the queens that an external solver has given. An error blames `speaker`, and not
/// queensat.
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
