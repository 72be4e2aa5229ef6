//! varisat, the SAT solver that is built in.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::interface::Backend;
use super::proof;
use super::stoppable::{Brake, decide, load};
use crate::error::{Error, Result};
use crate::result::{Count, Verdict};
use crate::runtime::{Budget, Stop};
use crate::sat::cnf::{Assignment, Formula};
use crate::sat::encoder::Encoding;

/// The cost of one byte of binary DRAT. varisat does not tell its conflicts, but the length of its proof
/// measures how much it has learned, and is the same on every run.
const PROOF_BYTE: Budget = Budget::nanoseconds(200);

/// The SAT solver that is built in.
#[derive(Clone, Debug, Default)]
pub struct Varisat {
    budget: Option<Budget>,
    proof: Option<PathBuf>,
}

impl Varisat {
    /// Makes [`Backend::solve`] write a refutation of an unsatisfiable formula to `path`: LRAT for a name
    /// that ends in `.lrat`, and otherwise DRAT. A checker holds it against [`Formula::write_dimacs`].
    pub fn with_proof(path: impl Into<PathBuf>) -> Self {
        Self { budget: None, proof: Some(path.into()) }
    }

    /// Gives up on a formula once it has spent `budget`.
    pub(crate) fn limited(budget: Budget) -> Self {
        Self { budget: Some(budget), proof: None }
    }

    fn brake<'a>(&self, stop: &'a Stop) -> Brake<'a, io::Sink> {
        let bytes_left = self.budget.unwrap_or(Budget::UNLIMITED).steps(PROOF_BYTE);
        Brake { stop, bytes_left, file: io::sink() }
    }
}

impl Backend for Varisat {
    fn name(&self) -> String {
        "varisat".to_owned()
    }

    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>> {
        if let Some(path) = &self.proof {
            return proof::solve(formula, path, stop);
        }
        let mut solver = Solver::new();
        solver.write_proof(self.brake(stop), ProofFormat::BinaryDrat);
        Ok(load(&mut solver, formula, stop).map_or(Verdict::Unknown, |()| decide(&mut solver).0))
    }

    /// Keeps one solver for all the placements, so that nothing it has learned is lost.
    fn list(
        &self,
        encoding: &Encoding,
        stop: &Stop,
        visit: &mut dyn FnMut(&Assignment) -> ControlFlow<()>,
    ) -> Result<Count> {
        if self.proof.is_some() {
            return Err(Error::Options(
                "a proof covers one formula, and a list solves many".to_owned(),
            ));
        }
        let (mut solver, mut found) = (Solver::new(), 0);
        // The DRAT formats panic when a clause is added after a solve.
        solver.write_proof(self.brake(stop), ProofFormat::Varisat);
        let mut is_usable = load(&mut solver, encoding, stop).is_ok();
        while is_usable {
            let (model, state) = match decide(&mut solver) {
                (Verdict::Solved(model), state) => (model, state),
                (Verdict::Impossible, _) => return Ok(Count::Complete(found)),
                (Verdict::Unknown, _) => break,
            };
            (found, is_usable) = (found + 1, state.is_ok());
            if visit(&model).is_break() {
                return Ok(Count::Limit(found));
            } else if is_usable {
                solver.add_clause(&encoding.blocking_clause(&model));
            }
        }
        Ok(Count::Unknown(found))
    }
}
