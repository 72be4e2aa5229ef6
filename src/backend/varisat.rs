//! varisat, made to stop on time.
//!
//! varisat has no time limit, but gives up when its proof cannot be written. So it always writes
//! one, to a [`Brake`] that fails once time is up. It works on the calling thread, so nothing of it
//! is left when a call returns.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use itertools::Itertools;
use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::{Backend, proof};
use crate::cnf::{self, Assignment, Formula, Lit};
use crate::error::Result;
use crate::result::Verdict;
use crate::runtime::{Stop, Stopped};

/// The SAT solver that is built in.
#[derive(Clone, Debug, Default)]
pub struct Varisat {
    /// How much it may learn before it gives up, in bytes of binary DRAT. Unlike time, this is the
    /// same on every run.
    pub(crate) effort: Option<u64>,
    /// Where a refutation goes.
    pub(crate) proof: Option<PathBuf>,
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
        let brake = Brake { stop, effort: self.effort, file: io::sink() };
        solver.write_proof(brake, ProofFormat::BinaryDrat);
        Ok(load(&mut solver, formula, stop).map_or(Verdict::Unknown, |()| decide(&mut solver).0))
    }
}

impl Varisat {
    /// Passes on each model, and ends in `Impossible` if they were all, or in `Solved` if `visit`
    /// had enough. All the models must have the same number of true shown variables, so that a
    /// clause of those alone rules out one model and no other.
    pub(crate) fn enumerate(
        formula: &dyn Formula,
        stop: &Stop,
        mut visit: impl FnMut(&Assignment) -> ControlFlow<()>,
    ) -> Verdict<()> {
        let mut solver = Solver::new();
        // The DRAT formats panic when a clause is added after a solve.
        solver.write_proof(Brake { stop, effort: None, file: io::sink() }, ProofFormat::Varisat);
        let mut usable = load(&mut solver, formula, stop).is_ok();
        while usable {
            let (verdict, state) = decide(&mut solver);
            let Verdict::Solved(model) = verdict else { return verdict.map(drop) };
            if visit(&model).is_break() {
                return Verdict::Solved(());
            }
            usable = state.is_ok();
            if usable {
                let shown = model.true_variables().take_while(|&index| index < formula.shown());
                solver.add_clause(&shown.map(|index| Lit::from_index(index, false)).collect_vec());
            }
        }
        Verdict::Unknown
    }
}

pub(super) fn load(solver: &mut Solver<'_>, formula: &dyn Formula, stop: &Stop) -> io::Result<()> {
    cnf::emit_until(formula, stop, |clause| {
        solver.add_clause(clause);
        Ok(())
    })
}

/// Solves, and says whether the solver may be used again. The brake can fail the last flush of
/// the proof with the answer already in hand, so the answer is read from the solver's state.
pub(super) fn decide(solver: &mut Solver<'_>) -> (Verdict<Assignment>, Result<(), SolverError>) {
    let state = solver.solve().map(drop);
    let verdict = match solver.model() {
        Some(model) => Verdict::Solved(model.into_iter().collect()),
        None if solver.failed_core().is_some() => Verdict::Impossible,
        None => Verdict::Unknown,
    };
    (verdict, state)
}

/// A proof file that fails when time or effort has run out.
pub(super) struct Brake<'a, W> {
    pub stop: &'a Stop,
    pub effort: Option<u64>,
    pub file: W,
}

impl<W: Write> Write for Brake<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.effort = self.effort.map(|left| left.saturating_sub(bytes.len() as u64));
        if self.effort == Some(0) || self.stop.is_due() {
            return Err(Stopped.into());
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
