//! `queensat count` counts the solutions of each problem, or one shard of them.

use clap::ArgGroup;
use clap::builder::ArgPredicate;

use crate::command::batch::{Batch, BatchArgs, single};
use crate::command::output::formats;
use crate::command::signals;
use crate::command::status::{Status, note_empty_checkpoint};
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
    note_empty_checkpoint(checkpoint);

    let batch = Batch {
        args: batch,
        format: *format,
        single: single(request.of.shard, request.of.proof.as_deref(), checkpoint),
        is_extreme: request.of.which.max || request.of.which.min,
        streams: false,
    };
    batch.run(&|problem, caller, _| request.run(problem, caller), &|_, _, _| Ok(()))
}
