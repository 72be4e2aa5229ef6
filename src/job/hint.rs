//! The request for a hint.

use super::engine::{EngineOptions, Job};
use crate::board::{Problem, Square};
use crate::error::Result;
use crate::puzzle;
use crate::result::{Hint, Report};
use crate::solver::{Caller, Setup};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct HintRequest {
    /// Give only the next step, or the reason for taking a move back
    #[cfg_attr(feature = "cli", arg(long))]
    pub next: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineOptions,
}

impl HintRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<Setup> {
        self.engine.resolve(Job::Hint, None, caller)
    }

    /// The hint for a player who has `played` these queens.
    pub fn run(
        &self,
        problem: &Problem,
        played: &[Square],
        caller: &Caller,
    ) -> Result<Report<Hint>> {
        let advise = if self.next { puzzle::next_step } else { puzzle::hint };
        advise(&self.resolve(caller)?, problem, played)
    }
}
