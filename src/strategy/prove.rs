//! Writing a VeriPB proof. The verdict comes first, from any engine. The proof then takes the weights
//! of the bound if they are enough, and otherwise branch and bound, with a plain search at its leaves.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::auto::{BOUND_STEPS, is_dense};
use crate::engine::branch::{Aim, BranchAndBound};
use crate::engine::search::Search;
use crate::engine::{Algorithm, Context, Log, bound};
use crate::error::{Attempt, Error, Halt, Result};
use crate::model::Model;
use crate::proof::{Opb, Veripb, polya};
use crate::result::Verdict;
use crate::runtime::{AtomicFile, Stopped};

/// Below this, a node with weights costs the writer more than it saves the checker.
const LEAF_SQUARES: usize = 140;
/// Bytes that take the checker about a quarter of a minute.
const FIRST_ALLOWANCE: u64 = 25_000_000;

pub struct ProofFile<'a> {
    path: &'a Path,
    file: AtomicFile,
}

impl<'a> ProofFile<'a> {
    /// Fails now if the file cannot be written, or if the problem is too large for OPB.
    pub fn create(cx: &Context<'_>, model: &Model<'_>, path: &'a Path) -> Result<Self> {
        model.groups(cx.stop).map(drop).or_else(|halt| halt.or(()))?;
        Ok(Self {
            path,
            file: AtomicFile::create(path).map_err(|error| Error::of_proof(path, &error))?,
        })
    }

    /// `model` must be impossible. Says whether there was time; if not, no file appears.
    pub fn refute(mut self, cx: &Context<'_>, model: &Model<'_>) -> Result<bool> {
        let credited = cx.method.get();
        let written = write(cx, model, &mut self.file).and_then(|()| Ok(self.file.commit()?));
        cx.method.set(credited);
        match written {
            Err(Halt::Failed(Error::Io(error))) => Err(Error::of_proof(self.path, &error)),
            written => written.map(|()| true).or_else(|halt| halt.or(false)),
        }
    }
}

fn write(cx: &Context<'_>, model: &Model<'_>, file: &mut AtomicFile) -> Attempt<()> {
    let opb = Opb::new(model, cx.stop)?;
    let (board, mut log) =
        (opb.board, Veripb::begin(&opb, BufWriter::with_capacity(1 << 16, file))?);
    if let Some(certificate) = bound::certificate(cx, model, BOUND_STEPS) {
        let weights: HashMap<_, _> = certificate.weights().iter().copied().collect();
        let weight = |group| Some((group, *weights.get(&board.line(group))?));
        log.weigh(board, &mut (0..board.count()).filter_map(weight), certificate.threshold())?;
        return Ok(log.end()?);
    } else if model.add() == model.problem.room()
        && model.problem.torus_obstacle(model.add()).is_some()
        && board.capacity() == model.add()
    {
        polya::refute(&mut log, board, model.problem.n())?;
        return Ok(log.end()?);
    }
    let prover = |most| BranchAndBound {
        aim: Aim::Refute,
        ticks: u64::MAX,
        leaves: Some((&Search(u64::MAX), most)),
    };
    let mut leaf = usize::MAX;
    if is_dense(board) && opb.required.len() == board.spanning().count() {
        // The weights make some proofs many times shorter, and others longer. Writing is far quicker than
        // checking, so both ways are tried with a growing allowance.
        for (round, most) in (0..).zip([usize::MAX, LEAF_SQUARES].into_iter().cycle()) {
            let allowance =
                Allowance(FIRST_ALLOWANCE.saturating_mul(4_u64.saturating_pow(round / 2)));
            cx.stop.check()?;
            if prover(most).refute(cx, model, &mut Veripb::begin(&opb, allowance)?).is_ok() {
                leaf = most;
                break;
            }
        }
    }
    match prover(leaf).refute(cx, model, &mut log)? {
        Verdict::Impossible => Ok(log.end()?),
        Verdict::Unknown => Err(Stopped)?,
        Verdict::Solved(_) => Err(Error::Solver(
            "the solver is wrong: it says impossible, but there is a solution".to_owned(),
        ))?,
    }
}

/// Takes so many bytes, and drops them.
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
