//! Turns the flags of `compare` into contestants. A contestant is an engine or an external solver, with one
//! choice of encodings.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use queensat::sat::External;
use queensat::{AtMostOne, Cardinality, Engine, Error, Job, Options};

use crate::Result;
use crate::settings::{LimitArgs, With};

#[derive(Clone, Debug)]
pub struct Contestant {
    pub name: String,
    pub engine: Engine,
    pub options: Options,
}

/// What the user asked to have compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lineup<'a> {
    pub engines: &'a [Engine],
    pub amos: &'a [AtMostOne],
    pub cardinalities: &'a [Cardinality],
    pub solvers: &'a [(String, External)],
}

impl Lineup<'_> {
    /// Makes a contestant of each engine, and of each SAT solver with each pair of encodings. If no engine is
    /// named, varisat and the backtracker take part. varisat also joins if encodings are named and no other
    /// contestant would use them.
    pub fn contestants(
        self,
        limits: &LimitArgs,
        interrupted: &Arc<AtomicBool>,
        job: Job,
    ) -> Result<Vec<Contestant>> {
        let mut engines = self.engines.to_vec();
        let encodings_named = !self.amos.is_empty() || !self.cardinalities.is_empty();
        if engines.is_empty()
            || encodings_named && self.solvers.is_empty() && !engines.contains(&Engine::Sat)
        {
            engines.insert(0, Engine::Sat);
        }
        if self.engines.is_empty() {
            engines.push(Engine::Backtrack);
        }
        // A contestant gets `--jobs` and `--seed` only if its engine has a use for them.
        let entrant = |name: String, engine: Engine| {
            let jobs = limits.jobs.filter(|_| engine.is_threaded());
            let seed = limits.seed.filter(|_| engine.is_seeded());
            let options = LimitArgs { jobs, seed, ..*limits }.options();
            let options = options.engine(engine).cancel_on(interrupted.clone());
            Contestant { name, engine, options }
        };
        let mut contestants = Vec::new();
        for contestant in engines.into_iter().map(|engine| entrant(value_name(engine), engine)) {
            match contestant.engine {
                Engine::Sat => contestants.extend(self.with_encodings(&contestant)),
                _ => contestants.push(contestant),
            }
        }
        for (command, solver) in self.solvers {
            let mut contestant = entrant(command.clone(), Engine::Sat);
            contestant.options = contestant.options.solver(solver.clone());
            contestants.extend(self.with_encodings(&contestant));
        }
        let contestants =
            contestants.into_iter().unique_by(|contestant| contestant.name.clone()).collect_vec();
        for contestant in &contestants {
            let named = |error| Error::Options(format!("{}: {error}", contestant.name));
            contestant.options.check(job).map_err(named)?;
        }
        let nobody = |takes: fn(Engine) -> bool| {
            !contestants.iter().any(|contestant| takes(contestant.engine))
        };
        let refusal = if limits.seed.is_some() && nobody(Engine::is_seeded) {
            "--seed has no effect on any of the contestants"
        } else if limits.jobs > Some(1) && nobody(Engine::is_threaded) {
            "--jobs has no effect: every contestant runs on one thread"
        } else {
            return Ok(contestants);
        };
        Err(Error::Options(refusal.to_owned()))
    }

    /// A copy of `base` for each pair of encodings that was asked for, with a name such as `sat/product`.
    fn with_encodings(self, base: &Contestant) -> Vec<Contestant> {
        fn choices<T: Copy>(named: &[T]) -> Vec<Option<T>> {
            if named.is_empty() { vec![None] } else { named.iter().copied().map(Some).collect() }
        }
        let variant = |(amo, cardinality): (Option<AtMostOne>, Option<Cardinality>)| Contestant {
            name: [Some(base.name.clone()), amo.map(value_name), cardinality.map(value_name)]
                .iter()
                .flatten()
                .join("/"),
            engine: base.engine,
            options: base
                .options
                .clone()
                .with(amo, Options::amo)
                .with(cardinality, Options::cardinality),
        };
        iproduct!(choices(self.amos), choices(self.cardinalities)).map(variant).collect()
    }
}

fn value_name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
