//! `queensat compare` runs several engines, encodings or external solvers on the same problems, one at a
//! time. It reports their times, and fails if their answers disagree.

mod contestant;
mod measurement;
mod plot;
mod summary;
mod table;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;

use contestant::{Contestant, Lineup};
use measurement::{Measurement, RunStatus};
use queensat::format::{AtomicFile, printable};
use queensat::sat::External;
use queensat::{AtMostOne, Cardinality, Engine, Error, Job, Problem};
use summary::Summary;
use table::{Format, Table};

use crate::input::ProblemArgs;
use crate::output::{Out, OutputArgs, unwritable};
use crate::settings::LimitArgs;
use crate::status::{self, Status};
use crate::{Result, signals};

#[derive(clap::Args)]
#[command(after_help = "\
With no engine named, SAT races the backtracking baseline.

Examples:
  queensat compare -n 24
  queensat compare problems.jsonl --amo pairwise --amo product --timeout 10 --format csv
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
    /// An engine to race (repeatable)
    #[arg(long, value_delimiter = ',', help_heading = "Contestants")]
    engine: Vec<Engine>,
    /// An at-most-one encoding for the SAT solvers (repeatable)
    #[arg(long, value_name = "ENCODING", value_delimiter = ',', help_heading = "Contestants")]
    amo: Vec<AtMostOne>,
    /// An encoding of the number of queens for the SAT solvers (repeatable)
    #[arg(long, value_name = "ENCODING", value_delimiter = ',', help_heading = "Contestants")]
    cardinality: Vec<Cardinality>,
    /// An external SAT solver, as for `solve` (repeatable)
    #[arg(long, value_name = "CMD", help_heading = "Contestants", value_parser = |command: &str| command.parse().map(|solver: External| (command.trim().to_owned(), solver)))]
    solver: Vec<(String, External)>,
    #[command(flatten)]
    problem: ProblemArgs,
}

struct Race<'a> {
    args: &'a Args,
    job: Job,
    contestants: Vec<Contestant>,
    interrupted: Arc<AtomicBool>,
    table: Table,
    /// A row for each problem that every contestant has run, with a measurement for each contestant.
    rows: Vec<Vec<Measurement>>,
}

pub fn run(args: &Args) -> Result<Status> {
    let extension = args.plot.as_ref().and_then(|path| path.extension());
    if extension.is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(Error::Options("--plot needs a file whose name ends in .svg".to_owned()));
    }
    let job = if args.count { Job::Count } else { Job::Solve };
    let problems = args.problem.drafts(&args.problem.options(), |draft| {
        let (place, problem) = (draft.place(), draft.build()?);
        let name = problem.name().map(str::to_owned).or(place);
        Ok((
            name.unwrap_or_else(|| match problem.shape() {
                shape if shape.height == shape.width => format!("n={}", shape.height),
                shape => shape.to_string(),
            }),
            problem,
        ))
    })?;
    let interrupted = signals::interruption()?;
    let lineup = Lineup {
        engines: &args.engine,
        amos: &args.amo,
        cardinalities: &args.cardinality,
        solvers: &args.solver,
    };
    let contestants = lineup.contestants(&args.limits, &interrupted, job)?;
    let names = problems.iter().flatten().map(|(name, _)| name.as_str());
    let labels = contestants.iter().map(|contestant| contestant.name.as_str());
    let table = Table::new(args.format, names, labels);
    let mut race = Race { args, job, contestants, interrupted, table, rows: Vec::new() };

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
    fn run(&mut self, out: &mut Out<'_>, name: &str, problem: &Problem) -> Result<Status> {
        let (mut row, mut status) = (Vec::new(), Status::Yes);
        for contestant in &self.contestants {
            let run = measurement::measure(contestant, problem, self.job, self.args.repeat.get());
            if self.interrupted.load(Ordering::Relaxed) {
                return Ok(status.max(Status::Unknown));
            }
            self.table.row(out, (name, problem.n()), &contestant.name, &run)?;
            if let RunStatus::Failed(message) = &run.status {
                let (contestant, problem) = (&contestant.name, printable(name));
                status = status::report(format_args!("{contestant} on {problem}: {message}"));
            }
            row.push(run);
        }
        if let Some(who) = measurement::disagreement(&self.contestants, &row) {
            status = status::report(format_args!("DISAGREEMENT on {}: {who}", printable(name)));
        }
        if !row.iter().map(|run| run.status.is_decided()).contains(&true) {
            status = status.max(Status::Unknown);
        }
        self.rows.push(row);
        Ok(status)
    }
}
