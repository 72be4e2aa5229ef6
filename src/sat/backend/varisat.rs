//! varisat, the SAT solver that is built in.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use varisat::{ProofFormat, Solver};

use super::incremental::Incremental;
use super::interface::Backend;
use super::proof;
use super::stoppable::{Brake, PROOF_BYTE, decide, load};
use crate::error::{Error, Result};
use crate::result::{Count, Effort, Verdict};
use crate::runtime::{Budget, Stop};
use crate::sat::cnf::{Assignment, Formula};
use crate::sat::encoder::Encoding;

/// The SAT solver that is built in.
#[derive(Clone, Debug, Default)]
pub struct Varisat {
    budget: Option<Budget>,
    proof: Option<PathBuf>,
}

impl Varisat {
    /// Makes [`Backend::solve`] write a refutation of an unsatisfiable formula to `path`: LRAT for
    /// a name that ends in `.lrat`, and otherwise DRAT. A checker holds it against
    /// [`Formula::write_dimacs`].
    pub fn with_proof(path: impl Into<PathBuf>) -> Self {
        Self { budget: None, proof: Some(path.into()) }
    }

    /// Gives up on a formula once it has spent `budget`.
    pub(crate) fn limited(budget: Budget) -> Self {
        Self { budget: Some(budget), proof: None }
    }
}

impl Backend for Varisat {
    fn name(&self) -> String {
        "varisat".to_owned()
    }

    fn solve(&self, formula: &dyn Formula, stop: &Stop) -> Result<Verdict<Assignment>> {
        if let Some(path) = &self.proof {
            return self.prove(formula, path, stop);
        }
        let bytes = self.budget.unwrap_or(Budget::UNLIMITED).steps(PROOF_BYTE);
        let mut lemmas = Lemmas::default();
        let mut solver = Solver::new();
        solver.write_proof(Brake::new(stop, bytes, &mut lemmas), ProofFormat::BinaryDrat);
        let verdict =
            load(&mut solver, formula, stop).map_or(Verdict::Unknown, |()| decide(&mut solver).0);
        drop(solver);
        formula.record_effort(Effort { learned: Some(lemmas.count), ..Effort::default() });
        Ok(verdict)
    }

    /// The proof is LRAT if the name ends in `.lrat`.
    fn prove(
        &self,
        formula: &dyn Formula,
        path: &Path,
        stop: &Stop,
    ) -> Result<Verdict<Assignment>> {
        proof::solve(formula, path, stop)
    }

    /// Keeps one solver for all the placements, so that nothing it has learned is lost.
    fn list(
        &self,
        encoding: &Encoding,
        stop: &Stop,
        visit: &mut dyn FnMut(&Assignment) -> ControlFlow<()>,
    ) -> Result<Count> {
        if self.proof.is_some() {
            return Err(Error::options("a proof covers one formula, and a list solves many"));
        }
        let mut solver = Incremental::with(encoding, stop);
        let mut found = 0;
        while let Ok(answer) = solver.solve(&[], self.budget.unwrap_or(Budget::UNLIMITED)) {
            let Some(model) = answer else { return Ok(Count::Complete(found)) };
            found += 1;
            if visit(&model).is_break() {
                return Ok(Count::Limit(found));
            }
            solver.add_clause(&encoding.blocking_clause(&model));
        }
        Ok(Count::Unknown(found))
    }
}

/// Counts the clauses that a binary DRAT proof adds. A step starts with `a` to add or `d` to
/// delete, and its only zero byte is its last.
#[derive(Default)]
struct Lemmas {
    count: u64,
    last_byte: u8,
}

impl Write for Lemmas {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.count += u64::from(self.last_byte == 0 && byte == b'a');
            self.last_byte = byte;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
