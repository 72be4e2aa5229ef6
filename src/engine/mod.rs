//! The algorithms, one to a file or folder. None calls another or chooses one, and nothing that
//! they say has been checked yet.

pub(crate) mod backtrack;
pub(crate) mod bound;
pub(crate) mod branch;
mod context;
pub(crate) mod deduction;
pub(crate) mod formula;
mod log;
mod masks;
#[allow(clippy::needless_range_loop, reason = "see `runtime::simd`")]
pub(crate) mod meet_in_middle;
pub(crate) mod repair;
pub(crate) mod sat;
#[allow(clippy::needless_range_loop, reason = "see `runtime::simd`")]
pub(crate) mod search;
pub(crate) mod sweep;
pub(crate) mod symmetric;
#[cfg(test)]
mod tests;
pub(crate) mod torus;

use std::ops::ControlFlow;

pub(crate) use context::{Context, Journal, Observer};
use context::{JOURNAL_TASKS, count_of};
pub(crate) use log::Log;

use crate::board::Square;
use crate::error::{Attempt, Error};
use crate::model::Model;
use crate::result::{Count, Verdict};

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Job {
    /// One solution.
    Solve,
    /// As many queens as fit.
    Maximize,
    /// Every solution.
    List,
    /// The number of solutions.
    Count,
    /// The formula.
    Encode,
    /// What holds in every solution.
    Hint,
}

/// The jobs and options that an engine takes.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub jobs: &'static [Job],
    /// Whether it can tell that there is no solution, or no more.
    pub complete: bool,
    /// Whether it divides its work, among threads and among shards.
    pub threaded: bool,
    pub seeded: bool,
    /// Whether its solutions come in lexicographic order.
    pub ordered: bool,
}

impl Scope {
    pub const EVERY_JOB: &[Job] =
        &[Job::Solve, Job::Maximize, Job::List, Job::Count, Job::Encode, Job::Hint];

    /// A complete engine, on one thread.
    pub const USUAL: Self = Self {
        jobs: &[Job::Solve, Job::Maximize, Job::List, Job::Count, Job::Hint],
        complete: true,
        threaded: false,
        seeded: true,
        ordered: false,
    };
}

/// The added queens of a solution, in any order.
pub(crate) type Queens = Vec<Square>;
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>;

/// An engine. [`Self::scope`] and [`Self::admit`] say what it takes, both to the policy that
/// chooses one and to a user who names it.
pub(crate) trait Algorithm {
    fn scope(&self) -> Scope;

    /// Refuses a problem that this engine does not take, and says why.
    fn admit(&self, _cx: &Context<'_>, _model: &Model<'_>) -> Attempt<()> {
        Ok(())
    }

    fn list(&self, _cx: &Context<'_>, _model: &Model<'_>, _visit: Visit<'_>) -> Attempt<Ending> {
        Err(Error::Options("this engine cannot list".to_owned()).into())
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        first_of(|visit| self.list(cx, model, visit))
    }

    /// Like [`Self::solve`], but explains an "impossible" to `log`.
    fn refute(
        &self,
        _cx: &Context<'_>,
        _model: &Model<'_>,
        _log: &mut dyn Log,
    ) -> Attempt<Verdict<Queens>> {
        Err(Error::Options("this engine gives no proof".to_owned()).into())
    }

    fn count(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
        let mut found = 0;
        let ending = self.list(cx, model, &mut |_| {
            found += 1;
            ControlFlow::Continue(())
        });
        Ok(ending.or_else(|halt| halt.or(Ending::Stopped))?.with_count(found))
    }
}

/// The first solution that an enumeration finds.
pub(crate) fn first_of(
    list: impl FnOnce(Visit<'_>) -> Attempt<Ending>,
) -> Attempt<Verdict<Queens>> {
    let mut found = None;
    let ending = list(&mut |queens| {
        found = Some(queens.to_vec());
        ControlFlow::Break(())
    })?;
    let otherwise =
        if ending == Ending::Exhausted { Verdict::Impossible } else { Verdict::Unknown };
    Ok(found.map_or(otherwise, Verdict::Solved))
}

/// Why an enumeration ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every solution was visited.
    Exhausted,
    /// The visitor had enough.
    Declined,
    /// Time or a budget ran out.
    Stopped,
}

impl Ending {
    pub fn with_count(self, found: u128) -> Count {
        match self {
            Self::Exhausted => Count::Complete(found),
            Self::Declined => Count::Limit(found),
            Self::Stopped => Count::Unknown(found),
        }
    }
}
