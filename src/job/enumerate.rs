//! The requests to list the solutions and to count them.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::answer::Answer;
use super::engine::{EngineOptions, Job, check_division};
use crate::board::{Placement, Problem};
use crate::error::{Error, Result};
use crate::naming::Naming;
use crate::result::{Count, Report};
use crate::setting::Setting;
use crate::share::{CheckpointFile, Shard};
use crate::solver::{Caller, Drat, Extreme, Selection, Setup};

// Which solutions are listed or counted.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Which {
    /// Stop after this many solutions
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub limit: Option<u128>,
    /// Take one solution of each class, under the symmetries that the problem has
    #[cfg_attr(feature = "cli", arg(long))]
    pub unique: bool,
    /// Take the placements with as few queens as will do
    #[cfg_attr(feature = "cli", arg(long))]
    pub min: bool,
    /// Take the placements with as many queens as fit
    #[cfg_attr(feature = "cli", arg(long))]
    pub max: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ListRequest {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub which: Which,
    /// Prove that no solution is missing: write a formula and a DRAT proof for each cube
    #[cfg_attr(feature = "cli", arg(long, value_name = "FOLDER/"))]
    pub proof: Option<PathBuf>,
    /// Do only share I of N of the work. Give every share the same other flags; then join their
    /// lists with cat, or their counts with `merge`
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    pub shard: Option<Shard>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineOptions,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CountRequest {
    /// Save the progress in this file every second, and go on from what it holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub checkpoint: Option<PathBuf>,
    // A count takes every option of a list.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub of: ListRequest,
}

impl Which {
    fn resolve(self, naming: Naming) -> Result<Selection> {
        naming.keep_apart((Setting::Min, self.min), &[(Setting::Max, self.max)])?;
        if self.limit == Some(0) {
            return Err(naming.refuse(Setting::Limit, "must be at least 1"));
        }
        let extreme = self.min.then_some(Extreme::Fewest).or(self.max.then_some(Extreme::Most));
        Ok(Selection { limit: self.limit, unique: self.unique, extreme })
    }

    /// The options that need the whole of the work in one run.
    fn of_the_whole(self) -> [(Setting, bool); 3] {
        [(Setting::Limit, self.limit.is_some()), (Setting::Min, self.min), (Setting::Max, self.max)]
    }
}

impl ListRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<(Setup, Selection)> {
        self.resolve_for(Job::List, caller)
    }

    fn resolve_for(&self, job: Job, caller: &Caller) -> Result<(Setup, Selection)> {
        let naming = caller.naming;
        let selection = self.which.resolve(naming)?;
        let proof = self.proof.as_deref().map(Drat::at);
        if matches!(proof, Some(Drat::File(_))) {
            let complaint = "of a list or a count needs a folder, such as proof/";
            return Err(naming.refuse(Setting::Proof, complaint));
        }
        let setup = self.engine.resolve(job, proof, caller)?;

        // A count with a limit or a proof is a list that keeps nothing.
        let limit = (Setting::Limit, selection.limit.is_some());
        let proof = (Setting::Proof, self.proof.is_some());
        for (setting, is_given) in [limit, proof] {
            if is_given && !Job::List.is_done_by(setup.engine) {
                let engine = format!("{:?}", setup.engine).to_lowercase();
                let message =
                    format!("the {engine} engine cannot count with {}", naming.of(setting));
                return Err(Error::setting(setting, message));
            }
        }

        let shard = (Setting::Shard, self.shard.is_some());
        naming.keep_apart(proof, &[limit])?;
        naming.keep_apart(shard, &self.which.of_the_whole())?;
        check_division(&setup, &[shard])?;
        Ok((Setup { shard: self.shard, ..setup }, selection))
    }

    /// Passes each solution to `visit` as it is found, until `visit` breaks.
    pub fn run(
        &self,
        problem: &Problem,
        caller: &Caller,
        visit: &mut dyn FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        let (setup, selection) = self.resolve(caller)?;
        setup.list(problem, selection, visit)
    }
}

impl CountRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<(Setup, Selection)> {
        let (mut setup, selection) = self.of.resolve_for(Job::Count, caller)?;
        let checkpoint = (Setting::Checkpoint, self.checkpoint.is_some());
        caller.naming.keep_apart(checkpoint, &self.of.which.of_the_whole())?;
        caller.naming.keep_apart(checkpoint, &[(Setting::Proof, self.of.proof.is_some())])?;
        check_division(&setup, &[checkpoint])?;
        setup.checkpoint = self.checkpoint.clone().map(|path| CheckpointFile { path, job: None });
        Ok((setup, selection))
    }

    pub fn run(&self, problem: &Problem, caller: &Caller) -> Result<Report<Answer>> {
        let (setup, selection) = self.resolve(caller)?;
        Ok(match self.of.shard {
            Some(shard) => setup.count_shard(problem, selection, shard)?.map(Answer::shard),
            None => setup.count(problem, selection)?.map(Answer::Count),
        })
    }
}
