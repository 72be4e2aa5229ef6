//! `queensat verify` judges the queens on a board, or judges somebody's answers against their problems.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ArgGroup;
use queensat::format::{Format, Input, Layout, ReadOptions, VariableMap};
use queensat::{Claim, Error, Judgement, Options, Problem, Run};

use super::Result;
use super::input::{MapArgs, ProblemArgs};
use super::names::{Named, Pairing};
use super::output::{OutputArgs, formats};
use super::settings::{FLAGS, With, seconds};
use super::status::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat verify -n 4 --queen 0,1 --queen 2,3
  queensat verify --from pat cases.txt
  queensat solve problem.json --format json | queensat verify problem.json --answer -
  queensat verify -n 8 --all --answers submissions/*.txt
  cadical mine.cnf | queensat verify -n 8 --answer -
  queensat verify class.jsonl --answers submissions/*.txt --format csv -o marks.csv
  queensat verify input.txt --strict --answer output.txt", group = ArgGroup::new("answered").args(["answer", "answers"]))]
pub struct Args {
    /// Demand a full board: a queen in every row, or with stars all of them
    #[arg(long)]
    full: bool,
    /// Judge this file as the answer to the problem, or as one answer for each problem. It may be a SAT
    /// solver's model
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Mark these files, with one verdict for each. With several problems, a file answers the one that has
    /// its name, or all of them in turn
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
    #[command(flatten)]
    map: MapArgs,
    /// How to write the verdict
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json, Format::Csv, Format::Svg]))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut options = args.problem.options();
    (options.base, options.layout, options.placements) = (args.base, args.layout, true);
    let (mut unread, mut strict) = (0, args.strict);
    let judgements = if args.answer.is_none() && args.answers.is_empty() {
        let idle = [(args.problem.add.is_some(), "--add"), (args.map.path().is_some(), "--map")];
        if let Some((_, flag)) = idle.into_iter().find(|&(is_given, _)| is_given) {
            return Err(Error::Options(format!("{flag} has no effect without --answer")));
        }
        args.problem
            .drafts(&options, |draft| draft.judge().map(|judgement| args.demand(judgement)))?
    } else {
        let mut marker = Marker::new(args, options)?;
        strict |= marker.pairing.problems.len() == 1 || !args.answers.is_empty();
        let mut mark_file = |path: &PathBuf| {
            let all = marker.judge(path).into_iter().collect::<Result<Vec<_>>>();
            unread += usize::from(all.is_err() && !args.strict);
            let all = all.unwrap_or_else(|error| vec![status::unreadable(&error)]);
            Some(Ok(Judgement::worst(all)?.of_file(path.to_string_lossy())))
        };
        let forgive = |judgement: Result<_>| {
            judgement.or_else(
                |error| if args.strict { Ok(status::unreadable(&error)) } else { Err(error) },
            )
        };
        let judgements = match &args.answer {
            Some(path) => marker.judge(path).into_iter().map(forgive).collect(),
            None => args.answers.iter().filter_map(&mut mark_file).collect(),
        };
        marker.pairing.note_unpaired();
        judgements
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
    if unread > 0 {
        status::note(format_args!(
            "note: {unread} of the files could not be read, and their verdicts say why"
        ));
        return Ok(Status::Failed);
    }
    Ok(status)
}

impl Args {
    fn demand(&self, judgement: Judgement) -> Judgement {
        if self.full { judgement.full() } else { judgement }
    }
}

/// Judges files of answers against their problems.
struct Marker<'a> {
    args: &'a Args,
    options: ReadOptions,
    map: Option<VariableMap>,
    pairing: Pairing,
}

impl<'a> Marker<'a> {
    /// `options` are those for reading the answers.
    fn new(args: &'a Args, options: ReadOptions) -> Result<Self> {
        args.problem
            .check_standard_input(args.answer.iter().chain(&args.answers).chain(args.map.path()))?;
        if args.map.path().is_some() && (args.base.is_some() || args.layout.is_some()) {
            return Err(Error::Options(
                "--base and --layout have no effect on a model, which --map is for".to_owned(),
            ));
        }
        let mut for_problems = args.problem.options();
        for_problems.spare_signs = true;
        let named: Vec<Named> =
            args.problem.named(&for_problems)?.into_iter().collect::<Result<_>>()?;
        if args.all && args.answer.is_some() && named.len() > 1 {
            return Err(Error::Options(
                "--all takes one problem, unless --answers has a file for each".to_owned(),
            ));
        }
        Ok(Self { args, options, map: args.map.read()?, pairing: Pairing::new(named) })
    }

    /// The answers in the file at `path`, and their problems. Either there is one problem, or there is one for each
    /// answer.
    fn read(&mut self, path: &Path) -> Result<(Vec<Claim>, Vec<Problem>)> {
        let input = Input::open(path)?;
        let claims = |problems: &[Problem]| match &self.map {
            Some(map) => input.models(problems, map),
            None => input.claims(problems, &self.options),
        };
        let (problems, own) = (&self.pairing.problems, self.pairing.position(path));
        if problems.len() > 1 && !self.args.all {
            match (claims(problems), &own) {
                (Ok(claims), _) if claims.len() == problems.len() => {
                    return Ok((claims, problems.clone()));
                }
                (_, Ok(_)) if self.args.answer.is_none() => {}
                (claims, _) => {
                    let (wanted, found) = (problems.len(), claims?.len());
                    let unpaired = own.err().filter(|_| self.args.answer.is_none());
                    let cause = unpaired
                        .map_or(format!("{}:", path.display()), |cause| format!("{cause}, so"));
                    return Err(Error::Input(format!(
                        "{cause} expected an answer for each problem, {wanted} in all, found {found}"
                    )));
                }
            }
        }
        let own = vec![self.pairing.take(own?)?];
        match claims(&own)? {
            claims if claims.is_empty() && !self.args.all => {
                Err(Error::Input(format!("{}: expected an answer, found none", path.display())))
            }
            claims => Ok((claims, own)),
        }
    }

    /// Judges each answer in the file at `path`. With `--all`, the answers get one verdict together.
    fn judge(&mut self, path: &Path) -> Vec<Result<Judgement>> {
        let args = self.args;
        let limit = Options::default().naming(FLAGS).with(args.timeout, Options::timeout);
        match self.read(path) {
            Ok((claims, problems)) if args.all => {
                vec![Run::new(&problems[0], &limit).mark_all(claims)]
            }
            Ok((claims, problems)) => (claims.into_iter().zip(problems.iter().cycle()))
                .map(|(claim, problem)| {
                    let run = Run::new(problem, &limit);
                    let is_marking = args.strict || !args.answers.is_empty();
                    Ok(args.demand(if is_marking { run.mark(claim) } else { run.judge(claim) }?))
                })
                .collect(),
            Err(error) => vec![Err(error)],
        }
    }
}
