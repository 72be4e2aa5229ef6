//! The flags that become [`Options`].

use std::time::Duration;

use crate::cnf::AtMostOne;
use crate::encoder::Cardinality;
use crate::engine::{Engine, Options};
use crate::sat::outside::Solver;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// What does the work
    #[arg(long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Run this SAT solver instead of varisat: cadical, kissat, minisat, picosat, cryptominisat5,
    /// clasp, or a command with {cnf} for the formula and {out} for a result file
    #[arg(long, value_name = "CMD")]
    solver: Option<Solver>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Say on standard error which engines ran, and for how long
    #[arg(long)]
    pub stats: bool,
}

impl EngineArgs {
    pub fn options(&self) -> Options {
        Options {
            engine: self.engine,
            solver: self.solver.clone(),
            ..self.encoding.apply(self.limits.options())
        }
    }
}

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of "at most one queen on a line"; implies --engine sat
    #[arg(long, value_name = "ENCODING")]
    amo: Option<AtMostOne>,
    /// The encoding of the number of queens; implies --engine sat
    #[arg(long, value_name = "ENCODING")]
    cardinality: Option<Cardinality>,
}

impl EncodingArgs {
    pub fn apply(&self, options: Options) -> Options {
        Options { amo: self.amo, cardinality: self.cardinality, ..options }
    }
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Give up on a problem after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// Vary the engines' choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl LimitArgs {
    pub fn options(&self) -> Options {
        Options { timeout: self.timeout, jobs: self.jobs, seed: self.seed, ..Options::default() }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
