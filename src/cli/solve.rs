//! `queensat solve`

use super::answers::{Format, Writer};
use super::input::ProblemArgs;
use super::output::OutputArgs;
use super::settings::EngineArgs;
use super::status::{self, Status};
use super::watch;
use crate::engine::{self, Job};
use crate::error::Result;
use crate::outcome::Answer;

/// Add queens so that none attack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat solve -n 8 --queen 4,1 --queen 3,3
  queensat solve -n 50 --queen 3,5 --add 4 --first --format topcoder
  queensat solve problems.jsonl --format json --timeout 10")]
pub struct Args {
    /// Give the lexicographically first answer
    #[arg(long)]
    first: bool,
    /// Add as many queens as fit, and say whether that is proven
    #[arg(long, conflicts_with = "add")]
    max: bool,
    /// How to write the answer
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = args.engine.options().first(args.first);
    let job = if args.max { Job::Max } else { Job::Solve };
    options.check(job)?;
    let problems = args.problem.problems()?;
    let options = watch::interruptible(options)?;
    args.output.write(|out| {
        let mut writer = Writer::new(out, args.format, args.output.screen());
        let status = status::for_each(problems, |problem| {
            writer.admit(problem.n())?;
            let answer = watch::run(&options, job, &problem, args.engine.stats, |run| {
                if args.max {
                    engine::maximize(run, &problem)
                        .map(|(maximum, method)| Answer::of_maximum(maximum, method))
                } else {
                    engine::solve(run, &problem)
                }
            })?;
            writer.answer(&problem, &answer)?;
            Ok(Status::from(&answer))
        })?;
        writer.finish()?;
        Ok(status)
    })
}
