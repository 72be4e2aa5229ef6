//! `queensat count` counts the solutions of each problem, or one shard of them.

use clap::ArgGroup;
use clap::builder::ArgPredicate;

use crate::command::batch::{Batch, BatchArgs};
use crate::command::output::formats;
use crate::command::signals;
use crate::command::status::{Status, note};
use crate::error::Result;
use crate::job::CountRequest;
use crate::write::Format;
use crate::write::formats::Holds;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat count -n 12
  queensat count -n 16 --unique
  queensat count -n 21 --checkpoint n21.json
  queensat count -n 8 --queen 4,1 --queen 3,3 --limit 2    (is the solution unique?)", group = ArgGroup::new("number").args(["add", "min", "max"]))]
pub struct Args {
    /// How to write the count
    #[arg(long, default_value = "text", value_parser = formats(Holds::Figures))]
    #[arg(default_value_if("shard", ArgPredicate::IsPresent, "json"))]
    format: Format,
    #[command(flatten)]
    request: CountRequest,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(Args { format, request, batch }: &Args) -> Result<Status> {
    request.resolve(&signals::idle_caller())?;
    let checkpoint = request.checkpoint.as_deref();
    if let Some(path) = checkpoint
        && path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
    {
        note(format_args!(
            "warning: the checkpoint {} is empty, so the count starts from the beginning",
            path.display()
        ));
    }

    let batch = Batch {
        args: batch,
        format: *format,
        single: request.shard.map(|_| "--shard").or(checkpoint.map(|_| "--checkpoint")),
        is_extreme: request.which.max || request.which.min,
        streams: false,
    };
    batch.run(&|problem, caller, _| request.run(problem, caller), &|_, _, _| Ok(()))
}
