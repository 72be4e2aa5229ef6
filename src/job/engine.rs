//! The options that choose an engine and limit it, which most requests share.

use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::runtime::simd;
use crate::sat::{AtMostOne, Backend, Cardinality, Counter, is_lrat};
use crate::setting::Setting;
use crate::solver::{Caller, Drat, Engine, SatSetup, Setup};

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
    /// Regions that give a puzzle one solution.
    Mend,
}

impl Job {
    pub(super) fn is_done_by(self, engine: Engine) -> bool {
        match engine {
            Engine::Auto | Engine::Sat => true,
            Engine::Backtrack | Engine::Search => self != Self::Encode,
            Engine::Repair => matches!(self, Self::Solve | Self::Maximize),
            Engine::Count => self == Self::Count,
        }
    }

    /// Whether it can do with only one solution of each symmetry class.
    fn may_drop_solutions(self) -> bool {
        match self {
            Self::Solve | Self::Maximize | Self::Minimize | Self::Encode => true,
            Self::List | Self::Count | Self::Hint | Self::Audit | Self::Mend => false,
        }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Engine"))]
pub struct EngineOptions {
    /// The method that does the work. Any flag for an encoding implies sat
    #[cfg_attr(feature = "cli", arg(long, default_value = "auto"))]
    pub engine: Engine,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub encodings: Encodings,
    /// Give varisat the formula that `encode` writes, and never a narrowed one; implies --engine
    /// sat
    #[cfg_attr(feature = "cli", arg(long))]
    pub exact: bool,
    /// Run this SAT solver instead of varisat: cadical, kissat, minisat, glucose, picosat,
    /// cryptominisat5, clasp, or a command with {cnf} for the formula, {out} for a result file and
    /// {proof} for a DRAT proof
    #[cfg_attr(feature = "cli", arg(long, value_name = "CMD", value_parser = external))]
    pub solver: Option<Arc<dyn Backend>>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub limit: TimeLimit,
    /// How many threads to use [default: one for each core]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "N"))]
    pub jobs: Option<usize>,
    /// Vary the engines' choices
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Encodings {
    /// The encoding of "at most one queen on a line"
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENCODING"))]
    pub amo: Option<AtMostOne>,
    /// What is counted to get the number of queens
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENCODING"))]
    pub cardinality: Option<Cardinality>,
    /// The encoding of a bound above one, where the formula has any
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENCODING"))]
    pub counter: Option<Counter>,
    /// Add clauses that keep one solution of each symmetry class; not for list or count
    #[cfg_attr(feature = "cli", arg(long))]
    pub break_symmetry: bool,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct TimeLimit {
    /// Give up on a problem after this long
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true))]
    pub timeout: Option<Duration>,
}

impl Encodings {
    /// Each of these options, and whether it is given.
    pub(super) fn given(self) -> [(Setting, bool); 4] {
        let Self { amo, cardinality, counter, break_symmetry } = self;
        [
            (Setting::Amo, amo.is_some()),
            (Setting::Cardinality, cardinality.is_some()),
            (Setting::Counter, counter.is_some()),
            (Setting::BreakSymmetry, break_symmetry),
        ]
    }
}

impl EngineOptions {
    /// The setup for `job`, in which a SAT solver writes any `proof`.
    pub(super) fn resolve(&self, job: Job, proof: Option<Drat>, caller: &Caller) -> Result<Setup> {
        let naming = caller.naming;
        simd::ALLOWED.clone().map_err(Error::options)?;
        let is_one_proof = matches!(proof, Some(Drat::File(_)));
        let solver = (Setting::Solver, self.solver.is_some());
        let others = [(Setting::Exact, self.exact), solver, (Setting::Proof, is_one_proof)];
        let for_sat = [&self.encodings.given()[..], &others].concat();
        let implies_sat = for_sat.iter().any(|&(_, is_given)| is_given);

        // With a proof in parts, the options for SAT apply to that proof, whatever the engine.
        let is_in_parts = matches!(proof, Some(Drat::Folder(_)));
        let engine = match self.engine {
            Engine::Auto if implies_sat && !is_in_parts => Engine::Sat,
            named => named,
        };
        if engine != Engine::Sat && !is_in_parts {
            naming.refuse_any(&for_sat, "needs the sat engine")?;
        }
        if !job.is_done_by(engine) {
            let message = format!("the {engine:?} engine cannot {job:?}");
            return Err(Error::options(message.to_lowercase()));
        }

        if self.encodings.break_symmetry && !job.may_drop_solutions() {
            let complaint = format!(
                "drops solutions, so it cannot be used to count or list; for one solution of each \
                 class, use {}",
                naming.of(Setting::Unique)
            );
            return Err(naming.refuse(Setting::BreakSymmetry, &complaint));
        }
        if let Some(Drat::File(path)) = &proof
            && is_lrat(path)
            && self.solver.is_some()
        {
            let complaint =
                format!("in LRAT comes from varisat, not from {}", naming.of(Setting::Solver));
            return Err(naming.refuse(Setting::Proof, &complaint));
        }
        if self.jobs.is_some_and(|jobs| !(1..=1024).contains(&jobs)) {
            return Err(naming.refuse(Setting::Jobs, "must be from 1 to 1024"));
        }
        // One proof is of one whole formula, so that cannot be split into cubes.
        if self.jobs > Some(1) && (!engine.divides_work() && !is_in_parts || is_one_proof) {
            let complaint = "above 1 has no effect: this engine runs on one thread";
            return Err(naming.refuse(Setting::Jobs, complaint));
        }
        if self.seed.is_some() && !engine.is_seeded() {
            let complaint = "has no effect: this engine makes no random choice";
            return Err(naming.refuse(Setting::Seed, complaint));
        }

        let sat = SatSetup {
            amo: self.encodings.amo.unwrap_or_default(),
            cardinality: self.encodings.cardinality.unwrap_or_default(),
            counter: self.encodings.counter.unwrap_or_default(),
            breaks_symmetry: self.encodings.break_symmetry,
            may_narrow: !implies_sat,
            is_exact: self.exact || self.solver.is_some() || proof.is_some(),
            splits: self.jobs > Some(1),
            external: self.solver.clone(),
            proof,
        };
        Ok(Setup {
            engine,
            sat,
            jobs: self.jobs,
            seed: self.seed.unwrap_or(0),
            timeout: self.limit.timeout,
            caller: caller.clone(),
            ..Setup::default()
        })
    }
}

/// Refuses any of `settings` that is given, unless the engine of `setup` divides its work.
pub(super) fn check_division(setup: &Setup, settings: &[(Setting, bool)]) -> Result<()> {
    if setup.engine.divides_work() || matches!(setup.sat.proof, Some(Drat::Folder(_))) {
        return Ok(());
    }
    setup.caller.naming.refuse_any(settings, "needs an engine that divides its work, such as auto")
}

#[cfg(feature = "cli")]
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[cfg(feature = "cli")]
fn external(command: &str) -> Result<Arc<dyn Backend>> {
    Ok(Arc::new(command.parse::<crate::sat::External>()?))
}
