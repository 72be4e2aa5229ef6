//! Running varisat so that it can be stopped.
//!
//! varisat has no time limit, but it gives up when its proof cannot be written. So it always writes
//! one, to a [`Brake`] that fails once time is up. It works on the calling thread, so nothing of it
//! is left when a call returns.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::solver::SolverError;
use varisat::{ExtendFormula, Solver};

use crate::result::Verdict;
use crate::runtime::{Budget, Stop, Stopped};
use crate::sat::cnf::{self, Assignment, Formula};

/// The cost of one byte of a binary proof. varisat does not tell its conflicts, but the length of
/// its proof measures how much it has learned, and is the same on every run.
pub(super) const PROOF_BYTE: Budget = Budget::nanoseconds(200);

/// Hands the clauses of `formula` to varisat, unless `stop` comes first.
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

/// A proof file that fails when time is up, or when it has taken `bytes_left`.
pub(super) struct Brake<'a, W> {
    stop: &'a Stop,
    /// It is shared, so that it can be set again after varisat has taken the brake.
    pub bytes_left: Rc<Cell<u64>>,
    file: W,
}

impl<'a, W> Brake<'a, W> {
    pub fn new(stop: &'a Stop, bytes: u64, file: W) -> Self {
        Self { stop, bytes_left: Rc::new(Cell::new(bytes)), file }
    }
}

impl<W: Write> Write for Brake<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes_left.update(|left| left.saturating_sub(bytes.len() as u64));
        if self.bytes_left.get() == 0 || self.stop.is_due() {
            return Err(Stopped.into());
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
