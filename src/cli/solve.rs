//! `queensat solve`

use std::path::PathBuf;

use clap::builder::ArgPredicate;

use super::answers::{Format, Writer};
use super::input::ProblemArgs;
use super::output::OutputArgs;
use super::settings::EngineArgs;
use super::status::{self, Status, note};
use super::{merge, watch};
use crate::engine::{self, Job, Options};
use crate::error::{Error, Result};
use crate::outcome::{Answer, Outcome};
use crate::sat::outside::Solver;
use crate::shard::Shard;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat solve -n 8 --queen 4,1 --queen 3,3
  queensat solve -n 50 --queen 3,5 --add 4 --first --format topcoder
  queensat solve problems.jsonl --format json --timeout 10
  queensat solve -n 6 --queen 0,0 --explain
  queensat solve -n 30 --solver cadical")]
pub struct Args {
    /// Give the lexicographically first answer
    #[arg(long)]
    first: bool,
    /// Add as many queens as fit, and say whether that is proven
    #[arg(long, conflicts_with = "add")]
    max: bool,
    /// If it is impossible, say why: a minimal core, and a counting argument where there is one
    #[arg(long)]
    explain: bool,
    /// If it is impossible, write a DRAT proof (LRAT for a .lrat name); implies --engine sat
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Do only share I of N of the work, for `merge`; the default format is then json
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to write the answer
    #[arg(
        long,
        default_value = "text",
        default_value_if("shard", ArgPredicate::IsPresent, "json")
    )]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = Options {
        explain: args.explain,
        shard: args.shard,
        proof: args.proof.clone(),
        ..args.engine.options().first(args.first)
    };
    if args.explain && !matches!(args.format, Format::Text | Format::Json | Format::Svg) {
        return Err(Error::Options("--explain needs --format text, json or svg".to_owned()));
    }
    let job = if args.max { Job::Max } else { Job::Solve };
    options.check(job)?;
    match (args.shard, args.format) {
        (None, _) => {}
        (_, Format::Text | Format::Json) => {
            return merge::run_shard(
                job,
                options,
                &args.problem,
                &args.output,
                args.format == Format::Text,
                args.engine.stats,
            );
        }
        _ => return Err(Error::Options("--shard needs --format json or text".to_owned())),
    }
    let problems = match &args.proof {
        Some(path) if Some(path.as_path()) == args.output.path() => {
            return Err(Error::Options("--proof and --output name the same file".to_owned()));
        }
        Some(_) => vec![Ok(args.problem.one_problem("--proof")?)],
        None => args.problem.problems()?,
    };
    let options = watch::interruptible(options)?;
    args.output.write(|out| {
        let mut writer = Writer::new(out, args.format, args.output.screen());
        let status = status::for_each(problems, |problem| {
            writer.admit(problem.n())?;
            let mut answer = watch::run(&options, job, &problem, args.engine.stats, |run| {
                if args.max {
                    engine::maximize(run, &problem)
                        .map(|(maximum, method)| Answer::of_maximum(maximum, method))
                } else {
                    engine::solve(run, &problem)
                }
            })?;
            answer.solver = options.solver.as_ref().map(Solver::short_name);
            writer.answer(&problem, &answer)?;
            if let Some(path) = args
                .proof
                .as_ref()
                .filter(|path| answer.outcome != Outcome::Impossible && path.is_file())
            {
                note(format_args!("note: there is no proof, so {} is as it was", path.display()));
            }
            Ok(Status::from(&answer))
        })?;
        writer.finish()?;
        Ok(status)
    })
}
