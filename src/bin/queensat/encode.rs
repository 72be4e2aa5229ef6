//! `queensat encode` writes one problem as a DIMACS CNF or OPB formula, for another solver to read.

use queensat::{Engine, Options, Run};

use crate::input::ProblemArgs;
use crate::output::OutputArgs;
use crate::settings::{EncodingArgs, FLAGS, With};
use crate::status::Status;
use crate::{Result, signals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat encode -n 8 --queen 4,1 -o nauck.cnf
  queensat encode -n 50 --add 16 --amo sequential --cardinality cells
  queensat encode -n 6 --queen 0,0 --format opb -o six.opb")]
pub struct Args {
    /// The kind of formula
    #[arg(long, default_value = "dimacs")]
    format: Kind,
    /// Say in comments what each group of clauses is for, and what its auxiliary variables mean
    #[arg(long)]
    annotate: bool,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// CNF, for SAT solvers
    #[value(alias = "cnf")]
    Dimacs,
    /// For pseudo-Boolean solvers, and for checking a .pbp proof
    Opb,
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = args.problem.one_problem("encode")?;
    let options = Options::default().naming(FLAGS).engine(args.engine);
    let options = options.ind(args.ind).annotate(args.annotate).with(args.seed, Options::seed);
    let options = args.encoding.apply(options).cancel_on(signals::interruption()?);
    let run = Run::new(&problem, &options);
    args.output.write(|out| {
        match args.format {
            Kind::Dimacs => run.encode(out),
            Kind::Opb => run.encode_opb(out),
        }
        .map(|_| Status::Yes)
    })
}
