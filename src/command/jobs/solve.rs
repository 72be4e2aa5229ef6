//! `queensat solve` finds one placement for each problem, or with `--max` the largest and with
//! `--min` the smallest.

use clap::ArgGroup;
use clap::builder::ArgPredicate;

use crate::command::batch::{Batch, BatchArgs, single};
use crate::command::output::{formats, require};
use crate::command::signals;
use crate::command::status::{Status, note, note_empty_checkpoint};
use crate::error::Result;
use crate::job::{Answer, SolveRequest, has_other_solutions};
use crate::result::Outcome;
use crate::write::formats::Holds;
use crate::write::{Format, Item};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat solve -n 8 --queen 4,1 --queen 3,3
  queensat solve -n 50 --queen 3,5 --add 4 --first --format topcoder
  queensat solve problems.jsonl --format json --timeout 10
  queensat solve -n 6 --queen 0,0 --explain
  queensat solve -n 11 --dominate --may-attack --min
  queensat solve -n 30 --solver cadical", group = ArgGroup::new("number").args(["add", "min", "max"]))]
pub struct Args {
    /// How to write the answer
    #[arg(long, default_value = "text", value_parser = formats(Holds::Answers))]
    #[arg(default_value_if("shard", ArgPredicate::IsPresent, "json"))]
    format: Format,
    #[command(flatten)]
    request: SolveRequest,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(Args { format, request, batch }: &Args) -> Result<Status> {
    request.resolve(&signals::idle_caller())?;
    if request.explain {
        require(*format, Holds::Explanations, "--explain")?;
    }
    if request.shard.is_some() {
        require(*format, Holds::Figures, "--shard")?;
    }

    let proof = request.proof.as_deref();
    let checkpoint = request.checkpoint.as_deref();
    note_empty_checkpoint(checkpoint);
    let batch = Batch {
        args: batch,
        format: *format,
        single: single(request.shard, proof, checkpoint),
        is_extreme: request.max || request.min,
        streams: false,
    };
    batch.run(&|problem, caller, _| request.run(problem, caller), &|problem, answer, writer| {
        let Answer::Outcome(outcome) = answer else { return Ok(()) };
        if *format == Format::Text && outcome.placement().is_some() && has_other_solutions(problem)
        {
            writer.result(Item::Remark("this puzzle has other solutions too"))?;
        }
        if let Some(path) = proof.filter(|path| *outcome != Outcome::Impossible && path.is_file()) {
            note(format_args!("note: there is no proof, so {} is as it was", path.display()));
        }
        Ok(())
    })
}
