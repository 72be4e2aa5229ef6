//! `queensat merge` combines the results of shards into the answer for the whole problem.

use std::path::PathBuf;

use crate::command::output::{OutputArgs, formats};
use crate::command::status::{self, Status};
use crate::error::Result;
use crate::job::Answer;
use crate::result::Report;
use crate::share::merge;
use crate::text::Input;
use crate::write::Format;
use crate::write::formats::Holds;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seq 64 | parallel queensat count -n 20 --jobs 1 --shard {}/64 -o shard-{}.json
  queensat merge shard-*.json")]
pub struct Args {
    /// The shards' JSON results, one or several to a file; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How to write the result
    #[arg(long, default_value = "text", value_parser = formats(Holds::Answers))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut results = Vec::new();
    for path in &args.files {
        results.extend(Input::open(path)?.shards()?);
    }
    let report = Report::<Answer>::from(merge(&results)?);
    status::note_trust(&report);
    args.output.results(args.format, false, |writer| {
        report.write(results[0].problem(), writer).map(|()| Status::from(&report.answer))
    })
}
