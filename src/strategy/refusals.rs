//! Which options go together. One that cannot take effect is an error, and is never ignored.

use super::options::{Engine, Job, Options};
use crate::error::{Error, Result};
use crate::runtime::simd;

impl Engine {
    fn does(self, job: Job) -> bool {
        match self {
            Self::Auto | Self::Sat => true,
            Self::Backtrack | Self::Search => job != Job::Encode,
            Self::Repair => matches!(job, Job::Solve | Job::Maximize),
            Self::Count => job == Job::Count,
        }
    }
}

impl Options {
    /// Refuses any option that would have no effect on `job`. Every job begins with this, and a
    /// batch can ask once beforehand.
    pub fn check(&self, job: Job) -> Result<()> {
        self.check_share(job, false)
    }

    pub(super) fn check_share(&self, job: Job, is_shard: bool) -> Result<()> {
        let refuse = |message: String| Err(Error::Options(message));
        simd::ALLOWED.clone().map_err(Error::Options)?;
        let (engine, name) = (self.chosen_engine(), |option| self.naming.of(option));
        // A count with a limit is a listing that keeps nothing.
        let asked = if job == Job::Count && self.limit.is_some() { Job::List } else { job };
        if let Some(option) = self.sat_option().filter(|_| engine != Engine::Sat) {
            return refuse(format!("{} needs the sat engine", name(option)));
        } else if !engine.does(asked) {
            let limited = engine.does(job).then(|| format!(" with {}", name("Options::limit")));
            let cannot = format!("the {engine:?} engine cannot {job:?}").to_lowercase();
            return refuse(cannot + &limited.unwrap_or_default());
        }
        let (enumerates, solves) = (
            matches!(job, Job::List | Job::Count),
            matches!(job, Job::Solve | Job::Maximize | Job::Minimize),
        );
        let [proves, certifies] = [false, true].map(|veripb| self.proof_for(veripb).is_some());
        let (complete, threaded) = (engine != Engine::Repair, engine.is_threaded());
        // A formula is split into cubes, unless it is to have one proof.
        let splits = threaded || engine == Engine::Sat && !proves && job != Job::Encode;
        let extreme = if job == Job::Minimize { "Run::minimize" } else { "Run::maximize" };
        // Each message is an option, a complaint, and any other option that the complaint ends with.
        #[rustfmt::skip]
        let refusals = [
            (self.first && !solves, "Options::first", "applies only to solve", None),
            (self.first && !complete, "Options::first", "needs a complete engine", None),
            (self.explain && job != Job::Solve, "Options::explain", "applies only to solve, and not with ", Some(extreme)),
            (self.explain && !complete, "Options::explain", "needs a complete engine", None),
            (self.limit.is_some() && !enumerates, "Options::limit", "applies only to list and count", None),
            (self.limit == Some(0), "Options::limit", "must be at least 1", None),
            (self.unique && !enumerates, "Options::unique", "applies only to list and count", None),
            (self.extreme.is_some() && !enumerates, "Options::extreme", "applies only to list and count", None),
            (self.extreme.is_some() && is_shard, "Options::extreme", "cannot be combined with ", Some("Run::shard")),
            (self.extreme.is_some() && self.checkpoint.is_some(), "Options::extreme", "cannot be combined with ", Some("Options::checkpoint")),
            (self.checkpoint.is_some() && asked != Job::Count, "Options::checkpoint", "applies only to count, and not with ", Some("Options::limit")),
            (self.checkpoint.is_some() && !threaded, "Options::checkpoint", "needs an engine that divides its work, such as auto", None),
            (self.ind && job != Job::Encode, "Options::ind", "applies only to encoding", None),
            (self.annotate && job != Job::Encode, "Options::annotate", "applies only to encoding", None),
            (self.pb24 && job != Job::Encode, "Options::pb24", "applies only to encoding", None),
            (self.break_symmetry && !solves && job != Job::Encode, "Options::break_symmetry", "drops solutions, so it cannot be used to count or list; for one solution of each class, use ", Some("Options::unique")),
            (self.solver.is_some() && job == Job::Audit, "Options::solver", "has no effect on an audit, which needs an incremental solver", None),
            (certifies && (!solves || is_shard), "Options::proof", "applies only to solve, and not with ", Some("Run::shard")),
            (certifies && !complete, "Options::proof", "needs a complete engine", None),
            (self.solver.is_some() && job == Job::Encode, "Options::solver", "has no effect on encoding", None),
            (proves && self.solver.is_some(), "Options::proof", "comes from varisat, not from ", Some("Options::solver")),
            (proves && (self.first || !matches!(job, Job::Solve | Job::Minimize)), "Options::proof", "covers one formula, and this job solves many", None),
            (is_shard && !splits, "Run::shard", "needs an engine that divides its work, such as auto", None),
            (is_shard && !matches!(job, Job::Solve | Job::Count), "Run::shard", "applies only to solve and count, and not with ", Some(extreme)),
            (is_shard && self.first, "Run::shard", "cannot be combined with ", Some("Options::first")),
            (is_shard && self.explain, "Run::shard", "cannot be combined with ", Some("Options::explain")),
            (is_shard && self.limit.is_some(), "Run::shard", "cannot be combined with ", Some("Options::limit")),
            (self.jobs.is_some_and(|jobs| !(1..=1024).contains(&jobs)), "Options::jobs", "must be from 1 to 1024", None),
            (self.jobs > Some(1) && !splits, "Options::jobs", "above 1 has no effect: this engine runs on one thread", None),
            (self.seed.is_some() && !engine.is_seeded(), "Options::seed", "has no effect: this engine makes no random choice", None),
        ];
        let first = refusals.into_iter().find(|refusal| refusal.0);
        let Some((_, option, complaint, other)) = first else { return Ok(()) };
        refuse(format!("{} {complaint}{}", name(option), other.map(name).unwrap_or_default()))
    }

    /// Refuses the options that have no effect on this form of the formula.
    pub(super) fn check_notation(&self, notation: Notation) -> Result<()> {
        let (is_cnf, is_dimacs) = (notation != Notation::Opb, notation == Notation::Dimacs);
        let uses = [
            (self.amo.is_some(), "Options::amo", is_cnf),
            (self.cardinality.is_some(), "Options::cardinality", is_cnf),
            (self.counter.is_some(), "Options::counter", is_cnf),
            (self.break_symmetry, "Options::break_symmetry", is_cnf),
            (self.seed.is_some(), "Options::seed", is_cnf),
            (self.ind, "Options::ind", is_dimacs),
            (self.annotate, "Options::annotate", is_dimacs),
            (self.pb24, "Options::pb24", !is_cnf),
        ];
        let idle = uses.into_iter().find(|&(is_given, _, is_used)| is_given && !is_used);
        idle.map_or(Ok(()), |(_, option, _)| {
            Err(Error::Options(format!("{} has no effect on {notation}", self.naming.of(option))))
        })
    }
}

/// A form in which a formula is given out.
#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
pub(super) enum Notation {
    #[display("DIMACS")]
    Dimacs,
    #[display("OPB")]
    Opb,
    #[display("plain clauses")]
    Clauses,
}
