//! `queensat compare` runs several engines, encodings or external solvers on the same problems. It
//! reports their times, and fails if their answers disagree.

mod plot;
mod table;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use table::{Columns, Format, Table};

use crate::board::Problem;
use crate::command::input::{ProblemArgs, size_name};
use crate::command::output::{OutputArgs, Sink};
use crate::command::signals;
use crate::command::sources::Sources;
use crate::command::status::{self, Status};
use crate::error::{Error, Result};
use crate::job::compare::{CompareRequest, Event, Heat, Summary};
use crate::read::Draft;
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
  queensat compare problems.jsonl --engine auto --solver cadical --plot cactus.svg
  queensat generate diagonals -n 12..18:3 --diagonals 8..20 --count 100 | queensat compare - --engine auto --by diagonals --plot phase.svg")]
pub struct Args {
    /// How to write the results
    #[arg(long, default_value = "text")]
    format: Format,
    /// Draw a cactus plot as SVG, or with --by the share of solvable problems and the medians
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    request: CompareRequest,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let extension = args.plot.as_ref().and_then(|path| path.extension());
    if extension.is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(Error::options("--plot needs a file whose name ends in .svg"));
    }
    let sources = Sources::open(&args.problem, args.problem.options())?;
    let mut problems = Vec::new();
    let reading =
        status::for_each(sources.drafts().map(|draft| named(draft?)), false, |problem| {
            problems.push(problem);
            Ok(Status::Yes)
        })?;
    let request = &args.request;
    let race = request.start(&signals::caller()?)?;
    let contestants = &race.contestants;
    let names = problems.iter().map(|(name, _)| name.as_str());
    let labels = contestants.iter().map(|contestant| contestant.name.as_str());
    let shown = Columns {
        seed: !request.seed.is_empty(),
        nodes: contestants.iter().any(|own| own.engine != Engine::Sat),
        external: !request.lineup.solvers.is_empty(),
    };
    let mut table = Table::new(args.format, names, labels, shown);

    // Rows go straight to the output file, so that a run that is killed keeps them. But only a run
    // that finishes may replace earlier results, so a file that has some is not streamed to.
    let may_stream = reading == Status::Yes && !args.output.holds_results();
    let mut run = |plot: Option<Sink<'_>>| {
        let open = if may_stream { OutputArgs::stream } else { OutputArgs::write };
        open(&args.output, |out: Sink<'_>| {
            let out = &mut BufWriter::new(out);
            let mut status = reading;
            let heats = race.run(&problems, &mut |event| {
                status = status.max(show(event, &mut table, out)?);
                Ok(())
            })?;
            if race.is_cancelled() || !heats.iter().all(Heat::is_decided) {
                status = status.max(Status::Unknown);
            }
            if heats.is_empty() {
                return Ok(status);
            }

            let summary = Summary::all(request, contestants, &heats);
            match args.format {
                Format::Csv => table.summary(&mut io::stderr(), &summary)?,
                _ => table.summary(out, &summary)?,
            }
            out.flush()?;
            if let Some(plot) = plot {
                plot.write_all(plot::draw(&summary, request.limit.timeout)?.as_bytes())?;
            }
            Ok(status)
        })
    };

    // The plot's file is opened before the race, so that a bad path is reported before any time is
    // spent.
    match args.plot.clone() {
        None => run(None),
        output => OutputArgs { output }.write(|plot| run(Some(plot))),
    }
}

fn named(draft: Draft<'_>) -> Result<(String, Problem)> {
    let place = draft.place();
    let problem = draft.build()?;
    let name = problem.name().map(str::to_owned).or(place);
    Ok((name.unwrap_or_else(|| size_name(problem.shape())), problem))
}

/// Writes a run's row, and reports a failure or a disagreement.
fn show(event: Event<'_>, table: &mut Table, out: &mut impl Write) -> Result<Status> {
    match event {
        Event::Run(row, status) => {
            table.row(out, *row, &status.brief())?;
            let Some(message) = row.error else { return Ok(Status::Yes) };
            let name = printable(row.problem);
            Ok(status::report(format_args!("{} on {name}: {message}", row.contestant)))
        }
        Event::Disagreement(name, said) => {
            Ok(status::report(format_args!("DISAGREEMENT on {}: {said}", printable(name))))
        }
    }
}
