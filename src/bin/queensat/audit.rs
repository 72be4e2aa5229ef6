//! `queensat audit` says whether somebody's CNF formulas are exactly their problems.

use std::path::{Path, PathBuf};
use std::time::Duration;

use queensat::format::{Format, Input};
use queensat::{Audit, Error, Judgement, Options, Run};

use super::input::{MapArgs, ProblemArgs};
use super::output::{OutputArgs, formats};
use super::settings::{FLAGS, seconds};
use super::sources::Sources;
use super::status::Status;
use super::verdicts::{self, Verdicts};
use super::{Result, signals};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is exact (exit code 0), too weak or too strong (1), unreadable (2) or unknown (3). A
formula is too weak if it allows a board that is no solution, and too strong if it forbids a solution.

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
    /// Exit with 1 and not 2 for a formula that is unreadable
    #[arg(long)]
    strict: bool,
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
    let mut roll = Sources::open(&args.problem, args.problem.options())?.whole_roll()?;
    let map = args.map.read()?;
    let options = Options::default().naming(FLAGS).timeout(args.timeout);
    let options = options.cancel_on(signals::interruption()?);
    let mut audit = |path: &Path, verdicts: &mut Verdicts<'_, '_>| {
        let (formula, file) = (Input::open(path)?, path.to_string_lossy());
        let found = roll.take(path).and_then(|problem| {
            Ok((Run::new(&problem, &options).audit_file(&formula, map.as_ref())?, problem))
        });
        let (finding, problem) = match found {
            Err(Error::Input(cause)) => {
                return verdicts.judgement(&Judgement::unreadable(cause).of_file(file));
            }
            found => found?,
        };
        verdicts.count(match finding.audit {
            Audit::Exact => Status::Yes,
            Audit::TooWeak { .. } | Audit::TooStrong { .. } => Status::No,
            _ => Status::Unknown,
        });
        verdicts.writer.audit(&problem, &file, &finding)
    };
    let status = verdicts::write(
        &args.output,
        args.format,
        [args.formula.len() > 1, args.strict],
        |verdicts| {
            args.formula.iter().try_for_each(|path| {
                let audited = audit(path, verdicts);
                verdicts.survive(audited)
            })
        },
    );
    verdicts::note_missing(&roll);
    status
}
