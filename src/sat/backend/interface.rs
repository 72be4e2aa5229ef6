//! What the SAT path asks of a solver.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use crate::error::{Error, Result};
use crate::result::{Count, Verdict};
use crate::runtime::Stop;
use crate::sat::cnf::{Assignment, Formula};
use crate::sat::encoder::Encoding;

/// A SAT solver.
pub trait Backend: Send + Sync {
    /// What results and messages call it.
    fn name(&self) -> String;

    /// Decides `formula`, or gives [`Verdict::Unknown`] once `stop` is due. A solver that counts
    /// its work tells [`Formula::record_effort`].
    ///
    /// # Errors
    ///
    /// The solver could not be run, or gave no verdict.
    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>, Error>;

    /// Like [`Self::solve`], and if the formula is unsatisfiable, also writes a DRAT proof of that
    /// to `path`. Any other verdict leaves the file as it was.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`]. Unless a solver has its own way, this always fails.
    fn prove(
        &self,
        _formula: &dyn Formula,
        path: &Path,
        _stop: &Stop,
    ) -> Result<Verdict<Assignment>, Error> {
        Err(Error::options(format!("{} cannot write the proof {}", self.name(), path.display())))
    }

    /// Passes `visit` one assignment for each placement that `encoding` allows, until `visit`
    /// breaks, and counts them. Assignments that differ only in auxiliary variables count once.
    ///
    /// Unless a solver has a better way, this calls [`Self::solve`] once for each placement and
    /// once more, each time with a clause against the last placement.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`].
    fn list(
        &self,
        encoding: &Encoding,
        stop: &Stop,
        visit: &mut dyn FnMut(&Assignment) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        let mut encoding = encoding.clone();
        let mut seen = HashSet::new();
        loop {
            let found = seen.len() as u128;
            let verdict =
                if stop.is_due() { Verdict::Unknown } else { self.solve(&encoding, stop)? };
            let model = match verdict {
                Verdict::Solved(model) => model,
                Verdict::Impossible => return Ok(Count::Complete(found)),
                Verdict::Unknown => return Ok(Count::Unknown(found)),
            };
            let clause = encoding.blocking_clause(&model);
            if !seen.insert(clause.clone()) {
                let fault = "the solver gave a model that the formula rules out";
                return Err(Error::Solver(format!("{}: {fault}", self.name())));
            }
            if visit(&model).is_break() {
                return Ok(Count::Limit(found + 1));
            }
            encoding.add_clause(clause);
        }
    }
}

impl fmt::Debug for dyn Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
