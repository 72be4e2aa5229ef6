//! `queensat verify` judges the queens on a board, or judges somebody's answers against their
//! problems.

use std::path::PathBuf;

use crate::command::input::{MapArgs, ProblemArgs};
use crate::command::output::{OutputArgs, formats};
use crate::command::signals;
use crate::command::sources::Sources;
use crate::command::status::Status;
use crate::command::verdicts::{self, Court};
use crate::error::{Error, Result};
use crate::job::{Caller, VerifyRequest};
use crate::mark::Roll;
use crate::result::Judgement;
use crate::text::Input;
use crate::write::Format;
use crate::write::formats::Holds;

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is valid (exit code 0), invalid (1), unreadable (2) or unknown (3).

Examples:
  queensat verify -n 4 --queen 0,1 --queen 2,3
  queensat verify --from pat cases.txt
  queensat solve problem.json --format json | queensat verify problem.json --answer -
  queensat verify -n 8 --all --answers submissions/*.txt
  cadical mine.cnf | queensat verify -n 8 --answer -
  queensat verify class.jsonl --answers submissions/*.txt --format csv -o marks.csv
  queensat verify input.txt --strict --answer output.txt")]
pub struct Args {
    /// Judge this file as the answer to the problem, or as one answer for each problem. It may be a
    /// SAT solver's model
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Mark these files, with one verdict for each. With several problems, a file answers the one
    /// that has its name, or all of them in turn
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "answer")]
    answers: Vec<PathBuf>,
    #[command(flatten)]
    request: VerifyRequest,
    /// Exit with 1 and not 2 for an answer that is unreadable, as a contest's judge needs
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    map: MapArgs,
    /// How to write the verdict
    #[arg(long, default_value = "text", value_parser = formats(Holds::Verdicts))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.answer.is_none() && args.answers.is_empty() {
        return args.judge_boards();
    }

    let roll = args.roll()?;
    let map = args.map.read()?;
    let answer = args.answer.as_ref().map(Input::open).transpose()?;
    let caller = &signals::caller()?;
    let mut marker = args.request.marker(roll, args.problem.options(), map, caller)?;
    let status = verdicts::write(args.court(caller), |verdicts| {
        if let Some(answer) = &answer {
            return marker.each(answer, None, |judgement| verdicts.judgement(&judgement));
        }
        for path in &args.answers {
            let judgement = Input::open(path).and_then(|input| marker.file(&input, Some(path)));
            let written =
                judgement.and_then(|own| verdicts.judgement(&own.of_file(path.to_string_lossy())));
            verdicts.survive(written)?;
        }
        Ok(())
    });
    verdicts::note_missing(&marker.roll);
    status
}

impl Args {
    fn court<'a>(&'a self, caller: &'a Caller) -> Court<'a> {
        Court {
            output: &self.output,
            format: self.format,
            is_batch: true,
            is_strict: self.strict,
            caller,
        }
    }

    /// Judges the queens that each board shows.
    fn judge_boards(&self) -> Result<Status> {
        let idle = [
            (!self.problem.add.is_empty(), "--add"),
            (self.map.path().is_some(), "--map"),
            (self.request.all, "--all"),
            (self.request.last, "--last"),
            (self.request.timeout.is_some(), "--timeout"),
        ];
        if let Some((_, flag)) = idle.into_iter().find(|&(is_given, _)| is_given) {
            return Err(Error::options(format!("{flag} has no effect without --answer")));
        }

        let sources = Sources::open(&self.problem, self.request.reading(self.problem.options()))?;
        let is_unreadable = |cause: &str| {
            !self.problem.files.is_empty() && !sources.failures().any(|own| own == cause)
        };
        verdicts::write(self.court(&signals::caller()?), |verdicts| {
            for draft in sources.drafts() {
                let file = draft.as_ref().ok().and_then(|draft| sources.file(draft));
                let judgement = match draft.and_then(|draft| draft.judge()) {
                    Ok(judgement) => {
                        Ok(if self.request.full { judgement.full() } else { judgement })
                    }
                    Err(Error::Input(cause)) if is_unreadable(&cause) => {
                        Ok(Judgement::unreadable(&*cause))
                    }
                    Err(error) => Err(error),
                };
                let written =
                    judgement.and_then(|own| verdicts.judgement(&Judgement { file, ..own }));
                verdicts.survive(written)?;
            }
            Ok(())
        })
    }

    /// The problems that the answers are for.
    fn roll(&self) -> Result<Roll> {
        self.problem
            .check_standard_input(self.answer.iter().chain(&self.answers).chain(self.map.path()))?;
        let mut reading = self.problem.options();
        reading.spare_signs = true;
        let roll = Sources::open(&self.problem, reading)?.whole_roll()?;

        let VerifyRequest { all, last, .. } = self.request;
        if (all || last) && self.answer.is_some() && roll.problems().len() > 1 {
            let flag = if all { "--all" } else { "--last" };
            return Err(Error::options(format!(
                "{flag} takes one problem, unless --answers has a file for each"
            )));
        }
        Ok(roll)
    }
}
