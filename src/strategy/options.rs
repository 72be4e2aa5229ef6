//! The settings of a run. [`refusals`](super::refusals) says which go together.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::extreme::Extreme;
use crate::context::Observer;
use crate::model::{Model, symmetries};
use crate::naming::Naming;
use crate::result::Progress;
use crate::runtime::{Stop, Stopped};
use crate::sat::{AtMostOne, Backend, Cardinality, Counter, Style};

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
    /// Whether somebody's formula is the problem.
    Audit,
    /// As few queens as will do.
    Minimize,
}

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
    /// Whether it uses every core by default. [`Self::Sat`] does so only if [`Options::jobs`] says.
    pub fn is_threaded(self) -> bool {
        matches!(self, Self::Auto | Self::Search | Self::Count)
    }

    /// Whether it takes an [`Options::seed`].
    pub fn is_seeded(self) -> bool {
        !matches!(self, Self::Backtrack | Self::Count)
    }
}

/// Settings for any job. One that cannot take effect makes the call fail.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) engine: Engine,
    pub(super) amo: Option<AtMostOne>,
    pub(super) cardinality: Option<Cardinality>,
    pub(super) counter: Option<Counter>,
    pub(super) break_symmetry: bool,
    pub(super) exact: bool,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Option<Arc<AtomicBool>>,
    /// Takes the place of `timeout` and `cancel`, where many calls share one clock.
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
    pub(super) extreme: Option<Extreme>,
    pub(super) ind: bool,
    pub(super) annotate: bool,
    pub(super) pb24: bool,
    pub(crate) naming: Naming,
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

    /// Sets what the number of queens is counted over, which implies [`Engine::Sat`].
    pub fn cardinality(self, cardinality: Cardinality) -> Self {
        Self { cardinality: Some(cardinality), ..self }
    }

    /// Sets the encoding of each bound above one, which implies [`Engine::Sat`].
    pub fn counter(self, counter: Counter) -> Self {
        Self { counter: Some(counter), ..self }
    }

    /// Adds clauses that keep only the first solution of each class under the symmetries that the problem has.
    /// It implies [`Engine::Sat`], and applies to solving and encoding.
    pub fn break_symmetry(self, break_symmetry: bool) -> Self {
        Self { break_symmetry, ..self }
    }

    /// Gives varisat the very formula that [`encode`](crate::encode) writes, which implies [`Engine::Sat`].
    /// Otherwise a roomy board is first tried on a few of its squares, unless an encoding is named, and a
    /// number of queens that plainly cannot fit gets a formula with no squares.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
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

    /// Makes [`list`](crate::list) and [`count`](crate::count) go through the placements with the fewest queens or
    /// the most, whatever number the problem asks for.
    pub fn extreme(self, extreme: Extreme) -> Self {
        Self { extreme: Some(extreme), ..self }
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

    /// Makes [`Run::encode_opb`](crate::Run::encode_opb) write the longer header of the Pseudo-Boolean
    /// Competition 2024, with `#equal=` and `intsize=`. Older solvers, such as clasp, refuse it.
    pub fn pb24(self, pb24: bool) -> Self {
        Self { pb24, ..self }
    }

    /// Gives the report on an impossible problem an [`Explanation`](crate::Explanation).
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Calls `observer`, from any thread, whenever a method begins or finishes one of its tasks.
    pub fn on_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(Observer(Box::new(observer)))), ..self }
    }

    /// Sets what messages call these options.
    pub fn naming(self, naming: Naming) -> Self {
        Self { naming, ..self }
    }

    /// Makes every call end at `stop`, instead of starting a clock of its own.
    pub(crate) fn within(self, stop: Arc<Stop>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The clock for a call that starts now.
    pub(crate) fn start_clock(&self) -> Arc<Stop> {
        self.stop.clone().unwrap_or_else(|| Stop::new(self.timeout, self.cancel.clone()).into())
    }

    /// How `model` is to be encoded.
    pub(super) fn style(&self, model: &Model, stop: &Stop) -> Result<Style, Stopped> {
        let broken = || Ok(symmetries(model.problem(), model.sides(), stop)?.split_off(1));
        Ok(Style {
            amo: self.amo.unwrap_or_default(),
            cardinality: self.cardinality.unwrap_or_default(),
            counter: self.counter.unwrap_or_default(),
            symmetries: if self.break_symmetry { broken()? } else { Vec::new() },
            seed: self.seed.unwrap_or(0),
        })
    }

    /// The path of the proof, if one is wanted of this kind: for VeriPB, or else from varisat.
    pub(super) fn proof_for(&self, veripb: bool) -> Option<&Path> {
        let is_pbp = |path: &Path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pbp"))
        };
        self.proof.as_deref().filter(|path| is_pbp(path) == veripb)
    }

    /// The first option given that only the SAT engine can follow.
    pub(super) fn sat_option(&self) -> Option<&'static str> {
        let given = [
            (self.amo.is_some(), "Options::amo"),
            (self.cardinality.is_some(), "Options::cardinality"),
            (self.counter.is_some(), "Options::counter"),
            (self.break_symmetry, "Options::break_symmetry"),
            (self.exact, "Options::exact"),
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
}
