//! `queensat merge`, and the runs with `--shard` that it combines.

use std::io::Write;
use std::path::PathBuf;

use super::answers::{Format, Writer};
use super::input::ProblemArgs;
use super::output::OutputArgs;
use super::status::Status;
use super::watch;
use crate::engine::{self, Job, Options};
use crate::error::{Error, Result};
use crate::format::{json, text};
use crate::outcome::{Answer, Count, Method, Outcome};
use crate::shard::{self, Share};
use crate::text::Source;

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
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut results = Vec::new();
    for path in &args.files {
        let source = Source::open(path)?;
        results.extend(
            source
                .parse(json::read_shards)?
                .into_iter()
                .map(|(offset, result)| (source.place(offset), result)),
        );
    }
    let (problem, total) = shard::merge(&results)?;
    args.output.write(|out| match total {
        Share::Solve(added) => {
            let answer =
                Answer::new(added.map_or(Outcome::Impossible, Outcome::Solved), Method::Search);
            Writer::new(out, args.format, args.output.screen()).only_answer(problem, &answer)
        }
        Share::Count(tally) => {
            let count = Count::Complete(tally.classes());
            match args.format {
                Format::Text => writeln!(out, "{}", text::count(count))?,
                Format::Json => json::write_count(out, problem.name(), count, None)?,
                _ => return Err(Error::Options("a count is written as text or json".to_owned())),
            }
            Ok(Status::Yes)
        }
    })
}

/// `solve` or `count` with `--shard`. A shard that finishes succeeds, whatever it found.
pub fn run_shard(
    job: Job,
    options: Options,
    input: &ProblemArgs,
    output: &OutputArgs,
    as_text: bool,
    stats: bool,
) -> Result<Status> {
    let problem = input.one_problem("--shard")?;
    let options = watch::interruptible(options)?;
    output.write(|out| {
        let result =
            watch::run(&options, job, &problem, stats, |run| engine::shard(run, &problem, job))?;
        if as_text {
            text::write_shard(out, &result)?
        } else {
            json::write_shard(out, &result)?
        }
        Ok(if result.finished { Status::Yes } else { Status::Unknown })
    })
}
