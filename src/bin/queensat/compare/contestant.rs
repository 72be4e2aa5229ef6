//! Turns the flags of `compare` into contestants. A contestant is an engine or an external solver, with one
//! choice of encodings.

use clap::ValueEnum;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use queensat::sat::External;
use queensat::{AtMostOne, Cardinality, Counter, Engine, Error, Job, Options};

use crate::Result;
use crate::settings::With;

#[derive(Clone, Debug)]
pub struct Contestant {
    pub name: String,
    pub engine: Engine,
    pub options: Options,
}

/// A value of `--engine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entrant {
    /// One of the library's engines. The SAT engine gets the exact formula, as the external solvers do.
    Engine(Engine),
    /// The SAT engine as `solve` runs it, which on a roomy board first tries a few of the squares.
    Narrowed,
}

const SAT: Entrant = Entrant::Engine(Engine::Sat);

fn entrants() -> impl TypedValueParser<Value = Entrant> {
    let narrowed =
        PossibleValue::new("narrowed").help("varisat, first on a few squares of a roomy board");
    let engines = Engine::value_variants().iter().filter_map(Engine::to_possible_value);
    PossibleValuesParser::new(engines.chain([narrowed]))
        .map(|name| Engine::from_str(&name, false).map_or(Entrant::Narrowed, Entrant::Engine))
}

// What the user asked to have compared. This is not a doc comment, as clap would show one in place of the command's
// own description.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Contestants (each flag may be repeated, and all but --solver take a,b,c)"
)]
pub struct Lineup {
    /// The engines to race; sat always gets the exact formula
    #[arg(long, value_delimiter = ',', value_parser = entrants())]
    engine: Vec<Entrant>,
    /// The encodings of "at most one queen on a line" to try with each SAT solver
    #[arg(long, value_name = "ENCODING", value_delimiter = ',')]
    amo: Vec<AtMostOne>,
    /// What each SAT solver's formula counts, to get the number of queens
    #[arg(long, value_name = "ENCODING", value_delimiter = ',')]
    cardinality: Vec<Cardinality>,
    /// The encodings of a bound above one to try with each SAT solver
    #[arg(long, value_name = "ENCODING", value_delimiter = ',')]
    counter: Vec<Counter>,
    /// Break symmetries in each SAT solver's formula; --break-symmetry=no,yes tries both ways
    #[arg(
        long, value_name = "no,yes", value_delimiter = ',', value_parser = BoolishValueParser::new(),
        num_args = 0..=1, require_equals = true, default_missing_value = "yes", hide_possible_values = true
    )]
    break_symmetry: Vec<bool>,
    /// An external SAT solver, as for `solve`
    #[arg(long, value_name = "CMD", value_parser = |command: &str| command.parse().map(|solver: External| (command.trim().to_owned(), solver)))]
    solver: Vec<(String, External)>,
}

impl Lineup {
    pub fn has_external_solver(&self) -> bool {
        !self.solver.is_empty()
    }

    /// Makes a contestant of each engine, and of each SAT solver with each combination of encodings. If no engine
    /// is named, varisat and the backtracker take part. varisat also joins if encodings are named and no other
    /// contestant would use them. Each starts from `options`, and gets the `jobs` if it has a use for them.
    pub fn contestants(
        &self,
        options: &Options,
        jobs: Option<usize>,
        job: Job,
    ) -> Result<Vec<Contestant>> {
        let mut entrants = self.engine.clone();
        let encodings = self.amo.len()
            + self.cardinality.len()
            + self.counter.len()
            + self.break_symmetry.len();
        if entrants.is_empty()
            || encodings > 0 && self.solver.is_empty() && !entrants.contains(&SAT)
        {
            entrants.insert(0, SAT);
        }
        if self.engine.is_empty() {
            entrants.push(Entrant::Engine(Engine::Backtrack));
        }
        let contestant = |name: String, engine: Engine| {
            let jobs = jobs.filter(|_| engine.is_threaded());
            Contestant {
                name,
                engine,
                options: options.clone().engine(engine).with(jobs, Options::jobs),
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
                    return Err(Error::Options(useless.to_owned()));
                }
                Entrant::Narrowed => {
                    contestants.push(contestant("narrowed".to_owned(), Engine::Sat))
                }
            }
        }
        for (command, solver) in &self.solver {
            let base = contestant(command.clone(), Engine::Sat);
            contestants.extend(self.with_encodings(Contestant {
                options: base.options.solver(solver.clone()),
                ..base
            }));
        }
        let contestants =
            contestants.into_iter().unique_by(|contestant| contestant.name.clone()).collect_vec();
        for contestant in &contestants {
            let named = |error| Error::Options(format!("{}: {error}", contestant.name));
            contestant.options.check(job).map_err(named)?;
        }
        Ok(contestants)
    }

    /// `base` on the exact formula, for each combination of the encodings that were asked for, with a name such as
    /// `sat/product/totalizer`.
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
        engine: base.engine,
        options: choose(base.options.clone(), choice),
    };
    if choices.is_empty() {
        contestants
    } else {
        contestants.iter().cartesian_product(choices).map(variant).collect()
    }
}

fn value_name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
