//! How to run, and which choices go together.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use super::Progress;
use crate::cnf::AtMostOne;
use crate::encoder::{Cardinality, Style};
use crate::error::{Error, Result};
use crate::sat::outside::Solver;
use crate::shard::Shard;

/// A way to solve, list and count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Engine {
    /// Choose by the shape of the problem
    #[default]
    Auto,
    /// Encode to CNF and run varisat
    Sat,
    /// The baseline: row by row, on bit masks
    Backtrack,
    /// Complete search on the tightest row or column
    Search,
    /// A greedy start and swaps, for huge boards; never says "impossible"
    Repair,
    /// Meet in the middle; only counts, and only full boards of up to 27 open rows
    Count,
}

impl Engine {
    fn takes_threads(self) -> bool {
        matches!(self, Self::Auto | Self::Search | Self::Count)
    }

    fn takes_a_seed(self) -> bool {
        !matches!(self, Self::Backtrack | Self::Count)
    }
}

/// Settings for [`solve`](crate::solve), [`list`](crate::list), [`count`](crate::count) and
/// [`encode`](crate::encode). A setting that cannot take effect makes the call fail.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) amo: Option<AtMostOne>,
    pub(crate) cardinality: Option<Cardinality>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) jobs: Option<usize>,
    pub(crate) seed: Option<u64>,
    pub(crate) first: bool,
    pub(crate) limit: Option<u128>,
    pub(crate) solver: Option<Solver>,
    pub(crate) proof: Option<PathBuf>,
    pub(crate) explain: bool,
    pub(crate) unique: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) progress: Option<Arc<Progress>>,
}

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Solve,
    Max,
    List,
    Count,
    Encode,
}

impl Options {
    /// Sets the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the at-most-one encoding, which implies [`Engine::Sat`].
    pub fn amo(self, amo: AtMostOne) -> Self {
        Self { amo: Some(amo), ..self }
    }

    /// Sets the encoding of the number of queens, which implies [`Engine::Sat`].
    pub fn cardinality(self, cardinality: Cardinality) -> Self {
        Self { cardinality: Some(cardinality), ..self }
    }

    /// Ends each call after this long, with an unknown result.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Ends a call, with an unknown result, once `flag` is true.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Sets the number of threads. The default is one for each core.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Varies the engines' choices. With one thread, a seed always gives the same result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Makes [`solve`](crate::solve) give the lexicographically first solution.
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Stops [`list`](crate::list) and [`count`](crate::count) after this many solutions.
    pub fn limit(self, limit: u128) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Makes [`list`](crate::list) and [`count`](crate::count) take one solution of each class
    /// under the symmetries that the problem has.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// The part of the work that is this run's.
    pub(crate) fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.jobs.unwrap_or_else(cores).min(rayon::max_num_threads())
    }

    pub(crate) fn style(&self) -> Style {
        Style {
            amo: self.amo.unwrap_or_default(),
            cardinality: self.cardinality.unwrap_or_default(),
            seed: self.seed.unwrap_or(0),
        }
    }

    /// The first option given that only the SAT engine can follow.
    fn sat_option(&self) -> Option<&'static str> {
        let given = [
            (self.amo.is_some(), "--amo"),
            (self.cardinality.is_some(), "--cardinality"),
            (self.solver.is_some(), "--solver"),
            (self.proof.is_some(), "--proof"),
        ];
        given.into_iter().find_map(|(given, name)| given.then_some(name))
    }

    /// The engine that was named or implied.
    pub(crate) fn chosen_engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.sat_option().is_some() => Engine::Sat,
            engine => engine,
        }
    }

    /// These options for `engine`, without those that it has no use for.
    pub(crate) fn for_engine(&self, engine: Engine) -> Self {
        Self {
            engine,
            jobs: self.jobs.filter(|_| engine.takes_threads()),
            seed: self.seed.filter(|_| engine.takes_a_seed()),
            ..self.clone()
        }
    }

    /// Refuses any option that would have no effect on `job`.
    pub(crate) fn check(&self, job: Job) -> Result<()> {
        let engine = self.chosen_engine();
        if let Some(option) = self.sat_option().filter(|_| engine != Engine::Sat) {
            return Err(Error::Options(format!("{option} needs the sat engine")));
        }
        let enumerates = matches!(job, Job::List | Job::Count);
        let refusals = [
            (
                job == Job::Encode && !matches!(engine, Engine::Auto | Engine::Sat),
                "only the sat engine encodes",
            ),
            (self.first && job == Job::Max, "--first cannot be combined with --max"),
            (self.first && job != Job::Solve, "--first applies only to solve"),
            (self.limit.is_some() && !enumerates, "--limit applies only to list and count"),
            (
                self.first && engine == Engine::Repair,
                "--first needs a complete engine, and repair is not",
            ),
            (
                enumerates && engine == Engine::Repair,
                "the repair engine finds one solution, and cannot list or count",
            ),
            (
                self.proof.is_some() && self.solver.is_some(),
                "--proof comes from varisat, so it cannot be combined with --solver",
            ),
            (
                self.proof.is_some() && (self.first || job == Job::Max),
                "--proof covers one formula, and --first and --max solve many",
            ),
            (
                self.explain && job == Job::Max,
                "--explain has no effect with --max, which is never impossible",
            ),
            (
                self.explain && engine == Engine::Repair,
                "--explain has no effect with repair, which never says impossible",
            ),
            (self.unique && !enumerates, "--unique applies only to list and count"),
            (
                self.shard.is_some() && !engine.takes_threads(),
                "--shard needs the auto, search or count engine",
            ),
            (
                self.shard.is_some()
                    && (self.first || self.explain || self.limit.is_some() || job == Job::Max),
                "--shard cannot be combined with --first, --max, --explain or --limit, which need the whole problem",
            ),
            (
                engine == Engine::Count && (job != Job::Count || self.limit.is_some()),
                "the count engine serves only `count` without --limit, and `compare --count`",
            ),
            (self.limit == Some(0), "--limit must be at least 1"),
            (
                self.jobs.is_some_and(|jobs| !(1..=1024).contains(&jobs)),
                "--jobs must be from 1 to 1024",
            ),
            (
                self.jobs > Some(1) && !engine.takes_threads(),
                "--jobs above 1 has no effect: this engine runs on one thread",
            ),
            (
                self.seed.is_some() && !engine.takes_a_seed(),
                "--seed has no effect: this engine makes no random choice",
            ),
        ];
        match refusals.into_iter().find(|&(applies, _)| applies) {
            Some((_, message)) => Err(Error::Options(message.to_owned())),
            None => Ok(()),
        }
    }
}
