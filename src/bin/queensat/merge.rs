//! `queensat merge` combines the results of shards into the answer for the whole problem.

use std::path::PathBuf;

use queensat::Merged;
use queensat::format::{Format, Input};

use super::Result;
use super::output::OutputArgs;
use super::status::{self, Status};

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
    #[arg(long, default_value = "text", value_parser = super::output::answer_formats())]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut results = Vec::new();
    for path in &args.files {
        results.extend(Input::open(path)?.shards()?);
    }
    let (merged, problem) = (queensat::merge(&results)?, results[0].problem());
    args.output.results(args.format, false, |writer| match &merged {
        Merged::Solve(report) => {
            writer.outcome(problem, report).map(|()| Status::from(&report.answer))
        }
        Merged::Count(report) => {
            status::note_trust(report);
            writer.count(problem, report).map(|()| Status::Yes)
        }
    })
}
