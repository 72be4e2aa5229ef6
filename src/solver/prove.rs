//! Writing a VeriPB proof for a problem that some engine has found impossible.
//!
//! The proof takes the shortest argument that works: Pólya's for a full torus, then the weights of
//! the bound, then parity, and otherwise a tree of branches.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::auto::over_search;
use crate::context::Context;
use crate::engine::bound::{self, Evidence};
use crate::engine::branch::{self, Aim, BranchAndBound};
use crate::engine::relaxation::Sense;
use crate::engine::{parity, search};
use crate::error::{Attempt, Error, Halt, finished};
use crate::model::{Constraints, Model, Packing};
use crate::plan::questions::{FIRST_PROOF_BYTES, PROOF_LEAF_SQUARES};
use crate::plan::solve::{BOUND_STEPS, first_turn_on, is_dense};
use crate::proof::{Opb, Veripb, polya};
use crate::runtime::{AtomicFile, Budget};

pub struct ProofFile<'a> {
    path: &'a Path,
    file: AtomicFile,
}

impl<'a> ProofFile<'a> {
    /// Fails now if the file cannot be written, or if the problem is too large for OPB.
    pub fn create(cx: &Context<'_>, model: &Model, path: &'a Path) -> Result<Self, Error> {
        finished(model.constraints(cx.stop))?;
        let file = AtomicFile::create(path).map_err(|error| Error::of_proof(path, &error))?;
        Ok(Self { path, file })
    }

    /// Writes the proof that `model` is impossible. If that is stopped, no file appears.
    pub fn refute(mut self, cx: &Context<'_>, model: &Model) -> Attempt<()> {
        match write(cx, model, &mut self.file).and_then(|()| Ok(self.file.commit()?)) {
            Err(Halt::Failed(Error::Io(error))) => Err(Error::of_proof(self.path, &error).into()),
            written => written,
        }
    }
}

/// The error for a proof that has come across a solution of what was found to be impossible.
pub fn contradicted() -> Error {
    Error::Solver("the solver is wrong: it says impossible, but there is a solution".to_owned())
}

fn write(cx: &Context<'_>, model: &Model, file: &mut AtomicFile) -> Attempt<()> {
    let problem = model.problem();
    let opb = Opb::new(model, cx.stop)?;
    let constraints = opb.constraints;
    let board = opb.constraints.groups();
    let mut log = Veripb::begin(&opb, BufWriter::with_capacity(1 << 16, file))?;
    let is_full = model.add() == problem.room() && board.capacity() == model.add();
    let solution = if is_full && problem.torus_obstacle().is_some() {
        polya::refute(&mut log, board, problem.n())?;
        None
    } else if let Some(Evidence { sense, weights, .. }) = bound::refutation(cx, model, BOUND_STEPS)?
    {
        let of_total = (constraints.total(), weights.of_total(sense));
        log.add_up(weights.of_constraints.into_iter().enumerate().chain([of_total]), weights.unit)?;
        None
    } else if let Some(odd) = parity::contradiction(constraints, &opb.required, cx.stop)
        .filter(|_| !constraints.has_only_groups())
    {
        log.refute_by_parity(&odd)?;
        None
    } else if let Some(packing) = constraints.as_packing() {
        over_search(leaf_squares(cx, &opb, &packing)?).solve(cx, &packing, Some(&mut log))?.answer
    } else if let Some(sense) = sense_that_beats_the_search(cx, model, constraints)? {
        BranchAndBound::new(Aim::Refute, sense, Budget::UNLIMITED)
            .solve(cx, constraints, Some(&mut log))?
            .answer
    } else {
        log.prepare_for_search()?;
        search::refute(cx, constraints, &mut log)?.answer
    };
    if solution.is_some() {
        return Err(contradicted().into());
    }
    Ok(log.end()?)
}

/// Races branch and bound against the search, with no log and with budgets that double. Gives the
/// sense in which branch and bound came to a verdict first, if it did.
fn sense_that_beats_the_search(
    cx: &Context<'_>,
    model: &Model,
    board: &Constraints,
) -> Attempt<Option<Sense>> {
    let mut budget = first_turn_on(board);
    while board.squares().len() <= branch::MAX_SQUARES
        && finished(search::solve(cx, board, budget))?.is_none()
    {
        for sense in bound::senses(model) {
            cx.stop.check()?;
            let engine = BranchAndBound::new(Aim::Refute, sense, budget.times(4));
            if finished(engine.solve(cx, board, None))?.is_some() {
                return Ok(Some(sense));
            }
        }
        budget = budget.times(2);
    }
    Ok(None)
}

/// The size of node at which branch and bound should hand over to the search.
///
/// On a full, dense board, weights at the top of the tree make some proofs many times shorter, and
/// others longer. Writing is far quicker than checking, so both ways are tried, with a growing
/// allowance of bytes.
fn leaf_squares(cx: &Context<'_>, opb: &Opb<'_>, board: &Packing) -> Attempt<usize> {
    if !is_dense(board) || opb.required.len() < board.groups().spanning().count() {
        return Ok(usize::MAX);
    }
    let mut allowance = FIRST_PROOF_BYTES;
    loop {
        for squares in [usize::MAX, PROOF_LEAF_SQUARES] {
            cx.stop.check()?;
            let mut log = Veripb::begin(opb, Allowance(allowance))?;
            if over_search(squares).solve(cx, board, Some(&mut log)).is_ok() {
                return Ok(squares);
            }
        }
        allowance = allowance.saturating_mul(4);
    }
}

/// A file that keeps nothing, and is full after so many bytes.
struct Allowance(u64);

impl Write for Allowance {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len() as u64).ok_or(io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
