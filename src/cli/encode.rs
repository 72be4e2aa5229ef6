//! `queensat encode`

use std::io;

use super::input::ProblemArgs;
use super::output::OutputArgs;
use super::settings::EncodingArgs;
use super::status::Status;
use super::watch;
use crate::engine::{Engine, Options};
use crate::error::Result;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat encode -n 8 --queen 4,1 -o nauck.cnf
  queensat encode -n 50 --add 16 --amo sequential --cardinality cells")]
pub struct Args {
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Shuffle the order of the constraints
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Accepted so that the options of a `solve` can be repeated here
    #[arg(long, default_value = "auto", hide = true)]
    engine: Engine,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = args.problem.one_problem("encode")?;
    let options =
        args.encoding.apply(Options { seed: args.seed, engine: args.engine, ..Options::default() });
    let options = watch::interruptible(options)?;
    let written =
        args.output.write(|out| crate::encode(&problem, &options, out).map(|()| Status::Yes));
    written.map_err(
        |error| if error.is_stopped() { io::Error::other("interrupted").into() } else { error },
    )
}
