//! How to run, and which choices go together.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::auto::Auto;
use super::narrow::NarrowedFirst;
use super::repair::RepairThenSat;
use crate::backend::{Backend, Varisat};
use crate::cnf::AtMostOne;
use crate::encoder::{Cardinality, Style};
use crate::engine::backtrack::Backtrack;
use crate::engine::meet_in_middle::MeetInMiddle;
use crate::engine::sat::Sat;
use crate::engine::search::Search;
use crate::engine::{Algorithm, Job, Observer};
use crate::error::{Error, Result};
use crate::result::Progress;
use crate::runtime::{Stop, simd};

/// A way to solve, list and count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    /// Whether [`Options::jobs`] may be more than 1.
    pub fn is_threaded(self) -> bool {
        Options::default().engine(self).algorithm().scope().threaded
    }

    /// Whether it takes an [`Options::seed`].
    pub fn is_seeded(self) -> bool {
        Options::default().engine(self).algorithm().scope().seeded
    }
}

/// Settings for any job. One that cannot take effect makes the call fail.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) engine: Engine,
    pub(super) amo: Option<AtMostOne>,
    pub(super) cardinality: Option<Cardinality>,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Option<Arc<AtomicBool>>,
    /// Takes the place of those two, where many calls share one clock.
    pub(super) stop: Option<Arc<Stop>>,
    pub(super) jobs: Option<usize>,
    pub(super) seed: Option<u64>,
    pub(super) first: bool,
    pub(super) limit: Option<u128>,
    pub(super) solver: Option<Arc<dyn Backend>>,
    pub(super) proof: Option<PathBuf>,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) explain: bool,
    pub(super) unique: bool,
    pub(super) ind: bool,
    pub(super) annotate: bool,
    pub(super) observer: Option<Arc<Observer>>,
}

