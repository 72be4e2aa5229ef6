//! `queensat list` writes the solutions of each problem as they are found.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use queensat::format::{Format, Writer};
use queensat::{Count, Job, Problem, Report, Run};

use super::Result;
use super::batch::{Batch, BatchArgs};
use super::output::Out;
use super::settings::SelectionArgs;
use super::status::{Status, label, note};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat list -n 4 --format leetcode
  queensat list -n 8 --queen 0,0 --add 3 --limit 10")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// How to write the solutions
    #[arg(long, default_value = "text", value_parser = super::output::answer_formats())]
    format: Format,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = args.selection.apply(args.batch.engine.options());
    options.check(Job::List)?;
    // A judge compares LeetCode output as text, and solutions come in a fixed order only on one thread.
    let options = if args.format == Format::Leetcode { options.jobs(1) } else { options };
    let batch = Batch {
        args: &args.batch,
        job: Job::List,
        options,
        format: args.format,
        single: None,
        is_extreme: args.selection.is_extreme(),
    };
    batch.run(stream, |writer, problem, report| {
        writer.end_list(problem)?;
        let label = label(problem.name());
        match report.answer {
            Count::Unknown(found) => {
                note(format_args!("{label}unknown: stopped with {found} listed"))
            }
            Count::Complete(0) if args.format == Format::Text => {
                note(format_args!("{label}no solutions"))
            }
            _ => {}
        }
        Ok(report.answer.into())
    })
}

fn stream(run: Run<'_>, problem: &Problem, writer: &mut Writer<Out<'_>>) -> Result<Report<Count>> {
    // The first `FLOOD` solutions are each flushed at once. After that, a solution causes a flush only if the
    // last one was over `PATIENCE` ago. So slow solutions show at once, and fast ones go out in blocks.
    const PATIENCE: Duration = Duration::from_millis(20);
    const FLOOD: u64 = 100;
    let (mut flushed, mut seen, mut written) = (Instant::now(), 0, Ok(()));
    writer.begin_list(problem)?;
    let report = run.list(|added| {
        written = writer.solution(problem, &added);
        seen += 1;
        if written.is_ok() && (seen <= FLOOD || flushed.elapsed() > PATIENCE) {
            (written, flushed) = (writer.flush(), Instant::now());
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written.and(report)
}
