//! `queensat compare` runs several engines, encodings or external solvers on the same problems, one at a
//! time. It reports their times, and fails if their answers disagree.

mod flags;
mod plot;
mod summary;
mod table;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;

use flags::LineupArgs;
use queensat::compare::{Contestant, Measurement, RunStatus, disagreement};
use queensat::format::{AtomicFile, printable};
use queensat::{Engine, Error, Job, Problem};
use summary::Summary;
use table::{Columns, Format, Table};

use super::input::ProblemArgs;
use super::output::{Out, OutputArgs, unwritable};
use super::settings::LimitArgs;
use super::sources::{Sources, size_name};
use super::status::{self, Status};
use super::{Result, range, signals};

#[derive(clap::Args)]
#[command(after_help = "\
With no engine named, SAT races the backtracking baseline. Every SAT solver gets the exact formula,
once for each combination of the encodings that are named.

Examples:
  queensat compare -n 24
  queensat compare -n 20..60:10 --engine sat --amo pairwise,product,binary --seed 1..5 --format csv
  queensat compare -n 50 --add 14 --engine sat,narrowed --counter sequential,totalizer
  queensat compare problems.jsonl --engine auto --solver cadical --plot cactus.svg")]
pub struct Args {
    /// Count the solutions instead of finding one
    #[arg(long)]
    count: bool,
    /// Run each contestant this many times, and report the median run
    #[arg(long, value_name = "N", default_value = "1", alias = "repeats")]
    repeat: NonZeroUsize,
    /// How to write the results
    #[arg(long, default_value = "text")]
    format: Format,
    /// Draw a cactus plot, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Run each problem with each of these seeds, such as 1,2,3 or 1..10
    #[arg(long, alias = "seeds", value_name = "SEEDS", value_delimiter = ',', value_parser = range::numbers)]
    seed: Vec<Seeds>,
    #[command(flatten)]
    lineup: LineupArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

/// The seeds of one range. Under this name, clap takes them for a single value.
type Seeds = Vec<u64>;

struct Race<'a> {
    args: &'a Args,
    contestants: Vec<Contestant>,
    interrupted: Arc<AtomicBool>,
    table: Table,
    /// A row for each problem and seed that every contestant has run, with a measurement for each contestant.
    rows: Vec<Vec<Measurement>>,
}

pub fn run(args: &Args) -> Result<Status> {
    let extension = args.plot.as_ref().and_then(|path| path.extension());
    if extension.is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(Error::Options("--plot needs a file whose name ends in .svg".to_owned()));
    }
    let job = if args.count { Job::Count } else { Job::Solve };
    let sources = Sources::open(&args.problem, args.problem.options())?;
    let named = sources.drafts().map(|draft| {
        let draft = draft?;
        let (place, problem) = (draft.place(), draft.build()?);
        let name = problem.name().map(str::to_owned).or(place);
        Ok((name.unwrap_or_else(|| size_name(problem.shape())), problem))
    });
    let problems: Vec<Result<_>> = named.collect();
    let interrupted = signals::interruption()?;
    let options = args.limits.options().cancel_on(interrupted.clone());
    let lineup = args.lineup.lineup(args.limits.jobs);
    let contestants = lineup.contestants(&options, job)?;
    let nobody = |takes: fn(Engine) -> bool| !contestants.iter().any(|it| takes(it.engine));
    if !args.seed.is_empty() && nobody(Engine::is_seeded) {
        return Err(Error::Options("--seed has no effect on any of the contestants".to_owned()));
    } else if args.limits.jobs > Some(1) && nobody(Engine::is_threaded) {
        return Err(Error::Options(
            "--jobs has no effect: every contestant runs on one thread".to_owned(),
        ));
    }
    let names = problems.iter().flatten().map(|(name, _)| name.as_str());
    let labels = contestants.iter().map(|contestant| contestant.name.as_str());
    let shown = Columns {
        seed: !args.seed.is_empty(),
        nodes: !nobody(|engine| engine != Engine::Sat),
        external: !lineup.solvers.is_empty(),
    };
    let table = Table::new(args.format, names, labels, shown);
    let mut race = Race { args, contestants, interrupted, table, rows: Vec::new() };

    // The plot's file is opened before the race, so that a bad path is reported before any time is spent.
    let stage = |path: &PathBuf| match AtomicFile::create(path) {
        Ok(file) => Ok((file, path.clone())),
        Err(error) => Err(unwritable(path, &error)),
    };
    let plot_file = args.plot.as_ref().map(stage).transpose()?;

    // Rows go straight to the output file, so that a run that is killed keeps them. But only a run that
    // finishes may replace earlier results, so a file that has some is not streamed to.
    let may_stream = problems.iter().all(Result::is_ok) && !args.output.holds_results();
    let open = if may_stream { OutputArgs::stream } else { OutputArgs::write };
    open(&args.output, |mut out: Out<'_>| {
        let out = &mut out;
        let status =
            status::for_each(problems, false, |(name, problem)| race.run(out, &name, &problem))?;
        let summary = Summary::all(&race.contestants, &race.rows, args.limits.timeout);
        match args.format {
            _ if race.rows.is_empty() => {}
            Format::Csv => race.table.summary(&mut io::stderr(), &summary)?,
            _ => race.table.summary(out, &summary)?,
        }
        if let Some((mut file, path)) = plot_file.filter(|_| !race.rows.is_empty()) {
            file.write_all(plot::cactus(&summary)?.as_bytes())
                .and_then(|()| file.commit())
                .map_err(|error| unwritable(&path, &error))?;
        }
        out.flush()?;
        Ok(status)
    })
}

impl Race<'_> {
    /// Runs every contestant on one problem, with each seed in turn.
    fn run(&mut self, out: &mut Out<'_>, name: &str, problem: &Problem) -> Result<Status> {
        let (first_row, mut status) = (self.rows.len(), Status::Yes);
        let seeds = self.args.seed.iter().flatten().copied().unique().map(Some);
        for seed in seeds.chain(self.args.seed.is_empty().then_some(None)) {
            let mut row = Vec::new();
            for contestant in &self.contestants {
                let repeats = self.args.repeat.get();
                let run = contestant.measure(problem, seed, repeats);
                if self.interrupted.load(Ordering::Relaxed) {
                    return Ok(status.max(Status::Unknown));
                }
                self.table.row(out, (name, problem.n(), seed), &contestant.name, &run)?;
                if let RunStatus::Failed(message) = &run.status {
                    let (contestant, problem) = (&contestant.name, printable(name));
                    status = status::report(format_args!("{contestant} on {problem}: {message}"));
                }
                row.push(run);
            }
            self.rows.push(row);
        }
        let rows = &self.rows[first_row..];
        if let Some(who) = disagreement(&self.contestants, rows) {
            status = status::report(format_args!("DISAGREEMENT on {}: {who}", printable(name)));
        }
        let is_decided = rows.iter().flatten().any(|run| run.status.is_decided());
        Ok(if is_decided { status } else { status.max(Status::Unknown) })
    }
}
