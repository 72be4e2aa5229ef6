//! `queensat solve` finds one placement for each problem, or with `--max` the largest and with `--min` the smallest.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;

use queensat::format::Format;
use queensat::sat::Verdict;
use queensat::{Error, Job, Maximum, Minimum, Options, Outcome, Problem, Shard, Square};

use super::Result;
use super::batch::{Batch, BatchArgs};
use super::settings::With;
use super::status::{Status, note};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat solve -n 8 --queen 4,1 --queen 3,3
  queensat solve -n 50 --queen 3,5 --add 4 --first --format topcoder
  queensat solve problems.jsonl --format json --timeout 10
  queensat solve -n 6 --queen 0,0 --explain
  queensat solve -n 11 --dominate --may-attack --min
  queensat solve -n 30 --solver cadical")]
pub struct Args {
    /// Give the lexicographically first answer
    #[arg(long)]
    first: bool,
    /// Add as many queens as fit, and say whether that is proven
    #[arg(long, conflicts_with = "add")]
    max: bool,
    /// Add as few queens as will do, and say whether that is proven
    #[arg(long, conflicts_with_all = ["add", "max"])]
    min: bool,
    /// If it is impossible, say why: a minimal core, and a counting argument where there is one
    #[arg(long)]
    explain: bool,
    /// If it is impossible, write a proof: for VeriPB if the name ends in .pbp, which with --max refutes
    /// one queen more; otherwise varisat's DRAT (LRAT for .lrat), which implies --engine sat. With --min, either
    /// refutes one queen fewer
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Do only share I of N of the work, for `merge`; the default format is then json
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to write the answer
    #[arg(
        long,
        default_value = "text", value_parser = super::output::answer_formats(),
        default_value_if("shard", ArgPredicate::IsPresent, "json")
    )]
    format: Format,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let refuse = |message: &str| Err(Error::Options(message.to_owned()));
    let (format, proof) = (args.format, args.proof.as_deref());
    if args.explain && !matches!(format, Format::Text | Format::Json | Format::Svg) {
        return refuse("--explain needs --format text, json or svg");
    } else if args.shard.is_some() && !matches!(format, Format::Text | Format::Json) {
        return refuse("--shard needs --format json or text");
    }
    let options = args.batch.engine.options().first(args.first).explain(args.explain);
    let options = options.with(proof, Options::proof);
    let job = if args.max {
        Job::Maximize
    } else if args.min {
        Job::Minimize
    } else {
        Job::Solve
    };
    let batch = Batch {
        args: &args.batch,
        job,
        options,
        format,
        single: proof.map(|_| "--proof"),
        is_extreme: args.max || args.min,
    };
    if let Some(shard) = args.shard {
        return batch.run_shard(shard);
    } else if args.max {
        return batch.run(
            |run, _, _| run.try_maximize(),
            |writer, problem, report| {
                writer.tried_maximum(problem, report)?;
                Ok(status(&report.answer, Maximum::is_proven))
            },
        );
    } else if args.min {
        return batch.run(
            |run, _, _| run.minimize(),
            |writer, problem, report| {
                writer.minimum(problem, report).map(|()| status(&report.answer, Minimum::is_proven))
            },
        );
    }
    batch.run(
        |run, _, _| run.solve(),
        |writer, problem, report| {
            writer.outcome(problem, report)?;
            if format == Format::Text
                && report.answer.placement().is_some()
                && is_ambiguous(problem)
            {
                writer.remark("this puzzle has other solutions too")?;
            }
            if let Some(path) =
                proof.filter(|path| report.answer != Outcome::Impossible && path.is_file())
            {
                note(format_args!("note: there is no proof, so {} is as it was", path.display()));
            }
            Ok(Status::from(&report.answer))
        },
    )
}

/// Whether a problem is a region puzzle, and a brief search finds that it has several solutions.
fn is_ambiguous(problem: &Problem) -> bool {
    let brief = Options::default().jobs(1).limit(2).timeout(Duration::from_secs(2));
    let has_regions = problem.region(Square::new(0, 0)).is_some();
    has_regions && queensat::count(problem, &brief).is_ok_and(|count| count.found() > 1)
}

fn status<T>(verdict: &Verdict<T>, is_proven: fn(&T) -> bool) -> Status {
    match verdict {
        Verdict::Solved(best) if is_proven(best) => Status::Yes,
        Verdict::Impossible => Status::No,
        Verdict::Solved(_) | Verdict::Unknown => Status::Unknown,
    }
}
