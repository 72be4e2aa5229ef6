//! One varisat that answers a run of questions, and keeps what it has learned from each for the next.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::stoppable::{Brake, PROOF_BYTE, decide, load};
use crate::result::Verdict;
use crate::runtime::{Budget, Stop, Stopped};
use crate::sat::cnf::{Assignment, Formula, Lit};

pub(crate) struct Incremental<'a> {
    solver: Solver<'a>,
    stop: &'a Stop,
    bytes_left: Rc<Cell<u64>>,
    /// Whether the brake has stopped varisat, which then cannot be asked again.
    is_spent: bool,
}

impl<'a> Incremental<'a> {
    /// Starts with no clauses.
    pub fn new(stop: &'a Stop) -> Self {
        let (mut solver, brake) = (Solver::new(), Brake::new(stop, u64::MAX, io::sink()));
        let bytes_left = brake.bytes_left.clone();
        // The DRAT formats panic at an assumption, and at a clause that is added after a solve.
        solver.write_proof(brake, ProofFormat::Varisat);
        Self { solver, stop, bytes_left, is_spent: false }
    }

    /// Starts with the clauses of `formula`.
    pub fn of(formula: &dyn Formula, stop: &'a Stop) -> Result<Self, Stopped> {
        let mut incremental = Self::new(stop);
        load(&mut incremental.solver, formula, stop).map_or(Err(Stopped), |()| Ok(incremental))
    }

    pub fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
    }

    /// A model in which the `assumed` literals are true, or `None` if there is none. Once this has spent its
    /// `budget` or been stopped, every later question fails too.
    pub fn solve(
        &mut self,
        assumed: &[Lit],
        budget: Budget,
    ) -> Result<Option<Assignment>, Stopped> {
        if self.is_spent || self.stop.is_due() {
            return Err(Stopped);
        }
        self.bytes_left.set(budget.steps(PROOF_BYTE));
        self.solver.assume(assumed);
        let (verdict, state) = decide(&mut self.solver);
        self.bytes_left.set(u64::MAX);
        self.is_spent = state.is_err();
        match verdict {
            Verdict::Solved(model) => Ok(Some(model)),
            Verdict::Impossible => Ok(None),
            Verdict::Unknown => Err(Stopped),
        }
    }
}
