//! `queensat verify`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::answers::PlainFormat;
use super::input::{Origin, ProblemArgs};
use super::output::OutputArgs;
use super::status::{self, Status};
use crate::board::{Fault, Problem, ProblemBuilder};
use crate::error::{Error, Result};
use crate::format::claim::{self, Claim};
use crate::format::{Entry, InputFormat, json, text};
use crate::text::{Source, SyntaxError};

/// Judge placements, and name the queens that clash
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat verify -n 4 --queen 0,1 --queen 2,3
  queensat verify --from pat cases.txt
  queensat solve problem.json --format json | queensat verify problem.json --answer -")]
pub struct Args {
    /// Demand a queen in every row
    #[arg(long)]
    full: bool,
    /// Judge this file as the answer to the problem, or as one answer for each problem
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// How to write the verdict
    #[arg(long, default_value = "text")]
    format: PlainFormat,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

/// A board, and what is wrong with it.
struct Judgement {
    board: ProblemBuilder,
    fault: Option<Fault>,
    /// A PAT case is answered YES or NO, and either is a success.
    pat: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let judgements = match &args.answer {
        Some(path) => judge_answers(args, path)?,
        None if args.problem.add.is_some() => {
            return Err(Error::Options("--add has no effect without --answer".to_owned()));
        }
        None => args.problem.entries(true, judge_placement)?,
    };
    args.output.write(|out| {
        status::for_each(judgements, |Judgement { board, fault, pat }| {
            let (wanted, found) = (board.n, board.queens.len());
            let fault =
                fault.or((args.full && found != wanted).then_some(Fault::Count { wanted, found }));
            let reason = fault.as_ref().map(Fault::to_string);
            let name = board.name.as_deref();
            match (args.format, &reason) {
                (PlainFormat::Json, _) => {
                    json::write_judgement(out, name, reason.as_deref(), fault.as_ref())?
                }
                _ if pat => writeln!(out, "{}", if reason.is_none() { "YES" } else { "NO" })?,
                (_, Some(reason)) => writeln!(out, "{}invalid: {reason}", text::label(name))?,
                (_, None) => {
                    let queens = text::counted(found, "queen");
                    writeln!(
                        out,
                        "{}valid: {queens} on the {wanted}x{wanted} board, none attacked",
                        text::label(name)
                    )?;
                }
            }
            Ok(if reason.is_none() || pat { Status::Yes } else { Status::No })
        })
    })
}

/// A broken rule is a verdict. A square that is not on the board, or is given twice, is bad input.
fn judge_placement(entry: Entry, origin: Origin<'_>) -> Result<Judgement> {
    let fault = match entry.validate() {
        Ok(()) => None,
        Err((
            _,
            fault @ (Fault::Attack { .. } | Fault::Blocked { .. } | Fault::Excluded { .. }),
        )) => Some(fault),
        Err((offset, fault)) => return Err(origin.error(&SyntaxError::new(offset, fault))),
    };
    Ok(Judgement {
        board: entry.draft,
        fault,
        pat: matches!(origin, Origin::File(_, InputFormat::Pat)),
    })
}

fn judge_answers(args: &Args, path: &Path) -> Result<Vec<Result<Judgement>>> {
    if path == Path::new("-") && args.problem.reads_standard_input() {
        return Err(Error::Options(
            "standard input cannot hold both the problem and the answer".to_owned(),
        ));
    }
    let problems: Vec<Problem> = args.problem.problems()?.into_iter().collect::<Result<_>>()?;
    let source = Source::open(path)?;
    let claims =
        source.parse(|text| claim::read(source.name(), text, problems.first().map(Problem::n)))?;
    if claims.is_empty() || problems.len() > 1 && claims.len() != problems.len() {
        let (wanted, found) = (text::counted(problems.len(), "answer"), claims.len());
        return Err(Error::Input(format!(
            "{}: expected {wanted}, one for each problem, found {found}",
            source.name()
        )));
    }
    Ok(problems
        .iter()
        .cycle()
        .zip(claims)
        .map(|(problem, claim)| judge_answer(problem, claim))
        .collect())
}

fn judge_answer(problem: &Problem, claim: Claim) -> Result<Judgement> {
    let added = match claim {
        Claim::Added(added) => added,
        Claim::Board { n, mut queens } if n == problem.n() => {
            queens.retain(|queen| problem.queens().binary_search(queen).is_err());
            queens
        }
        Claim::Board { n, .. } => {
            return Err(Error::Input(format!(
                "the answer's board has side {n}, and the problem's {}",
                problem.n()
            )));
        }
        Claim::Nothing => {
            return Err(Error::Input("the answer holds nothing that can be checked".to_owned()));
        }
    };
    let fault = problem.check(&added).err();
    Ok(Judgement { board: problem.to_builder().queens(added), fault, pat: false })
}
