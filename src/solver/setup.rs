//! The resolved settings of a run, and what every job does before and after its own work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::engines::{Engine, SatSetup, Solver};
use crate::board::{Fault, Problem};
use crate::context::{Context, Credited, Observer, Record};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::naming::Naming;
use crate::result::{Method, Report};
use crate::runtime::{Stop, cores};
use crate::setting::Setting;
use crate::share::{Checkpoint, CheckpointFile, Shard, Share};
use crate::write::json::{Keys, problem_json};

/// What a client gives a job besides its options: the means to stop it and to hear from it.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub naming: Naming,
    pub cancel: Option<Arc<AtomicBool>>,
    /// Takes the place of `cancel` and any time limit, where many calls share one clock.
    pub stop: Option<Arc<Stop>>,
    pub observer: Option<Arc<Observer>>,
    /// Whether the report is to have the plans that were followed.
    pub wants_plans: bool,
}

impl Caller {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// How to run. The default is the engine `auto` on every core, with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub engine: Engine,
    pub sat: SatSetup,
    pub jobs: Option<usize>,
    pub seed: u64,
    pub timeout: Option<Duration>,
    pub shard: Option<Shard>,
    pub checkpoint: Option<CheckpointFile>,
    pub caller: Caller,
}

impl Setup {
    /// The clock for a call that starts now.
    pub fn start_clock(&self) -> Arc<Stop> {
        let Caller { stop, cancel, .. } = &self.caller;
        stop.clone().unwrap_or_else(|| Stop::new(self.timeout, cancel.clone()).into())
    }

    /// A copy whose calls all end by one clock, which starts now.
    pub fn with_one_clock(&self) -> Self {
        let mut setup = self.clone();
        setup.caller.stop = Some(self.start_clock());
        setup
    }

    /// Does `work` on a problem that says how many queens it wants.
    pub fn report<T>(
        &self,
        problem: &Problem,
        work: impl FnOnce(Solver<'_>, &Model) -> Result<Credited<T>>,
    ) -> Result<Report<T>> {
        if problem.is_open_ended() {
            let [add, min, max] =
                [Setting::Add, Setting::Min, Setting::Max].map(|own| self.caller.naming.of(own));
            return Err(Error::options(format!("domination needs {add}, {min} or {max}")));
        }
        self.report_for_any_number(problem, work)
    }

    /// Starts the clock, opens any checkpoint, and does `work`.
    pub(super) fn report_for_any_number<T>(
        &self,
        problem: &Problem,
        work: impl FnOnce(Solver<'_>, &Model) -> Result<Credited<T>>,
    ) -> Result<Report<T>> {
        let stop = self.start_clock();
        let record = Record::new(self.caller.wants_plans);
        let solver = self.sat.external.as_ref().map(|solver| solver.name());
        let checkpoint = self.open_checkpoint(problem, solver.as_deref())?;
        let cx = &Context {
            threads: self.jobs.map_or_else(cores, |jobs| jobs.min(2 * cores())),
            seed: self.seed,
            share: Share {
                shard: self.shard,
                checkpoint: checkpoint.as_ref(),
                division: &record.division,
            },
            observer: self.caller.observer.as_deref(),
            ..Context::new(&stop, &record)
        };

        let model = Model::new(problem.clone());
        let found = work(Solver { cx, engine: self.engine, sat: &self.sat }, &model)?;
        checkpoint.as_ref().map(Checkpoint::close).transpose()?;
        Ok(Report {
            stages: record.stages.take(),
            plans: record.plans(),
            // Beside another engine, the external solver only writes proofs.
            solver: solver
                .filter(|_| self.engine == Engine::Sat || found.method == Method::External),
            stopped: stop.is_due(),
            ..Report::new(found.answer, found.method)
        })
    }

    fn open_checkpoint(
        &self,
        problem: &Problem,
        solver: Option<&str>,
    ) -> Result<Option<Checkpoint<'_>>> {
        let Some(file) = &self.checkpoint else { return Ok(None) };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        Checkpoint::open(file, problem_json(problem, Keys::Unnamed), shard, solver).map(Some)
    }
}

/// The error for queens that an engine found and the independent check refused.
pub(super) fn rejected(fault: Fault) -> Error {
    Error::Solver(format!(
        "an engine's answer failed the independent check, which is a bug in queensat: {fault}"
    ))
}
