//! `queensat audit` says whether somebody's CNF formulas are exactly their problems.

use std::path::{Path, PathBuf};

use crate::command::input::{MapArgs, ProblemArgs};
use crate::command::output::{OutputArgs, formats};
use crate::command::signals;
use crate::command::sources::Sources;
use crate::command::status::Status;
use crate::command::verdicts::{self, Court, Verdicts};
use crate::error::{Error, Result};
use crate::job::AuditRequest;
use crate::result::{Audit, Judgement};
use crate::text::Input;
use crate::write::Format;
use crate::write::formats::Holds;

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
    #[command(flatten)]
    request: AuditRequest,
    /// How to write the verdicts
    #[arg(long, default_value = "text", value_parser = formats(Holds::Audits))]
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
    let caller = &signals::caller()?;
    let mut audit = |path: &Path, verdicts: &mut Verdicts<'_, '_>| {
        let formula = Input::open(path)?;
        let file = path.to_string_lossy();
        let found = roll.take(path).and_then(|problem| {
            Ok((args.request.run(&problem, &formula, map.as_ref(), caller)?, problem))
        });
        let (finding, problem) = match found {
            Err(Error::Input(cause)) => {
                return verdicts.judgement(&Judgement::unreadable(&*cause).of_file(file));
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
    let is_batch = args.formula.len() > 1;
    let court = Court {
        output: &args.output,
        format: args.format,
        is_batch,
        is_strict: args.strict,
        caller,
    };
    let status = verdicts::write(court, |verdicts| {
        args.formula.iter().try_for_each(|path| {
            verdicts.check_cancelled()?;
            let audited = audit(path, verdicts);
            verdicts.survive(audited)
        })
    });
    verdicts::note_missing(&roll);
    status
}
