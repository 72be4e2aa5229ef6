//! Who takes part in a comparison. A *contestant* is an engine or an external solver, with one
//! choice of encodings.

use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::job::engine::Job;
use crate::job::options::Options;
use crate::sat::{AtMostOne, Backend, Cardinality, Counter, External};
use crate::solver::Engine;

/// One way to do a job.
#[derive(Clone, Debug)]
pub struct Contestant {
    /// For example `backtrack`, or `sat/product/totalizer`.
    pub name: String,
    /// An external solver has the engine [`Engine::Sat`].
    pub engine: Engine,
    pub(super) options: Options,
    pub(super) job: Job,
}

/// An engine to race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entrant {
    /// The SAT engine gets the exact formula, as the external solvers do.
    Engine(Engine),
    /// The SAT engine as `solve` runs it, which on a roomy board first tries a few of the squares.
    Narrowed,
}

const SAT: Entrant = Entrant::Engine(Engine::Sat);

/// What to compare. Each SAT solver runs with every combination of the encodings.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = ABOUT, long_about = None, next_help_heading = HEADING))]
#[non_exhaustive]
pub struct Lineup {
    /// The engines to race; sat always gets the exact formula
    #[cfg_attr(feature = "cli", arg(id = "engine", long, value_name = "ENGINE", value_delimiter = ',', value_parser = entrants()))]
    pub engines: Vec<Entrant>,
    /// The encodings of "at most one queen on a line" to try with each SAT solver
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENCODING", value_delimiter = ','))]
    pub amo: Vec<AtMostOne>,
    /// What each SAT solver's formula counts, to get the number of queens
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENCODING", value_delimiter = ','))]
    pub cardinality: Vec<Cardinality>,
    /// The encodings of a bound above one to try with each SAT solver
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENCODING", value_delimiter = ','))]
    pub counter: Vec<Counter>,
    /// Break symmetries in each SAT solver's formula; --break-symmetry=no,yes tries both ways
    #[cfg_attr(feature = "cli", arg(
        long, value_name = "no,yes", value_delimiter = ',', num_args = 0..=1, require_equals = true,
        value_parser = clap::builder::BoolishValueParser::new(), default_missing_value = "yes",
        hide_possible_values = true
    ))]
    pub break_symmetry: Vec<bool>,
    /// An external SAT solver, as for `solve`, which is named by its command
    #[cfg_attr(feature = "cli", arg(id = "solver", long, value_name = "CMD", value_parser = named_solver))]
    pub solvers: Vec<(String, External)>,
    /// SAT solvers that run in this process. Each is called by its own name.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub backends: Vec<Arc<dyn Backend>>,
    /// How many threads an engine that takes several is to use
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "N", help_heading = None))]
    pub jobs: Option<usize>,
}

const ABOUT: &str = "Race engines, encodings and external solvers on the same problems";
const HEADING: &str = "Contestants (each flag may be repeated, and all but --solver take a,b,c)";

#[cfg(feature = "cli")]
fn entrants() -> impl clap::builder::TypedValueParser<Value = Entrant> {
    use clap::ValueEnum;
    use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

    let narrowed =
        PossibleValue::new("narrowed").help("varisat, first on a few squares of a roomy board");
    let engines = Engine::value_variants().iter().filter_map(Engine::to_possible_value);
    PossibleValuesParser::new(engines.chain([narrowed]))
        .map(|name| Engine::from_str(&name, true).map_or(Entrant::Narrowed, Entrant::Engine))
}

#[cfg(feature = "cli")]
fn named_solver(command: &str) -> Result<(String, External)> {
    Ok((command.trim().to_owned(), command.parse()?))
}

impl Lineup {
    /// Makes a contestant of each engine, and of each SAT solver with each combination of
    /// encodings. If no engine is named, varisat and the backtracker take part. varisat also joins
    /// if encodings are named and no other contestant would use them. Each starts from `options`,
    /// and the `job` is to solve or to count.
    pub fn contestants(&self, options: &Options, job: Job) -> Result<Vec<Contestant>> {
        let mut entrants = self.engines.clone();
        let programs = self.solvers.iter().map(|(command, solver)| {
            (command.clone(), Arc::new(solver.clone()) as Arc<dyn Backend>)
        });
        let backends = self.backends.iter().map(|backend| (backend.name(), backend.clone()));
        let solvers = programs.chain(backends).collect_vec();
        let encodings = self.amo.len()
            + self.cardinality.len()
            + self.counter.len()
            + self.break_symmetry.len();
        if entrants.is_empty() || encodings > 0 && solvers.is_empty() && !entrants.contains(&SAT) {
            entrants.insert(0, SAT);
        }
        if self.engines.is_empty() {
            entrants.push(Entrant::Engine(Engine::Backtrack));
        }
        let contestant = |name: String, engine: Engine| {
            let jobs = self.jobs.filter(|_| engine.is_threaded());
            Contestant {
                name,
                engine,
                options: jobs.into_iter().fold(options.clone().engine(engine), Options::jobs),
                job,
            }
        };
        let mut contestants = Vec::new();
        for entrant in entrants {
            match entrant {
                SAT => contestants
                    .extend(self.with_encodings(contestant(value_name(Engine::Sat), Engine::Sat))),
                Entrant::Engine(engine) => contestants.push(contestant(value_name(engine), engine)),
                Entrant::Narrowed if job == Job::Count => {
                    let useless =
                        "narrowed: a narrowed formula can find a solution, but cannot count them";
                    return Err(Error::options(useless));
                }
                Entrant::Narrowed => {
                    contestants.push(contestant("narrowed".to_owned(), Engine::Sat))
                }
            }
        }
        for (name, solver) in solvers {
            let mut base = contestant(name, Engine::Sat);
            base.options.engine.solver = Some(solver);
            contestants.extend(self.with_encodings(base));
        }
        let contestants =
            contestants.into_iter().unique_by(|contestant| contestant.name.clone()).collect_vec();
        for contestant in &contestants {
            let named = |error| Error::options(format!("{}: {error}", contestant.name));
            contestant.options.check(job).map_err(named)?;
        }
        Ok(contestants)
    }

    /// `base` on the exact formula, for each combination of the encodings that were asked for, with
    /// a name such as `sat/product/totalizer`.
    fn with_encodings(&self, base: Contestant) -> Vec<Contestant> {
        let all = vec![Contestant { options: base.options.exact(true), ..base }];
        let all = vary(all, &self.amo, value_name, Options::amo);
        let all = vary(all, &self.cardinality, value_name, Options::cardinality);
        let all = vary(all, &self.counter, value_name, Options::counter);
        let symmetry =
            |breaks: bool| if breaks { "break-symmetry" } else { "keep-symmetry" }.to_owned();
        vary(all, &self.break_symmetry, symmetry, Options::break_symmetry)
    }
}

/// A copy of each contestant for each of `choices`, or just the contestants if there are none.
fn vary<T: Copy>(
    contestants: Vec<Contestant>,
    choices: &[T],
    name: fn(T) -> String,
    choose: fn(Options, T) -> Options,
) -> Vec<Contestant> {
    let variant = |(base, &choice): (&Contestant, &T)| Contestant {
        name: format!("{}/{}", base.name, name(choice)),
        options: choose(base.options.clone(), choice),
        ..*base
    };
    if choices.is_empty() {
        contestants
    } else {
        contestants.iter().cartesian_product(choices).map(variant).collect()
    }
}

fn value_name(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}
