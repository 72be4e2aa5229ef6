//! One share of a job. How the work is divided depends on the problem, the engine and the number of shards,
//! and on nothing else.

use super::options::Job;
use super::run::Run;
use crate::context::Credited;
use crate::error::Result;
use crate::result::{HALVES, Method, Outcome, Report, ShardResult, Share};
use crate::runtime::Shard;

impl Run<'_> {
    /// Does one share of [`Job::Solve`] or [`Job::Count`], for [`merge`](crate::merge).
    pub fn shard(self, job: Job, shard: Shard) -> Result<Report<ShardResult>> {
        let mut report = self.report(job, Some(shard), |solver, model| {
            let Credited { answer: (share, finished), method } = if job == Job::Count {
                self.tally(solver, model)?.map(|(tally, finished)| (Share::Count(tally), finished))
            } else {
                let share = |outcome: Outcome| {
                    (Share::Solve(outcome.placement().cloned()), outcome != Outcome::Unknown)
                };
                self.checked(solver, solver.solve(model))?.map(share)
            };
            let result = ShardResult {
                problem: self.problem.clone(),
                shard,
                // Results without a fingerprint are matched by these names alone.
                split: if method == Method::Count { HALVES } else { "search-1" }.to_owned(),
                fingerprint: finished.then(|| solver.cx.fingerprint()),
                engine: None,
                finished,
                refuted: finished && matches!(method, Method::Bound | Method::Theorem),
                share,
                place: None,
            };
            Ok(Credited { answer: result, method })
        })?;
        report.answer.engine = Some(report.engine());
        Ok(report)
    }
}
