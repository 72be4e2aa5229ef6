//! From a model back to squares.

use crate::board::{Problem, Square};
use crate::cnf::solver_output::Output;
use crate::cnf::{Model, Reply};
use crate::error::{Error, Result};
use crate::outcome::Outcome;

/// The squares whose variables are true. `map` gives the square of each shown variable.
pub(crate) fn queens(map: &[Square], model: &Model) -> Vec<Square> {
    model.0.iter().map(|&variable| map[variable]).collect()
}

/// Turns what an outside solver said about the exact formula of `problem` into a checked outcome.
/// Messages begin with `speaker`.
pub(crate) fn outcome(
    problem: &Problem,
    map: &[Square],
    output: &Output,
    speaker: &str,
) -> Result<Outcome> {
    let failure = |cause: &str| Error::Solver(format!("{speaker}: {cause}"));
    let added = match output {
        Output::Reply(Reply::Satisfiable(model)) => queens(map, model),
        Output::Reply(Reply::Unsatisfiable) => return Ok(Outcome::Impossible),
        Output::Reply(Reply::Unknown) => return Ok(Outcome::Unknown),
        Output::NoModel if problem.to_add() == 0 => Vec::new(),
        Output::NoModel => {
            return Err(failure("the status is SATISFIABLE, but the model is missing"));
        }
        Output::Silent => {
            return Err(failure("expected a status line such as `s SATISFIABLE`, found none"));
        }
    };
    let checked = problem.check(&added);
    checked
        .map(Outcome::Solved)
        .map_err(|fault| failure(&format!("the model is no solution: {fault}")))
}
