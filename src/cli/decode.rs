//! `queensat decode`

use std::path::PathBuf;

use super::answers::{Format, Writer};
use super::output::OutputArgs;
use super::status::Status;
use crate::error::Result;
use crate::format::dump;
use crate::outcome::{Answer, Method};
use crate::text::Source;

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
    let dump = Source::open_until(&args.cnf, b"p cnf")?.parse(dump::read)?;
    let answer = Answer::new(dump.decode(&Source::open(&args.result)?)?, Method::External);
    args.output.write(|out| {
        Writer::new(out, args.format, args.output.screen()).only_answer(&dump.problem, &answer)
    })
}
