//! `queensat count` counts the solutions of each problem, or one shard of them.

use std::path::PathBuf;

use clap::builder::ArgPredicate;

use queensat::format::Format;
use queensat::{Job, Shard};

use super::Result;
use super::batch::{Batch, BatchArgs};
use super::output::formats;
use super::settings::{SelectionArgs, With};
use super::status::{Status, note};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat count -n 12
  queensat count -n 16 --unique
  queensat count -n 21 --checkpoint n21.json
  queensat count -n 8 --queen 4,1 --queen 3,3 --limit 2    (is the solution unique?)")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// Save the progress in this file every second, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only share I of N of the work, for `merge`; the default format is then json
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to write the count
    #[arg(
        long,
        default_value = "text",
        default_value_if("shard", ArgPredicate::IsPresent, "json"),
        value_parser = formats(&[Format::Text, Format::Json])
    )]
    format: Format,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = args
        .selection
        .apply(args.batch.engine.options())
        .with(args.checkpoint.as_ref(), |options, path| options.checkpoint(path));
    if let Some(path) = &args.checkpoint
        && path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
    {
        note(format_args!(
            "warning: the checkpoint {} is empty, so the count starts from the beginning",
            path.display()
        ));
    }
    let single = args.checkpoint.as_ref().map(|_| "--checkpoint");
    let batch = Batch {
        args: &args.batch,
        job: Job::Count,
        options,
        format: args.format,
        single,
        is_extreme: args.selection.is_extreme(),
    };
    match args.shard {
        Some(shard) => batch.run_shard(shard),
        None => batch.run(
            |run, _, _| run.count(),
            |writer, problem, report| writer.count(problem, report).map(|()| report.answer.into()),
        ),
    }
}
