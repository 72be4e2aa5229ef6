//! `queensat compare`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use itertools::Itertools;

use super::input::{Origin, ProblemArgs};
use super::output::{Out, OutputArgs, unwritable};
use super::settings::LimitArgs;
use super::status::{self, Status};
use super::watch;
use crate::board::Problem;
use crate::cnf::AtMostOne;
use crate::compare::report::{Format, Report};
use crate::compare::{self, Contestant, Finding, Lineup, Measurement, Summary, plot};
use crate::encoder::Cardinality;
use crate::engine::{Engine, Job};
use crate::error::{Error, Result};
use crate::sat::outside::Solver;
use crate::staged::Staged;
use crate::stop::Stop;
use crate::text::printable;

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
    /// An outside SAT solver, as for `solve` (repeatable)
    #[arg(long, value_name = "CMD", help_heading = "Contestants")]
    solver: Vec<Solver>,
    #[command(flatten)]
    problem: ProblemArgs,
}

struct Race<'a> {
    args: &'a Args,
    job: Job,
    contestants: Vec<Contestant>,
    interrupt: Stop,
    report: Report,
    /// For each problem that every contestant has run.
    rows: Vec<Vec<Measurement>>,
}

pub fn run(args: &Args) -> Result<Status> {
    if let Some(path) = args.plot.as_deref()
        && (args.output.path() == Some(path)
            || path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")))
    {
        return Err(Error::Options(
            "--plot needs a file of its own, whose name ends in .svg".to_owned(),
        ));
    }
    let job = if args.count { Job::Count } else { Job::Solve };
    let problems = args.problem.entries(false, |entry, origin| {
        let name = entry.draft.name.clone().unwrap_or_else(|| match origin {
            Origin::Flags => format!("n={}", entry.draft.n),
            Origin::File(source, _) => source.place(entry.start),
        });
        Ok((name, entry.build().map_err(|error| origin.error(&error))?))
    })?;
    let shared = watch::interruptible(args.limits.options())?;
    let lineup = Lineup {
        engines: &args.engine,
        amos: &args.amo,
        cardinalities: &args.cardinality,
        solvers: &args.solver,
    };
    let contestants = lineup.contestants(&shared, job)?;
    let names = problems.iter().flatten().map(|(name, _)| name.as_str());
    let report = Report::new(
        args.format,
        names,
        contestants.iter().map(|contestant| contestant.name.as_str()),
    );
    let interrupt = Stop::new(None, shared.cancel.clone());
    let mut race = Race { args, job, contestants, interrupt, report, rows: Vec::new() };

    // Opened first, so that a bad path costs no time.
    let stage = |path: &PathBuf| {
        Staged::new(path).map(|file| (file, path.clone())).map_err(|error| unwritable(path, &error))
    };
    let plot_file = args.plot.as_ref().map(stage).transpose()?;

    // Results go straight to the file, so that a killed run keeps them; but a run that is known
    // to fail must not replace it.
    let open =
        if problems.iter().all(Result::is_ok) { OutputArgs::stream } else { OutputArgs::write };
    open(&args.output, |out: &mut Out<'_>| {
        let status = status::for_each(problems, |(name, problem)| race.run(out, &name, &problem))?;
        let summary = Summary::all(&race.contestants, &race.rows, shared.timeout);
        match args.format {
            _ if race.rows.is_empty() => {}
            Format::Csv => race.report.summary(&mut io::stderr(), &summary)?,
            _ => race.report.summary(out, &summary)?,
        }
        if let Some((mut file, path)) = plot_file.filter(|_| !race.rows.is_empty()) {
            file.write_all(plot::cactus(&summary)?.as_bytes())
                .and_then(|()| file.commit())
                .map_err(|error| unwritable(&path, &error))?;
        }
        Ok(status)
    })
}

impl Race<'_> {
    fn run(&mut self, out: &mut Out<'_>, name: &str, problem: &Problem) -> Result<Status> {
        let (mut row, mut status) = (Vec::new(), Status::Yes);
        for contestant in &self.contestants {
            let run = compare::measure(contestant, problem, self.job, self.args.repeat.get());
            if self.interrupt.is_due() {
                return Ok(status.max(Status::Unknown));
            }
            self.report.row(out, name, &contestant.name, &run)?;
            if let Finding::Failed(message) = &run.finding {
                status = status::report(&Error::Solver(format!(
                    "{} on {}: {message}",
                    contestant.name,
                    printable(name)
                )));
            }
            row.push(run);
        }
        if let Some(who) = compare::disagreement(&self.contestants, &row) {
            status = status::report(&Error::Solver(format!(
                "DISAGREEMENT on {}: {who}",
                printable(name)
            )));
        }
        if !row.iter().map(|run| run.finding.is_decided()).contains(&true) {
            status = status.max(Status::Unknown);
        }
        self.rows.push(row);
        Ok(status)
    }
}
