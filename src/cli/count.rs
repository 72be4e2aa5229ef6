//! `queensat count`

use std::io::Write;

use clap::builder::ArgPredicate;

use super::answers::PlainFormat;
use super::input::ProblemArgs;
use super::list::SelectionArgs;
use super::output::OutputArgs;
use super::settings::EngineArgs;
use super::status::{self, Status};
use super::{merge, watch};
use crate::engine::{self, Job, Options};
use crate::error::Result;
use crate::format::{json, text};
use crate::sat::outside::Solver;
use crate::shard::Shard;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat count -n 12
  queensat count -n 16 --unique
  queensat count -n 8 --queen 4,1 --queen 3,3 --limit 2    (is the solution unique?)")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// Do only share I of N of the work, for `merge`; the default format is then json
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to write the count
    #[arg(
        long,
        default_value = "text",
        default_value_if("shard", ArgPredicate::IsPresent, "json")
    )]
    format: PlainFormat,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = Options { shard: args.shard, ..args.selection.apply(args.engine.options()) };
    options.check(Job::Count)?;
    if args.shard.is_some() {
        return merge::run_shard(
            Job::Count,
            options,
            &args.problem,
            &args.output,
            args.format == PlainFormat::Text,
            args.engine.stats,
        );
    }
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
                PlainFormat::Json => json::write_count(
                    out,
                    problem.name(),
                    count,
                    options.solver.as_ref().map(Solver::short_name),
                )?,
            }
            out.flush()?;
            Ok(count.into())
        })
    })
}
