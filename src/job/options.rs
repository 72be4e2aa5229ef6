//! The options of the Rust library, and the request that each job makes of them.

use std::mem::take;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::encode::EncodeRequest;
use super::engine::{EngineOptions, Job};
use super::enumerate::{CountRequest, ListRequest, Which};
use super::hint::HintRequest;
use super::mend::MendRequest;
use super::solve::SolveRequest;
use crate::context::Observer;
use crate::error::Result;
use crate::naming::Naming;
use crate::result::Progress;
use crate::sat::{AtMostOne, Backend, Cardinality, Counter};
use crate::setting::Setting;
use crate::share::Shard;
use crate::solver::{Caller, Engine, Extreme, Setup};

/// Settings for any job. One that cannot take effect makes the call fail.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) caller: Caller,
    pub(super) engine: EngineOptions,
    first: bool,
    explain: bool,
    proof: Option<PathBuf>,
    limit: Option<u128>,
    unique: bool,
    extreme: Option<Extreme>,
    checkpoint: Option<PathBuf>,
    ind: bool,
    annotate: bool,
    pb24: bool,
}

// The solver and the observer are the caller's own, and no run changes the rest.
impl UnwindSafe for Options {}
impl RefUnwindSafe for Options {}

impl Options {
    /// Sets the engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine.engine = engine;
        self
    }

    /// Sets the at-most-one encoding, which implies [`Engine::Sat`].
    pub fn amo(mut self, amo: AtMostOne) -> Self {
        self.engine.encodings.amo = Some(amo);
        self
    }

    /// Sets what the number of queens is counted over, which implies [`Engine::Sat`].
    pub fn cardinality(mut self, cardinality: Cardinality) -> Self {
        self.engine.encodings.cardinality = Some(cardinality);
        self
    }

    /// Sets the encoding of each bound above one, which implies [`Engine::Sat`].
    pub fn counter(mut self, counter: Counter) -> Self {
        self.engine.encodings.counter = Some(counter);
        self
    }

    /// Adds clauses that keep only the first solution of each class under the symmetries that the
    /// problem has. It implies [`Engine::Sat`], and applies to solving and encoding.
    pub fn break_symmetry(mut self, break_symmetry: bool) -> Self {
        self.engine.encodings.break_symmetry = break_symmetry;
        self
    }

    /// Gives varisat the very formula that [`encode`](crate::encode) writes, which implies
    /// [`Engine::Sat`]. Otherwise a roomy board is first tried on a few of its squares, unless an
    /// encoding is named, and a number of queens that plainly cannot fit gets a formula with no
    /// squares.
    pub fn exact(mut self, exact: bool) -> Self {
        self.engine.exact = exact;
        self
    }

    /// Ends each call after this long, with an unknown result.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.engine.limit.timeout = Some(timeout);
        self
    }

    /// Ends a call, with an unknown result, once `flag` has been true.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.caller.cancel = Some(flag);
        self
    }

    /// Sets the number of threads. The default is one for each core, and more than two for each are
    /// not used.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.engine.jobs = Some(jobs);
        self
    }

    /// Varies the engines' choices. With one thread, a seed always gives the same result.
    pub fn seed(mut self, seed: u64) -> Self {
        self.engine.seed = Some(seed);
        self
    }

    /// Makes [`solve`](crate::solve) and [`maximize`](crate::maximize) give the lexicographically
    /// first solution.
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

    /// Makes [`list`](crate::list) and [`count`](crate::count) go through the placements with the
    /// fewest queens or the most, whatever number the problem asks for.
    pub fn extreme(self, extreme: Extreme) -> Self {
        Self { extreme: Some(extreme), ..self }
    }

    /// Puts another SAT solver in varisat's place, which implies [`Engine::Sat`]. It gets the exact
    /// formula. Its models are checked, and "unsatisfiable" is taken on its word.
    pub fn solver(mut self, solver: impl Backend + 'static) -> Self {
        self.engine.solver = Some(Arc::new(solver));
        self
    }

    /// Writes a refutation to `path` if the problem is impossible.
    ///
    /// For a name that ends in `.pbp` it is a VeriPB proof against
    /// [`Run::encode_opb`](crate::Run::encode_opb), and [`maximize`](crate::maximize) refutes one
    /// queen more than its answer. Any other name implies [`Engine::Sat`], and gets a proof against
    /// the exact CNF: LRAT for `.lrat`, and otherwise DRAT.
    ///
    /// A folder, such as `proof/`, gets a formula and a DRAT proof for each cube, with any engine.
    /// For [`list`](crate::list) and [`count`](crate::count), they show that no solution is
    /// missing.
    pub fn proof(self, path: impl Into<PathBuf>) -> Self {
        Self { proof: Some(path.into()), ..self }
    }

    /// Makes [`count`](crate::count), [`solve`](crate::solve) and
    /// [`Run::minimize`](crate::Run::minimize) keep their progress in the file `path`, and go on
    /// from what is there.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Makes [`encode`](crate::encode) give the projection set as `c ind` lines instead of
    /// `c p show`.
    pub fn ind(self, ind: bool) -> Self {
        Self { ind, ..self }
    }

    /// Makes [`encode`](crate::encode) say in comments what each group of clauses is for.
    pub fn annotate(self, annotate: bool) -> Self {
        Self { annotate, ..self }
    }

    /// Makes [`Run::encode_opb`](crate::Run::encode_opb) write the longer header of the
    /// Pseudo-Boolean Competition 2024, with `#equal=` and `intsize=`. Older solvers, such as
    /// clasp, refuse it.
    pub fn pb24(self, pb24: bool) -> Self {
        Self { pb24, ..self }
    }

    /// Gives the report on an impossible problem an [`Explanation`](crate::Explanation).
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Calls `observer`, from any thread, whenever a method begins or finishes one of its tasks.
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.caller.observer = Some(Arc::new(Observer(Box::new(observer))));
        self
    }

    /// Sets what messages call these options.
    pub fn naming(mut self, naming: Naming) -> Self {
        self.caller.naming = naming;
        self
    }

    /// Refuses any option that would have no effect on `job`. Every job begins with this, and a
    /// batch can ask once beforehand.
    pub fn check(&self, job: Job) -> Result<()> {
        let caller = &self.caller;
        match job {
            Job::Solve | Job::Maximize | Job::Minimize => {
                self.to_solve(job, None)?.resolve(caller).map(drop)
            }
            Job::List => self.to_list(None)?.resolve(caller).map(drop),
            Job::Count => self.to_count(None)?.resolve(caller).map(drop),
            Job::Encode => self.to_encode()?.resolve(caller).map(drop),
            Job::Hint => self.to_hint(false)?.resolve(caller).map(drop),
            Job::Mend => self.to_mend()?.resolve(caller).map(drop),
            Job::Audit => self.to_judge(job).map(drop),
        }
    }
}

