//! Writing a VeriPB proof for a problem that some engine has found impossible.
//!
//! The proof takes the shortest argument that works: Pólya's for a full torus, then the weights of
//! the bound, and otherwise a tree of branches.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::auto::over_search;
use crate::context::Context;
use crate::engine::{bound, search};
use crate::error::{Attempt, Error, Halt, finished};
use crate::model::{Model, Packing};
use crate::plan::questions::{FIRST_PROOF_BYTES, PROOF_LEAF_SQUARES};
use crate::plan::solve::{BOUND_STEPS, is_dense};
use crate::proof::{Opb, Veripb, polya};
use crate::runtime::AtomicFile;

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
    } else if let Some(bound::Evidence { weights, .. }) = bound::refutation(cx, model, BOUND_STEPS)?
    {
        log.add_up(weights.of_constraints.into_iter().enumerate(), weights.unit)?;
        None
    } else if let Some(packing) = constraints.as_packing() {
        over_search(leaf_squares(cx, &opb, &packing)?).solve(cx, &packing, Some(&mut log))?.answer
    } else {
        log.prepare_for_search()?;
        search::refute(cx, constraints, &mut log)?.answer
    };
    if solution.is_some() {
        let lie = "the solver is wrong: it says impossible, but there is a solution";
        return Err(Error::Solver(lie.to_owned()).into());
    }
    Ok(log.end()?)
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
