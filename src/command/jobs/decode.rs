//! `queensat decode` turns a SAT solver's output for a file from `queensat encode` back into
//! queens, and checks them.

use std::path::PathBuf;

use crate::command::output::{OutputArgs, formats};
use crate::command::status::Status;
use crate::error::Result;
use crate::mark::Dump;
use crate::text::Input;
use crate::write::Format;
use crate::write::formats::Holds;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cadical nauck.cnf | queensat decode nauck.cnf -
  minisat nauck.cnf result.txt; queensat decode nauck.cnf result.txt
  clasp nauck.opb | queensat decode nauck.opb -")]
pub struct Args {
    /// The DIMACS or OPB file that `queensat encode` wrote
    #[arg(value_name = "FORMULA")]
    cnf: PathBuf,
    /// What the solver printed, its result file, or a model as a PySAT list; - for standard input
    result: PathBuf,
    /// How to write the answer
    #[arg(long, default_value = "text", value_parser = formats(Holds::Answers))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let dump = Dump::open(&args.cnf)?;
    let problem = dump.problem().clone();
    let report = dump.decode(&Input::open(&args.result)?)?;
    args.output.results(args.format, false, |writer| {
        writer.outcome(&problem, &report).map(|()| Status::from(&report.answer))
    })
}
