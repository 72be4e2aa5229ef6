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
use crate::share::Shard;
use crate::solver::{Caller, Extreme, Selection, Setup};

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
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineOptions,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CountRequest {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub which: Which,
    /// Save the progress in this file every second, and go on from what it holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub checkpoint: Option<PathBuf>,
    /// Do only share I of N of the work, for `merge`; the default format is then json
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    pub shard: Option<Shard>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineOptions,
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
}

impl ListRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<(Setup, Selection)> {
        Ok((self.engine.resolve(Job::List, None, caller)?, self.which.resolve(caller.naming)?))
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
        let naming = caller.naming;
        let selection = self.which.resolve(naming)?;
        let setup = self.engine.resolve(Job::Count, None, caller)?;
        // A count with a limit is a list that keeps nothing.
        if selection.limit.is_some() && !Job::List.is_done_by(setup.engine) {
            let engine = format!("{:?}", setup.engine).to_lowercase();
            let limit = naming.of(Setting::Limit);
            let message = format!("the {engine} engine cannot count with {limit}");
            return Err(Error::setting(Setting::Limit, message));
        }

        let checkpoint = (Setting::Checkpoint, self.checkpoint.is_some());
        let shard = (Setting::Shard, self.shard.is_some());
        let of_the_whole = [
            (Setting::Limit, selection.limit.is_some()),
            (Setting::Min, self.which.min),
            (Setting::Max, self.which.max),
        ];
        naming.keep_apart(checkpoint, &of_the_whole)?;
        naming.keep_apart(shard, &of_the_whole)?;
        check_division(&setup, &[checkpoint, shard])?;
        Ok((Setup { checkpoint: self.checkpoint.clone(), ..setup }, selection))
    }

    pub fn run(&self, problem: &Problem, caller: &Caller) -> Result<Report<Answer>> {
        let (setup, selection) = self.resolve(caller)?;
        Ok(match self.shard {
            Some(shard) => setup.count_shard(problem, selection, shard)?.map(Answer::shard),
            None => setup.count(problem, selection)?.map(Answer::Count),
        })
    }
}
