//! `queensat verify` judges the queens on a board, or judges somebody's answers against their problems.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ArgGroup;
use queensat::format::{Format, Input, Layout, ReadOptions};
use queensat::{Error, Judgement, Options, Problem, Run};

use crate::Result;
use crate::input::ProblemArgs;
use crate::output::{OutputArgs, formats};
use crate::settings::{With, seconds};
use crate::status::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat verify -n 4 --queen 0,1 --queen 2,3
  queensat verify --from pat cases.txt
  queensat solve problem.json --format json | queensat verify problem.json --answer -
  queensat verify -n 8 --all --answers submissions/*.txt
  queensat verify input.txt --strict --answer output.txt", group = ArgGroup::new("answered").args(["answer", "answers"]))]
pub struct Args {
    /// Demand a queen in every row
    #[arg(long)]
    full: bool,
    /// Judge this file as the answer to the problem, or as one answer for each problem
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Mark these files, with one verdict for each
    #[arg(long, value_name = "FILE", num_args = 1..)]
    answers: Vec<PathBuf>,
    /// Demand every solution, each once
    #[arg(long, requires = "answered", conflicts_with = "full")]
    all: bool,
    /// Exit with 1 for any answer that is invalid or cannot be read, as a judge needs
    #[arg(long)]
    strict: bool,
    /// Give up on an answer after this long. Judging "impossible", or --all, means solving the problem
    #[arg(long, requires = "answered", value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// What an answer counts from [default: 0, unless it has an n and no 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
    /// What a flat list of numbers holds, where that makes a difference
    #[arg(long)]
    layout: Option<Layout>,
    /// How to write the verdict
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json, Format::Svg]))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut options = args.problem.options();
    (options.base, options.layout, options.placements) = (args.base, args.layout, true);
    let (mut failed, mut strict) = (false, args.strict);
    let judgements = if args.answer.is_none() && args.answers.is_empty() {
        if args.problem.add.is_some() {
            return Err(Error::Options("--add has no effect without --answer".to_owned()));
        }
        args.problem
            .drafts(&options, |draft| draft.judge().map(|judgement| args.demand(judgement)))?
    } else {
        let problems = args.problems()?;
        strict |= problems.len() == 1 || !args.answers.is_empty();
        let unreadable = |error: Error| {
            let cause = error.to_string();
            let cause = cause.trim_start_matches("cannot read ");
            Judgement::unreadable(format!("cannot be read: {cause}"))
        };
        let mut mark_file = |path: &PathBuf| {
            let all = args.judge(path, &problems, &options).into_iter().collect::<Result<Vec<_>>>();
            failed |= all.is_err() && !args.strict;
            // A file gets the verdict of its first invalid answer. With none invalid, an unknown one comes
            // before a valid one.
            let rank = |verdict: &Judgement| (verdict.reason().is_none(), verdict.is_unknown());
            let all = all.unwrap_or_else(|error| vec![unreadable(error)]);
            Some(Ok(all.into_iter().min_by_key(rank)?.of_file(path.to_string_lossy())))
        };
        let forgive = |judgement: Result<_>| {
            judgement.or_else(|error| if args.strict { Ok(unreadable(error)) } else { Err(error) })
        };
        match &args.answer {
            Some(path) => args.judge(path, &problems, &options).into_iter().map(forgive).collect(),
            None => args.answers.iter().filter_map(&mut mark_file).collect(),
        }
    };
    let status = args.output.results(args.format, true, |writer| {
        status::for_each(judgements, strict, |judgement| {
            writer.judgement(&judgement)?;
            let passes = judgement.reason().is_none() || judgement.is_pat_case() && !strict;
            Ok(if passes {
                Status::Yes
            } else if judgement.is_unknown() {
                Status::Unknown
            } else {
                Status::No
            })
        })
    })?;
    Ok(if failed { Status::Failed } else { status })
}

impl Args {
    fn demand(&self, judgement: Judgement) -> Judgement {
        if self.full { judgement.full() } else { judgement }
    }

    fn problems(&self) -> Result<Vec<Problem>> {
        let refuse = |message: &str| Err(Error::Options(message.to_owned()));
        if self.problem.reads_standard_input()
            && self.answer.iter().chain(&self.answers).any(|path| path == Path::new("-"))
        {
            return refuse("standard input cannot hold both the problem and the answer");
        }
        let mut options = self.problem.options();
        options.spare_signs = true;
        let problems = self.problem.drafts(&options, |draft| draft.build())?;
        match problems.into_iter().collect::<Result<Vec<_>>>()? {
            problems if self.all && problems.len() > 1 => refuse("--all takes one problem"),
            problems => Ok(problems),
        }
    }

    /// Judges each answer in the file at `path`. With `--all`, the answers get one verdict together.
    fn judge(
        &self,
        path: &Path,
        problems: &[Problem],
        options: &ReadOptions,
    ) -> Vec<Result<Judgement>> {
        let claims = Input::open(path).and_then(|input| input.claims(problems, options));
        let is_marking = self.strict || !self.answers.is_empty();
        let judge = if is_marking { Run::mark } else { Run::judge };
        let limit = Options::default().with(self.timeout, Options::timeout);
        match claims {
            Ok(claims) if self.all => vec![Run::new(&problems[0], &limit).mark_all(claims)],
            Ok(claims)
                if claims.is_empty() || problems.len() > 1 && claims.len() != problems.len() =>
            {
                let (name, wanted, found) = (path.display(), problems.len(), claims.len());
                vec![Err(Error::Input(format!(
                    "{name}: expected an answer for each problem, {wanted} in all, found {found}"
                )))]
            }
            Ok(claims) => claims
                .into_iter()
                .zip(problems.iter().cycle())
                .map(|(claim, problem)| Ok(self.demand(judge(Run::new(problem, &limit), claim)?)))
                .collect(),
            Err(error) => vec![Err(error)],
        }
    }
}