impl Options {
    /// The request that `make` takes out of a copy of these options. Any that it leaves behind have
    /// no effect on the `job`, and are refused.
    fn request<R>(&self, job: Job, make: impl FnOnce(&mut Self) -> R) -> Result<R> {
        let mut rest = self.clone();
        let request = make(&mut rest);
        let Self {
            caller,
            engine,
            first,
            explain,
            proof,
            limit,
            unique,
            extreme,
            checkpoint,
            ind,
            annotate,
            pb24,
        } = rest;
        let left = [
            (Setting::Solver, engine.solver.is_some()),
            (Setting::Jobs, engine.jobs.is_some_and(|jobs| jobs != 1)),
            (Setting::First, first),
            (Setting::Explain, explain),
            (Setting::Proof, proof.is_some()),
            (Setting::Limit, limit.is_some()),
            (Setting::Unique, unique),
            (Setting::Extreme, extreme.is_some()),
            (Setting::Checkpoint, checkpoint.is_some()),
            (Setting::Ind, ind),
            (Setting::Annotate, annotate),
            (Setting::Pb24, pb24),
        ];
        match left.into_iter().find(|&(_, is_given)| is_given) {
            Some((setting, _)) => Err(caller
                .naming
                .refuse(setting, &format!("has no effect on {job:?}").to_lowercase())),
            None => Ok(request),
        }
    }

    pub(super) fn to_solve(&self, job: Job, shard: Option<Shard>) -> Result<SolveRequest> {
        self.request(job, |own| SolveRequest {
            first: take(&mut own.first),
            max: job == Job::Maximize,
            min: job == Job::Minimize,
            explain: take(&mut own.explain),
            proof: own.proof.take(),
            checkpoint: own.checkpoint.take(),
            shard,
            engine: take(&mut own.engine),
        })
    }

    pub(super) fn to_list(&self, shard: Option<Shard>) -> Result<ListRequest> {
        self.request(Job::List, |own| own.take_list(shard))
    }

    pub(super) fn to_count(&self, shard: Option<Shard>) -> Result<CountRequest> {
        self.request(Job::Count, |own| CountRequest {
            checkpoint: own.checkpoint.take(),
            of: own.take_list(shard),
        })
    }

    pub(super) fn to_hint(&self, next: bool) -> Result<HintRequest> {
        self.request(Job::Hint, |own| HintRequest { next, engine: take(&mut own.engine) })
    }

    pub(super) fn to_mend(&self) -> Result<MendRequest> {
        self.request(Job::Mend, |own| MendRequest { engine: take(&mut own.engine) })
    }

    pub(super) fn to_encode(&self) -> Result<EncodeRequest> {
        let EngineOptions { engine, encodings, exact, limit, seed, .. } = self.engine;
        self.request(Job::Encode, |own| EncodeRequest {
            annotate: take(&mut own.annotate),
            ind: take(&mut own.ind),
            pb24: take(&mut own.pb24),
            encodings,
            seed,
            limit,
            engine,
            exact,
        })
    }

    /// The setup for judging, which may have to do `job` to test a claim.
    pub(super) fn to_judge(&self, job: Job) -> Result<Setup> {
        let engine = self.request(job, |own| take(&mut own.engine))?;
        if job == Job::Audit && engine.solver.is_some() {
            let complaint = "has no effect on an audit, which needs an incremental solver";
            return Err(self.caller.naming.refuse(Setting::Solver, complaint));
        }
        engine.resolve(job, None, &self.caller)
    }

    fn take_list(&mut self, shard: Option<Shard>) -> ListRequest {
        let extreme = self.extreme.take();
        let which = Which {
            limit: self.limit.take(),
            unique: take(&mut self.unique),
            min: extreme == Some(Extreme::Fewest),
            max: extreme == Some(Extreme::Most),
        };
        ListRequest { which, proof: self.proof.take(), shard, engine: take(&mut self.engine) }
    }
}
