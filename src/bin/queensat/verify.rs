//! `queensat verify`

use std::path::{Path, PathBuf};

use queensat::format::{Format, Input};
use queensat::{Error, Judgement, Problem};

use crate::Result;
use crate::input::ProblemArgs;
use crate::output::{OutputArgs, formats};
use crate::status::{self, Status, note, with_flags};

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
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json, Format::Svg]))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let judgements = match &args.answer {
        Some(path) => judge_answers(args, path)?,
        None if args.problem.add.is_some() => {
            return Err(Error::Options("--add has no effect without --answer".to_owned()));
        }
        None => args.problem.drafts(true, |draft| {
            draft.warning().inspect(|warning| note(format_args!("note: {}", with_flags(warning))));
            draft.judge()
        })?,
    };
    args.output.results(args.format, true, |writer| {
        status::for_each(judgements, |judgement| {
            let judgement = if args.full { judgement.full() } else { judgement };
            writer.judgement(&judgement)?;
            Ok(if judgement.reason().is_none() || judgement.is_pat_case() {
                Status::Yes
            } else {
                Status::No
            })
        })
    })
}

fn judge_answers(args: &Args, path: &Path) -> Result<Vec<Result<Judgement>>> {
    if path == Path::new("-") && args.problem.reads_standard_input() {
        return Err(Error::Options(
            "standard input cannot hold both the problem and the answer".to_owned(),
        ));
    }
    let problems: Vec<Problem> = args.problem.problems()?.into_iter().collect::<Result<_>>()?;
    let input = Input::open(path)?;
    let claims = input.claims(&problems[0])?;
    if claims.is_empty() || problems.len() > 1 && claims.len() != problems.len() {
        let (name, wanted, found) = (input.name(), problems.len(), claims.len());
        return Err(Error::Input(format!(
            "{name}: expected an answer for each of {wanted} problems, found {found}"
        )));
    }
    Ok(problems.iter().cycle().zip(claims).map(|(problem, claim)| claim.judge(problem)).collect())
}
