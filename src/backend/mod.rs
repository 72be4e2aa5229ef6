//! SAT solvers: varisat in this process, any other as a program, and the trait that they share.

mod external;
mod proof;
pub(crate) mod solver_output;
mod varisat;

use std::fmt;

pub use external::External;

pub use self::varisat::Varisat;
use crate::cnf::{Assignment, Formula};
use crate::error::Error;
use crate::result::Verdict;
use crate::runtime::Stop;

/// A SAT solver.
pub trait Backend: Send + Sync {
    /// What results and messages call it.
    fn name(&self) -> String;

    /// Decides `formula`, or gives [`Verdict::Unknown`] once `stop` is due.
    ///
    /// # Errors
    ///
    /// The solver could not be run, or gave no verdict.
    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>, Error>;
}

impl fmt::Debug for dyn Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
