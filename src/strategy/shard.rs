//! One share of a job. How the work is divided depends on the problem, the engine and the number
//! of shards, and on nothing else.

use super::options::Engine;
use super::{Run, auto, enumerate};
use crate::engine::meet_in_middle::MeetInMiddle;
use crate::engine::search::Search;
use crate::engine::{Algorithm, Context, Job, bound};
use crate::error::Result;
use crate::model::Model;
use crate::result::{Count, Outcome, Report, ShardResult, Share, Verdict};
use crate::runtime::Shard;

impl Run<'_> {
    /// Does one share of [`Job::Solve`] or [`Job::Count`], for [`merge`](crate::merge).
    pub fn shard(self, job: Job, shard: Shard) -> Result<Report<ShardResult>> {
        self.report(job, Some(shard), |cx, _, model| self.share(cx, job, model))
    }

    fn share(self, cx: &Context<'_>, job: Job, model: &Model<'_>) -> Result<ShardResult> {
        let named = self.options.chosen_engine();
        let meets = named == Engine::Count
            || named == Engine::Auto && job == Job::Count && enumerate::prefers_meeting(cx, model);
        // Results without a fingerprint are matched by these names alone.
        let (engine, split): (&dyn Algorithm, _) =
            if meets { (&MeetInMiddle, "halves-1") } else { (&Search(u64::MAX), "search-1") };
        let refuted = named == Engine::Auto
            && (self.problem.torus_obstacle(model.add()).is_some()
                || bound::certificate(cx, model, auto::BOUND_STEPS).is_some());
        let (share, finished) = if job == Job::Count {
            let all = if refuted { Ok(Count::Complete(0)) } else { engine.count(cx, model) };
            let (tally, finished) =
                self.tally(cx, all.or_else(|halt| halt.or(Count::Unknown(0)))?, refuted);
            (Share::Count(tally), finished)
        } else {
            let outcome = self.checked(if refuted {
                Ok(Verdict::Impossible)
            } else {
                engine.solve(cx, model)
            })?;
            (Share::Solve(outcome.placement().cloned()), outcome != Outcome::Unknown)
        };
        Ok(ShardResult {
            problem: self.problem.clone(),
            shard: cx.shard,
            split: split.to_owned(),
            fingerprint: finished.then(|| cx.fingerprint()),
            finished,
            refuted,
            share,
            place: None,
        })
    }
}
