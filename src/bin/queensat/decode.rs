//! `queensat decode` turns a SAT solver's output for a file from `queensat encode` back into queens, and
//! checks them.

use std::path::PathBuf;

use queensat::format::{Format, Input};
use queensat::sat::Dump;

use crate::Result;
use crate::output::OutputArgs;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cadical nauck.cnf | queensat decode nauck.cnf -
  minisat nauck.cnf result.txt; queensat decode nauck.cnf result.txt")]
pub struct Args {
    /// The file that `queensat encode` wrote
    cnf: PathBuf,
    /// What the solver printed, or its result file; - for standard input
    result: PathBuf,
    /// How to write the answer
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let dump = Dump::open(&args.cnf)?;
    let (problem, report) = (dump.problem().clone(), dump.decode(&Input::open(&args.result)?)?);
    args.output.results(args.format, false, |writer| {
        writer.outcome(&problem, &report).map(|()| Status::from(&report.answer))
    })
}