// The solver and the observer are the caller's own, and no run changes the rest.
impl UnwindSafe for Options {}
impl RefUnwindSafe for Options {}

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

    /// Ends a call, with an unknown result, once `flag` has been true.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Sets the number of threads. The default is one for each core, and more than two for each are not used.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Varies the engines' choices. With one thread, a seed always gives the same result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Makes [`solve`](crate::solve) and [`maximize`](crate::maximize) give the lexicographically first solution.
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

    /// Puts another SAT solver in varisat's place, which implies [`Engine::Sat`]. It gets the exact
    /// formula. Its models are checked, and "unsatisfiable" is taken on its word.
    pub fn solver(self, solver: impl Backend + 'static) -> Self {
        Self { solver: Some(Arc::new(solver)), ..self }
    }

    /// Writes a refutation to `path` if the problem is impossible.
    ///
    /// For a name that ends in `.pbp` it is a VeriPB proof against [`Run::encode_opb`](crate::Run::encode_opb),
    /// and [`maximize`](crate::maximize) refutes one queen more than its answer. Any other name implies
    /// [`Engine::Sat`], and gets a proof against the exact CNF: LRAT for `.lrat`, and otherwise DRAT.
    pub fn proof(self, path: impl Into<PathBuf>) -> Self {
        Self { proof: Some(path.into()), ..self }
    }

    /// Makes [`count`](crate::count) keep its progress in the file `path`, and go on from what is there.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Makes [`encode`](crate::encode) give the projection set as `c ind` lines instead of `c p show`.
    pub fn ind(self, ind: bool) -> Self {
        Self { ind, ..self }
    }

    /// Makes [`encode`](crate::encode) say in comments what each group of clauses is for.
    pub fn annotate(self, annotate: bool) -> Self {
        Self { annotate, ..self }
    }

    /// Gives the report on an impossible problem an [`Explanation`](crate::Explanation).
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Calls `observer`, from any thread, whenever a method begins or finishes one of its tasks.
    pub fn on_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(Observer(Box::new(observer)))), ..self }
    }

    pub(crate) fn within(self, stop: Arc<Stop>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    pub(super) fn style(&self) -> Style {
        Style {
            amo: self.amo.unwrap_or_default(),
            cardinality: self.cardinality.unwrap_or_default(),
            seed: self.seed.unwrap_or(0),
        }
    }

    /// The path of the proof, if it is for VeriPB or if it is not.
    pub(super) fn proof_for(&self, veripb: bool) -> Option<&Path> {
        let is_pbp = |path: &Path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pbp"))
        };
        self.proof.as_deref().filter(|path| is_pbp(path) == veripb)
    }

    /// The first option given that only the SAT engine can follow.
    fn sat_option(&self) -> Option<&'static str> {
        let given = [
            (self.amo.is_some(), "Options::amo"),
            (self.cardinality.is_some(), "Options::cardinality"),
            (self.solver.is_some(), "Options::solver"),
            (self.proof_for(false).is_some(), "Options::proof"),
        ];
        given.into_iter().find_map(|(given, name)| given.then_some(name))
    }

    /// The engine that was named or implied.
    pub(super) fn chosen_engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.sat_option().is_some() => Engine::Sat,
            engine => engine,
        }
    }

    pub(super) fn algorithm(&self) -> Box<dyn Algorithm> {
        let varisat = Varisat { effort: None, proof: self.proof_for(false).map(Path::to_owned) };
        let sat = Sat { style: self.style(), varisat, external: self.solver.clone() };
        match self.chosen_engine() {
            Engine::Auto => Box::new(Auto),
            Engine::Sat => Box::new(NarrowedFirst(sat)),
            Engine::Backtrack => Box::new(Backtrack(u64::MAX)),
            Engine::Search => Box::new(Search(u64::MAX)),
            Engine::Repair => Box::new(RepairThenSat),
            Engine::Count => Box::new(MeetInMiddle),
        }
    }

    /// Refuses any option that would have no effect on `job`. Every job begins with this, and a
    /// batch can ask once beforehand.
    pub fn check(&self, job: Job) -> Result<()> {
        self.check_share(job, false)
    }

    pub(super) fn check_share(&self, job: Job, sharded: bool) -> Result<()> {
        let refuse = |message: String| Err(Error::Options(message));
        simd::ALLOWED.clone().map_err(Error::Options)?;
        let (engine, scope) = (self.chosen_engine(), self.algorithm().scope());
        let lower = |name: &dyn std::fmt::Debug| format!("{name:?}").to_lowercase();
        // A count with a limit lists.
        let asked = if job == Job::Count && self.limit.is_some() { Job::List } else { job };
        if let Some(option) = self.sat_option().filter(|_| engine != Engine::Sat) {
            return refuse(format!("{option} needs the sat engine"));
        } else if !scope.jobs.contains(&asked) {
            let limited = if !scope.jobs.contains(&job) { "" } else { " with Options::limit" };
            return refuse(format!(
                "the {} engine cannot {}{limited}",
                lower(&engine),
                lower(&job)
            ));
        }
        let (enumerates, solves) =
            (matches!(job, Job::List | Job::Count), matches!(job, Job::Solve | Job::Maximize));
        let [proves, certifies] = [false, true].map(|veripb| self.proof_for(veripb).is_some());
        let needs_all = self.first || self.explain || self.limit.is_some();
        #[rustfmt::skip]
        let refusals = [
            (self.first && !solves, "Options::first applies only to solve"),
            (self.first && !scope.complete, "Options::first needs a complete engine"),
            (self.explain && job != Job::Solve, "Options::explain applies only to solve, and not with Run::maximize"),
            (self.explain && !scope.complete, "Options::explain needs a complete engine"),
            (self.limit.is_some() && !enumerates, "Options::limit applies only to list and count"),
            (self.limit == Some(0), "Options::limit must be at least 1"),
            (self.unique && !enumerates, "Options::unique applies only to list and count"),
            (self.checkpoint.is_some() && asked != Job::Count, "Options::checkpoint applies only to count, and not with Options::limit"),
            (self.checkpoint.is_some() && !scope.threaded, "Options::checkpoint needs an engine that divides its work, such as auto"),
            (self.ind && job != Job::Encode, "Options::ind applies only to encoding"),
            (self.annotate && job != Job::Encode, "Options::annotate applies only to encoding"),
            (certifies && (!solves || sharded), "Options::proof applies only to solve, and not with Run::shard"),
            (certifies && !scope.complete, "Options::proof needs a complete engine"),
            (self.solver.is_some() && job == Job::Encode, "Options::solver has no effect on encoding"),
            (proves && self.solver.is_some(), "Options::proof comes from varisat, not from Options::solver"),
            (proves && (self.first || job != Job::Solve), "Options::proof covers one formula, and this job solves many"),
            (sharded && !scope.threaded, "Run::shard needs an engine that divides its work, such as auto"),
            (sharded && !matches!(job, Job::Solve | Job::Count), "Run::shard applies only to solve and count, and not with Run::maximize"),
            (sharded && needs_all, "Run::shard cannot be combined with Options::first, Options::explain or Options::limit"),
            (self.jobs.is_some_and(|jobs| !(1..=1024).contains(&jobs)), "Options::jobs must be from 1 to 1024"),
            (self.jobs > Some(1) && !scope.threaded, "Options::jobs above 1 has no effect: this engine runs on one thread"),
            (self.seed.is_some() && !scope.seeded, "Options::seed has no effect: this engine makes no random choice"),
        ];
        let refusal = refusals.into_iter().find(|&(applies, _)| applies);
        refusal.map_or(Ok(()), |(_, message)| refuse(message.to_owned()))
    }
}
