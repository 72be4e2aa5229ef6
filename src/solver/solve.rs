//! Finding one solution, from the engine's queens to a checked answer with its evidence.

use std::path::Path;

use super::engines::Solver;
use super::prove::ProofFile;
use super::setup::{Setup, rejected};
use super::{explain, first};
use crate::board::{Checker, Problem};
use crate::context::{Credited, Solving};
use crate::error::{Result, finished};
use crate::model::Model;
use crate::result::{Outcome, Report};
use crate::share::{Partial, Shard, ShardResult};

/// What is wanted beyond any solution or a bare "impossible".
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    /// The lexicographically first solution.
    pub first: bool,
    /// A core, and a certificate where there is one.
    pub explain: bool,
    /// Where to write a VeriPB proof.
    pub proof: Option<&'a Path>,
}

impl Setup {
    /// Adds the queens that `problem` asks for.
    pub fn solve(&self, problem: &Problem, wishes: Wishes<'_>) -> Result<Report<Outcome>> {
        let mut explanation = None;
        let report = self.report(problem, |solver, model| {
            let cx = solver.cx;
            let proof = wishes.proof.map(|path| ProofFile::create(cx, model, path)).transpose()?;
            let found = if wishes.first {
                first::solve(solver, model)
            } else {
                solver.solve_and_prove(model)
            };
            let outcome = checked(solver, model, found)?;
            if outcome.answer != Outcome::Impossible {
                return Ok(outcome);
            }

            if let Some(proof) = proof
                && finished(proof.refute(cx, model))?.is_none()
            {
                return Ok(outcome.map(|_| Outcome::Unknown));
            }
            if wishes.explain {
                explanation = Some(explain::explain(cx, model, outcome.method)?);
            }
            Ok(outcome)
        })?;
        Ok(Report { explanation, ..report })
    }

    /// Looks for a solution in one `shard` of the work.
    pub fn solve_shard(&self, problem: &Problem, shard: Shard) -> Result<Report<ShardResult>> {
        self.report_shard(problem, shard, |solver, model| {
            let outcome = checked(solver, model, solver.solve_and_prove(model))?;
            let is_finished = outcome.answer != Outcome::Unknown;
            Ok((outcome.map(|own| Partial::Solve(own.placement().cloned())), is_finished))
        })
    }

    /// Does `work` on one shard. It gives what it found, and whether it got to the end.
    pub(super) fn report_shard(
        &self,
        problem: &Problem,
        shard: Shard,
        work: impl FnOnce(Solver<'_>, &Model) -> Result<(Credited<Partial>, bool)>,
    ) -> Result<Report<ShardResult>> {
        let mut fingerprint = None;
        let report =
            Self { shard: Some(shard), ..self.clone() }.report(problem, |solver, model| {
                let (partial, is_finished) = work(solver, model)?;
                fingerprint = is_finished.then(|| solver.cx.share.fingerprint());
                Ok(partial)
            })?;
        let result = ShardResult::new(problem, shard, &report, fingerprint);
        Ok(report.map(|_| result))
    }
}

/// Gives a solver's queens the independent check. Being stopped is the outcome `Unknown`.
fn checked(solver: Solver<'_>, model: &Model, found: Solving) -> Result<Credited<Outcome>> {
    let Some(Credited { answer, method }) = finished(found)? else {
        solver.cx.share.refuse_foreign(solver.cx.stop)?;
        return Ok(Credited { answer: Outcome::Unknown, method: solver.cx.latest() });
    };
    let placement = answer.map(|queens| Checker::new(model.problem()).placement(queens));
    let placement = placement.transpose().map_err(rejected)?;
    Ok(Credited { answer: placement.map_or(Outcome::Impossible, Outcome::Solved), method })
}
