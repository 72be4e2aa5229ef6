//! `queensat audit` says whether somebody's CNF formulas are exactly their problems.

use std::path::{Path, PathBuf};
use std::time::Duration;

use queensat::format::{Format, Input};
use queensat::{Audit, Error, Options, Run};

use super::input::{MapArgs, ProblemArgs};
use super::names::Pairing;
use super::output::{OutputArgs, formats};
use super::settings::{FLAGS, seconds};
use super::status::{self, Status};
use super::{Result, signals};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is exact (exit code 0), too weak or too strong (1), or unknown (3). A formula is
too weak if it allows a board that is no solution, and too strong if it forbids a solution.

Examples:
  queensat audit -n 8 --formula mine.cnf
  queensat audit problem.json --formula mine.cnf --map variables.json
  queensat audit class.jsonl --formula submissions/*.cnf --format csv -o marks.csv")]
pub struct Args {
    /// The formulas, in DIMACS. With several problems, each is held to the one that has its name
    #[arg(long, alias = "formulas", value_name = "FILE", required = true, num_args = 1..)]
    formula: Vec<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
    /// Give up on a formula after this long, and say what was established
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Duration,
    /// How to write the verdicts
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    args.problem.check_standard_input(args.formula.iter().chain(args.map.path()))?;
    let named = args.problem.named(&args.problem.options())?;
    let (mut pairing, map) =
        (Pairing::new(named.into_iter().collect::<Result<_>>()?), args.map.read()?);
    let options = Options::default().naming(FLAGS).timeout(args.timeout);
    let options = options.cancel_on(signals::interruption()?);
    let mut audit = |path: &Path| {
        let problem = pairing.take(pairing.position(path)?)?;
        let audit = Run::new(&problem, &options).audit(&Input::open(path)?, map.as_ref())?;
        Ok::<_, Error>((problem, audit))
    };
    let is_batch = args.formula.len() > 1;
    let mut is_any_unreadable = false;
    let status = args.output.results(args.format, is_batch, |writer| {
        status::for_each(args.formula.iter().map(Ok), true, |path| {
            let file = path.to_string_lossy();
            match audit(path) {
                Ok((problem, audit)) => {
                    writer.audit(&problem, &file, &audit).map(|()| match audit {
                        Audit::Exact => Status::Yes,
                        Audit::TooWeak { .. } | Audit::TooStrong { .. } => Status::No,
                        _ => Status::Unknown,
                    })
                }
                // In a class, a file that cannot be read gets its row of the marks too.
                Err(error) if is_batch || args.format == Format::Csv => {
                    is_any_unreadable = true;
                    writer.judgement(&status::unreadable(&error).of_file(file)).map(|()| Status::No)
                }
                Err(error) => Err(error),
            }
        })
    })?;
    pairing.note_unpaired();
    Ok(if is_any_unreadable { Status::Failed } else { status })
}
