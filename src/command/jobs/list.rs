//! `queensat list` writes the solutions of each problem as they are found.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::ArgGroup;

use crate::board::Problem;
use crate::command::batch::{Batch, BatchArgs, single};
use crate::command::output::{Output, formats, require};
use crate::command::signals;
use crate::command::status::{Status, label, note};
use crate::error::Result;
use crate::job::{Answer, Caller, ListRequest};
use crate::result::{Count, Report};
use crate::write::Format;
use crate::write::formats::Holds;

/// So many solutions are each flushed at once.
const FLOOD: u64 = 100;
/// After those, a solution is flushed only if the last flush was this long ago. So slow solutions
/// show at once, and fast ones go out in blocks.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat list -n 4 --format leetcode
  queensat list -n 8 --queen 0,0 --add 3 --limit 10", group = ArgGroup::new("number").args(["add", "min", "max"]))]
pub struct Args {
    /// How to write the solutions
    #[arg(long, default_value = "text", value_parser = formats(Holds::Answers))]
    format: Format,
    #[command(flatten)]
    request: ListRequest,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(Args { format, request, batch }: &Args) -> Result<Status> {
    request.resolve(&signals::idle_caller())?;
    if request.shard.is_some() {
        require(*format, Holds::Figures, "--shard")?;
    }
    let mut request = request.clone();
    // A judge compares LeetCode output as text, and solutions come in a fixed order only on one
    // thread.
    if *format == Format::Leetcode {
        request.engine.jobs = Some(1);
    }

    let is_extreme = request.which.max || request.which.min;
    let single = single(request.shard, request.proof.as_deref(), None);
    let within = request.shard.map(|shard| format!(" in {shard}")).unwrap_or_default();
    let batch = Batch { args: batch, format: *format, single, is_extreme, streams: true };
    batch.run(
        &|problem, caller, writer| stream(&request, problem, caller, writer),
        &|problem, answer, _| {
            let label = label(problem.name());
            match answer {
                Answer::Listed(Count::Unknown(found)) => {
                    note(format_args!("{label}unknown: stopped with {found} listed"))
                }
                Answer::Listed(Count::Complete(0)) if *format == Format::Text => {
                    note(format_args!("{label}no solutions{within}"))
                }
                _ => {}
            }
            Ok(())
        },
    )
}

fn stream(
    request: &ListRequest,
    problem: &Problem,
    caller: &Caller,
    writer: &mut Output<'_>,
) -> Result<Report<Answer>> {
    let mut flushed = Instant::now();
    let mut seen = 0;
    let mut written = Ok(());
    writer.begin_list(problem)?;
    let report = request.run(problem, caller, &mut |added| {
        written = writer.solution(problem, &added);
        seen += 1;
        if written.is_ok() && (seen <= FLOOD || flushed.elapsed() > PATIENCE) {
            written = writer.flush();
            flushed = Instant::now();
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Ok(written.and(report)?.map(Answer::Listed))
}
