//! The request for one placement: any, the first, the largest or the smallest.

use std::path::PathBuf;
use std::time::Duration;

use super::answer::Answer;
use super::engine::{EngineOptions, Job, check_division};
use crate::board::Problem;
use crate::error::Result;
use crate::result::Report;
use crate::setting::Setting;
use crate::share::{CheckpointFile, Shard};
use crate::solver::{Caller, Drat, Engine, Selection, Setup, Wishes};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct SolveRequest {
    /// Give the lexicographically first answer
    #[cfg_attr(feature = "cli", arg(long))]
    pub first: bool,
    /// Add as many queens as fit, and say whether that is proven
    #[cfg_attr(feature = "cli", arg(long))]
    pub max: bool,
    /// Add as few queens as will do, and say whether that is proven
    #[cfg_attr(feature = "cli", arg(long))]
    pub min: bool,
    /// If it is impossible, say why: a minimal core, and a counting argument where there is one
    #[cfg_attr(feature = "cli", arg(long))]
    pub explain: bool,
    /// If it is impossible, write a proof: for FOLDER/, a formula and a DRAT proof for each cube;
    /// for VeriPB if the name ends in .pbp; otherwise one DRAT proof (LRAT for .lrat), which
    /// implies --engine sat. With --min it refutes one queen fewer, and with --max one more
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH"))]
    pub proof: Option<PathBuf>,
    /// Save the progress in this file every second, and go on from what it holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub checkpoint: Option<PathBuf>,
    /// Do only share I of N of the work, for `merge`; the default format is then json
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    pub shard: Option<Shard>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineOptions,
}

impl SolveRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<(Setup, Wishes<'_>)> {
        let naming = caller.naming;
        let first = (Setting::First, self.first);
        let max = (Setting::Max, self.max);
        let min = (Setting::Min, self.min);
        let explain = (Setting::Explain, self.explain);
        let proof = (Setting::Proof, self.proof.is_some());
        let shard = (Setting::Shard, self.shard.is_some());
        naming.keep_apart(min, &[max])?;
        naming.keep_apart(explain, &[max, min])?;
        let checkpoint = (Setting::Checkpoint, self.checkpoint.is_some());
        naming.keep_apart(shard, &[first, max, min, explain])?;
        naming.keep_apart(checkpoint, &[first, max, explain, proof])?;

        let drat = self.proof.as_deref().map(Drat::at);
        let for_veripb = self.proof.as_deref().filter(|path| {
            let is_pbp = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("pbp"));
            is_pbp && matches!(drat, Some(Drat::File(_)))
        });
        let drat = drat.filter(|_| for_veripb.is_none());
        let is_in_parts = matches!(drat, Some(Drat::Folder(_)));
        if self.shard.is_some() && self.proof.is_some() && !is_in_parts {
            return Err(naming.refuse(Setting::Proof, "of a shard needs a folder, such as proof/"));
        }
        if drat.is_some() && (self.first || self.max && !is_in_parts) {
            return Err(
                naming.refuse(Setting::Proof, "covers one formula, and this job solves many")
            );
        }

        let job = match (self.max, self.min) {
            (true, _) => Job::Maximize,
            (_, true) => Job::Minimize,
            _ => Job::Solve,
        };
        let mut setup = self.engine.resolve(job, drat, caller)?;
        if setup.engine == Engine::Repair {
            naming.refuse_any(&[first, explain, proof], "needs a complete engine")?;
        }
        check_division(&setup, &[checkpoint, shard])?;

        let job = Some(if self.min { "minimize" } else { "solve" });
        setup.checkpoint = self.checkpoint.clone().map(|path| CheckpointFile { path, job });
        Ok((setup, Wishes { first: self.first, explain: self.explain, proof: for_veripb }))
    }

    pub fn run(&self, problem: &Problem, caller: &Caller) -> Result<Report<Answer>> {
        let (setup, wishes) = self.resolve(caller)?;
        Ok(match self.shard {
            Some(shard) => setup.solve_shard(problem, shard)?.map(Answer::shard),
            None if self.max => setup.maximize(problem, wishes)?.map(Answer::Maximum),
            None if self.min => setup.minimize(problem, wishes)?.map(Answer::Minimum),
            None => setup.solve(problem, wishes)?.map(Answer::Outcome),
        })
    }
}

/// Whether a problem is a region puzzle, and a brief search finds that it has several solutions.
pub fn has_other_solutions(problem: &Problem) -> bool {
    let brief = Setup { jobs: Some(1), timeout: Some(Duration::from_secs(2)), ..Setup::default() };
    !problem.board().regions.is_empty()
        && brief.count(problem, Selection::up_to(2)).is_ok_and(|count| count.answer.found() > 1)
}
