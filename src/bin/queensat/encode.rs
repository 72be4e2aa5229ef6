//! `queensat encode`

use queensat::{Engine, Options};

use crate::input::ProblemArgs;
use crate::output::OutputArgs;
use crate::settings::{EncodingArgs, With};
use crate::status::Status;
use crate::{Result, signals};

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
    /// Give the projection set as `c ind` lines, which older CryptoMiniSat wants, not `c p show`
    #[arg(long)]
    ind: bool,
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
        Options::default().engine(args.engine).ind(args.ind).with(args.seed, Options::seed);
    let options = args.encoding.apply(options).cancel_on(signals::interruption()?);
    args.output.write(|out| queensat::encode(&problem, &options, out).map(|()| Status::Yes))
}
