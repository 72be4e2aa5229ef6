//! `queensat compare` runs several engines, encodings or external solvers on the same problems, one
//! at a time. It reports their times, and fails if their answers disagree.

mod plot;
mod summary;
mod table;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use summary::Summary;
use table::{Columns, Format, Table};

use crate::board::Problem;
use crate::command::input::ProblemArgs;
use crate::command::output::{OutputArgs, Sink, unwritable};
use crate::command::signals;
use crate::command::sources::{Sources, size_name};
use crate::command::status::{self, Status};
use crate::error::{Error, Result};
use crate::job::compare::{CompareRequest, Measurement, Race, RunStatus};
use crate::runtime::AtomicFile;
use crate::solver::Engine;
use crate::text::printable;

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
    /// How to write the results
    #[arg(long, default_value = "text")]
    format: Format,
    /// Draw a cactus plot, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    request: CompareRequest,
    #[command(flatten)]
    problem: ProblemArgs,
}

/// Shows a race as it goes.
struct Scoreboard {
    race: Race,
    table: Table,
    /// A row for each problem and seed that every contestant has run, with a measurement for each
    /// contestant.
    rows: Vec<Vec<Measurement>>,
}

pub fn run(args: &Args) -> Result<Status> {
    let extension = args.plot.as_ref().and_then(|path| path.extension());
    if extension.is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(Error::options("--plot needs a file whose name ends in .svg"));
    }
    let sources = Sources::open(&args.problem, args.problem.options())?;
    let named = sources.drafts().map(|draft| {
        let draft = draft?;
        let place = draft.place();
        let problem = draft.build()?;
        let name = problem.name().map(str::to_owned).or(place);
        Ok((name.unwrap_or_else(|| size_name(problem.shape())), problem))
    });
    let problems: Vec<Result<_>> = named.collect();
    let request = &args.request;
    let race = request.start(&signals::caller()?)?;
    let contestants = &race.contestants;
    let names = problems.iter().flatten().map(|(name, _)| name.as_str());
    let labels = contestants.iter().map(|contestant| contestant.name.as_str());
    let shown = Columns {
        seed: !request.seed.is_empty(),
        nodes: contestants.iter().any(|own| own.engine != Engine::Sat),
        external: !request.lineup.solvers.is_empty(),
    };
    let table = Table::new(args.format, names, labels, shown);
    let mut board = Scoreboard { race, table, rows: Vec::new() };

    // The plot's file is opened before the race, so that a bad path is reported before any time is
    // spent.
    let stage = |path: &PathBuf| match AtomicFile::create(path) {
        Ok(file) => Ok((file, path.clone())),
        Err(error) => Err(unwritable(path, &error)),
    };
    let plot_file = args.plot.as_ref().map(stage).transpose()?;

    // Rows go straight to the output file, so that a run that is killed keeps them. But only a run
    // that finishes may replace earlier results, so a file that has some is not streamed to.
    let may_stream = problems.iter().all(Result::is_ok) && !args.output.holds_results();
    let open = if may_stream { OutputArgs::stream } else { OutputArgs::write };
    open(&args.output, |out: Sink<'_>| {
        let out = &mut BufWriter::new(out);
        let status =
            status::for_each(problems, false, |(name, problem)| board.run(out, &name, &problem))?;
        let summary = Summary::all(&board.race.contestants, &board.rows, request.limit.timeout);
        match args.format {
            _ if board.rows.is_empty() => {}
            Format::Csv => board.table.summary(&mut io::stderr(), &summary)?,
            _ => board.table.summary(out, &summary)?,
        }
        if let Some((mut file, path)) = plot_file.filter(|_| !board.rows.is_empty()) {
            file.write_all(plot::cactus(&summary)?.as_bytes())
                .and_then(|()| file.commit())
                .map_err(|error| unwritable(&path, &error))?;
        }
        out.flush()?;
        Ok(status)
    })
}

impl Scoreboard {
    /// Races on one problem, and writes each run as it ends.
    fn run(&mut self, out: &mut impl Write, name: &str, problem: &Problem) -> Result<Status> {
        let mut status = Status::Yes;
        let heat = self.race.run(problem, &mut |seed, contestant, run| {
            self.table.row(out, (name, problem.n(), seed), &contestant.name, run)?;
            if let RunStatus::Failed(message) = &run.status {
                status = status::report(format_args!(
                    "{} on {}: {message}",
                    contestant.name,
                    printable(name)
                ));
            }
            Ok(())
        })?;
        if let Some(who) = heat.disagreement {
            status = status::report(format_args!("DISAGREEMENT on {}: {who}", printable(name)));
        }

        let is_decided =
            !heat.is_cancelled && heat.rows.iter().flatten().any(|run| run.status.is_decided());
        self.rows.extend(heat.rows);
        Ok(if is_decided { status } else { status.max(Status::Unknown) })
    }
}
