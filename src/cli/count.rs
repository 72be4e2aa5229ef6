//! `queensat count`

use std::io::Write;

use super::answers::PlainFormat;
use super::input::ProblemArgs;
use super::list::SelectionArgs;
use super::output::OutputArgs;
use super::settings::EngineArgs;
use super::status::{self, Status};
use super::watch;
use crate::engine::{self, Job};
use crate::error::Result;
use crate::format::{json, text};

/// Count the solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat count -n 12
  queensat count -n 8 --queen 4,1 --queen 3,3 --limit 2    (is the solution unique?)")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// How to write the count
    #[arg(long, default_value = "text")]
    format: PlainFormat,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = args.selection.apply(args.engine.options());
    options.check(Job::Count)?;
    let problems = args.problem.problems()?;
    let several = problems.len() > 1;
    let options = watch::interruptible(options)?;
    args.output.write(|out| {
        status::for_each(problems, |problem| {
            let count = watch::run(&options, Job::Count, &problem, args.engine.stats, |run| {
                engine::count(run, &problem)
            })?;
            match args.format {
                PlainFormat::Text => writeln!(
                    out,
                    "{}{}",
                    text::label(problem.name().filter(|_| several)),
                    text::count(count)
                )?,
                PlainFormat::Json => json::write_count(out, problem.name(), count)?,
            }
            out.flush()?;
            Ok(count.into())
        })
    })
}
