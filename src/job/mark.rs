//! The requests to judge other people's answers and formulas.

use std::time::Duration;

use super::engine::seconds;
use crate::board::Problem;
use crate::error::Result;
use crate::mark::{self, Marker, Roll, VariableMap};
use crate::read::{Layout, ReadOptions};
use crate::result::Finding;
use crate::setting::Setting;
use crate::solver::{Caller, Setup};
use crate::text::Input;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct VerifyRequest {
    /// Demand a full board: a queen in every row, or with stars all of them
    #[arg(long)]
    pub full: bool,
    /// Demand every solution, each once
    #[arg(long)]
    pub all: bool,
    /// Judge only the last placement or denial of each file; the text above it may be anything
    #[arg(long)]
    pub last: bool,
    /// Give up on an answer after this long. Judging "impossible", a count, a maximum or --all
    /// means solving the problem
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// What an answer counts from [default: 0, unless it has an n and no 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub base: Option<u8>,
    /// What a flat list of numbers holds, where that makes a difference
    #[arg(long)]
    pub layout: Option<Layout>,
}

impl VerifyRequest {
    /// How to read placements, given how `problems` are read.
    pub fn reading(&self, problems: ReadOptions) -> ReadOptions {
        let Self { base, layout, last, .. } = *self;
        ReadOptions { base, layout, last, placements: true, ..problems }
    }

    /// The judge of answers to the problems of `roll`, which were read by `reading`.
    pub fn marker(
        &self,
        roll: Roll,
        reading: ReadOptions,
        map: Option<VariableMap>,
        caller: &Caller,
    ) -> Result<Marker> {
        let naming = caller.naming;
        naming.keep_apart(
            (Setting::All, self.all),
            &[(Setting::Full, self.full), (Setting::Last, self.last)],
        )?;
        if map.is_some() {
            let idle =
                [(Setting::Base, self.base.is_some()), (Setting::Layout, self.layout.is_some())];
            let complaint =
                format!("has no effect on a model, which {} is for", naming.of(Setting::Map));
            naming.refuse_any(&idle, &complaint)?;
        }
        Ok(Marker {
            roll,
            reading: ReadOptions { naming, ..self.reading(reading) },
            map,
            wants_all: self.all,
            wants_full: self.full,
            setup: Setup { timeout: self.timeout, caller: caller.clone(), ..Setup::default() },
        })
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct AuditRequest {
    /// Give up on a formula after this long, and say what was established
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Duration,
}

impl AuditRequest {
    pub fn run(
        &self,
        problem: &Problem,
        formula: &Input,
        map: Option<&VariableMap>,
        caller: &Caller,
    ) -> Result<Finding> {
        let setup =
            Setup { timeout: Some(self.timeout), caller: caller.clone(), ..Setup::default() };
        mark::audit(&setup, problem, formula, map)
    }
}
