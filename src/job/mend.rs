//! The request to mend a puzzle.

use super::engine::{EngineOptions, Job};
use crate::board::Problem;
use crate::error::Result;
use crate::puzzle;
use crate::result::{Mending, Report};
use crate::solver::{Caller, Setup};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct MendRequest {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineOptions,
}

impl MendRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<Setup> {
        self.engine.resolve(Job::Mend, None, caller)
    }

    pub fn run(&self, problem: &Problem, caller: &Caller) -> Result<Report<Mending>> {
        puzzle::mend(&self.resolve(caller)?, problem)
    }
}
