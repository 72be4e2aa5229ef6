//! One varisat that answers a run of questions, and keeps what it has learned from each for the
//! next.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::stoppable::{Brake, PROOF_BYTE, decide, load};
use crate::result::Verdict;
use crate::runtime::{Budget, Stop, Stopped};
use crate::sat::cnf::{Assignment, Formula, Lit};

/// One varisat for a run of related questions. Each is asked under *assumptions*: literals that are
/// taken to be true for that question alone. What varisat learns holds for the later ones.
///
/// ```
/// use queensat::sat::{Incremental, Stop, Verdict};
/// use queensat::{Options, Problem, Run, Square};
///
/// let (problem, stop) = (Problem::builder(4).build()?, Stop::default());
/// let encoding = Run::new(&problem, &Options::default()).encoding()?;
/// let mut varisat = Incremental::with(&encoding, &stop);
/// let top_row = (0..4).filter_map(|col| encoding.literal(Square::new(0, col)));
/// let are_dead: Vec<bool> = top_row.map(|queen| varisat.ask(&[queen]) == Verdict::Impossible).collect();
/// assert_eq!(are_dead, [true, false, false, true]);
/// # Ok::<(), queensat::Error>(())
/// ```
pub struct Incremental<'a> {
    solver: Solver<'a>,
    stop: &'a Stop,
    bytes_left: Rc<Cell<u64>>,
    /// Whether the brake has stopped varisat, which then cannot be asked again.
    is_spent: bool,
}

impl<'a> Incremental<'a> {
    /// Starts with no clauses.
    pub(crate) fn new(stop: &'a Stop) -> Self {
        let mut solver = Solver::new();
        let brake = Brake::new(stop, u64::MAX, io::sink());
        let bytes_left = brake.bytes_left.clone();
        // The DRAT formats panic at an assumption, and at a clause that is added after a solve.
        solver.write_proof(brake, ProofFormat::Varisat);
        Self { solver, stop, bytes_left, is_spent: false }
    }

    /// Starts with the clauses of `formula`. Once `stop` is due, every answer is
    /// [`Verdict::Unknown`].
    pub fn with(formula: &dyn Formula, stop: &'a Stop) -> Self {
        let mut incremental = Self::new(stop);
        incremental.is_spent = load(&mut incremental.solver, formula, stop).is_err();
        incremental
    }

    /// Decides the formula with the `assumed` literals true.
    pub fn ask(&mut self, assumed: &[Lit]) -> Verdict<Assignment> {
        let answer = self.solve(assumed, Budget::UNLIMITED);
        answer.map_or(Verdict::Unknown, |model| model.map_or(Verdict::Impossible, Verdict::Solved))
    }

    /// Adds a clause for all later questions.
    pub fn add_clause(&mut self, clause: &[Lit]) {
        // varisat panics if it is used after the brake has stopped it.
        if !self.is_spent {
            self.solver.add_clause(clause);
        }
    }

    /// A model in which the `assumed` literals are true, or `None` if there is none. Once this has
    /// spent its `budget` or been stopped, every later question fails too.
    pub(crate) fn solve(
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
