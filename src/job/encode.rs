//! The request for the formula of a problem.

use std::io::{BufWriter, Write};

use super::engine::{Encodings, EngineOptions, Job, TimeLimit};
use crate::board::Problem;
use crate::context::Credited;
use crate::error::{Attempt, Halt, Result};
use crate::model::Model;
use crate::proof::Opb;
use crate::result::{Method, Report};
use crate::sat::Encoding;
use crate::setting::Setting;
use crate::solver::{Caller, Engine, Setup, Solver};
use crate::write::dump;

/// A form in which a formula is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Notation {
    /// CNF, for SAT solvers
    #[cfg_attr(feature = "cli", value(alias = "cnf"))]
    Dimacs,
    /// For pseudo-Boolean solvers, and for checking a .pbp proof
    Opb,
    /// The same clauses as in dimacs with named variables, for people
    Text,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct EncodeRequest {
    /// Say in comments what each group of clauses is for, and what its auxiliary variables mean
    #[cfg_attr(feature = "cli", arg(long))]
    pub annotate: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub encodings: Encodings,
    /// Shuffle the order of the constraints
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// List the square variables in short `c ind` lines, for lrat-check and older model counters
    #[cfg_attr(feature = "cli", arg(long))]
    pub ind: bool,
    /// Give OPB the longer header of the Pseudo-Boolean Competition 2024, which clasp refuses
    #[cfg_attr(feature = "cli", arg(long))]
    pub pb24: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub limit: TimeLimit,
    /// Accepted so that the options of a `solve` can be repeated here
    #[cfg_attr(feature = "cli", arg(long, default_value = "auto", hide = true))]
    pub engine: Engine,
    /// Accepted for the same reason, as the formula is always exact
    #[cfg_attr(feature = "cli", arg(long, hide = true))]
    pub exact: bool,
}

impl EncodeRequest {
    /// Refuses the options that do not go together, and resolves the others.
    pub fn resolve(&self, caller: &Caller) -> Result<Setup> {
        let Self { engine, encodings, exact, limit, seed, .. } = *self;
        let options =
            EngineOptions { engine, encodings, exact, limit, seed, solver: None, jobs: None };
        options.resolve(Job::Encode, None, caller)
    }

    /// The formula, to add clauses to or to hand to a back end.
    pub fn encoding(&self, problem: &Problem, caller: &Caller) -> Result<Encoding> {
        Ok(self.formula(problem, Notation::Text, caller, encoded)?.answer)
    }

    pub fn write(
        &self,
        problem: &Problem,
        notation: Notation,
        caller: &Caller,
        out: &mut dyn Write,
    ) -> Result<Report<()>> {
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        self.formula(problem, notation, caller, |solver, model| {
            let stop = solver.cx.stop;
            match notation {
                Notation::Dimacs => dump::write(
                    out,
                    problem,
                    &encoded(solver, model)?,
                    self.ind,
                    self.annotate,
                    stop,
                )?,
                Notation::Opb => {
                    dump::write_opb(out, problem, &Opb::new(model, stop)?, self.pb24, stop)?
                }
                Notation::Text => encoded(solver, model)?.write_text(out, stop)?,
            }
            Ok(out.flush()?)
        })
    }

    fn formula<T>(
        &self,
        problem: &Problem,
        notation: Notation,
        caller: &Caller,
        make: impl FnOnce(Solver<'_>, &Model) -> Attempt<T>,
    ) -> Result<Report<T>> {
        let of_clauses =
            [&self.encodings.given()[..], &[(Setting::Seed, self.seed.is_some())]].concat();
        let of_dimacs = [(Setting::Ind, self.ind), (Setting::Annotate, self.annotate)];
        let of_opb = [(Setting::Pb24, self.pb24)];
        let (idle, name) = match notation {
            Notation::Dimacs => (of_opb.to_vec(), "DIMACS"),
            Notation::Opb => ([&of_clauses[..], &of_dimacs].concat(), "OPB"),
            Notation::Text => ([&of_dimacs[..], &of_opb].concat(), "plain clauses"),
        };
        caller.naming.refuse_any(&idle, &format!("has no effect on {name}"))?;

        self.resolve(caller)?.report(problem, |solver, model| {
            let answer = make(solver, model).map_err(Halt::into_error)?;
            Ok(Credited { answer, method: Method::Sat })
        })
    }
}

fn encoded(solver: Solver<'_>, model: &Model) -> Attempt<Encoding> {
    Ok(Encoding::of(model.constraints(solver.cx.stop)?, solver.style(model)?)?)
}
