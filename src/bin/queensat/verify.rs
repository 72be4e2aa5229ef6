//! `queensat verify` judges the queens on a board, or judges somebody's answers against their problems.

use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;
use queensat::format::{Format, Input, Layout, ReadOptions};
use queensat::{Error, Judgement, Marker, Options};

use super::input::{MapArgs, ProblemArgs};
use super::output::{OutputArgs, formats};
use super::settings::{FLAGS, With, seconds};
use super::sources::Sources;
use super::status::Status;
use super::{Result, verdicts};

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
    /// Judge only the last placement or denial of each file; the text above it may be anything
    #[arg(long, requires = "answered", conflicts_with = "all")]
    last: bool,
    /// Exit with 1 and not 2 for an answer that is unreadable, as a contest's judge needs
    #[arg(long)]
    strict: bool,
    /// Give up on an answer after this long. Judging "impossible", a maximum or --all means solving the problem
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
    let mut reading = args.problem.options();
    (reading.base, reading.layout) = (args.base, args.layout);
    (reading.placements, reading.last) = (true, args.last);
    if args.answer.is_none() && args.answers.is_empty() {
        return args.judge_boards(reading);
    }

    let mut marker = args.marker(reading)?;
    let status = verdicts::write(&args.output, args.format, [true, args.strict], |verdicts| {
        if let Some(path) = &args.answer {
            let input = Input::open(path)?;
            return marker.each(&input, None, |judgement| verdicts.judgement(&judgement));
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
    /// Judges the queens that each board shows.
    fn judge_boards(&self, reading: ReadOptions) -> Result<Status> {
        let idle = [(self.problem.add.is_some(), "--add"), (self.map.path().is_some(), "--map")];
        if let Some((_, flag)) = idle.into_iter().find(|&(is_given, _)| is_given) {
            return Err(Error::Options(format!("{flag} has no effect without --answer")));
        }

        let sources = Sources::open(&self.problem, reading)?;
        let is_unreadable = |cause: &String| {
            !self.problem.files.is_empty() && !sources.failures().any(|own| own == cause)
        };
        verdicts::write(&self.output, self.format, [true, self.strict], |verdicts| {
            for draft in sources.drafts() {
                let file = draft.as_ref().ok().and_then(|draft| sources.file(draft));
                let judgement = match draft.and_then(|draft| draft.judge()) {
                    Ok(judgement) => Ok(if self.full { judgement.full() } else { judgement }),
                    Err(Error::Input(cause)) if is_unreadable(&cause) => {
                        Ok(Judgement::unreadable(cause))
                    }
                    Err(error) => Err(error),
                };
                let written = judgement
                    .and_then(|own| verdicts.judgement(&own.with(file, Judgement::of_file)));
                verdicts.survive(written)?;
            }
            Ok(())
        })
    }

    fn marker(&self, reading: ReadOptions) -> Result<Marker> {
        self.problem
            .check_standard_input(self.answer.iter().chain(&self.answers).chain(self.map.path()))?;
        if self.map.path().is_some() && (self.base.is_some() || self.layout.is_some()) {
            let idle = "--base and --layout have no effect on a model, which --map is for";
            return Err(Error::Options(idle.to_owned()));
        }

        let mut for_problems = self.problem.options();
        for_problems.spare_signs = true;
        let mut marker = Marker::new(Sources::open(&self.problem, for_problems)?.whole_roll()?);
        if (self.all || self.last) && self.answer.is_some() && marker.roll.problems().len() > 1 {
            let flag = if self.all { "--all" } else { "--last" };
            return Err(Error::Options(format!(
                "{flag} takes one problem, unless --answers has a file for each"
            )));
        }
        marker.options = Options::default().naming(FLAGS).with(self.timeout, Options::timeout);
        (marker.reading, marker.map) = (reading, self.map.read()?);
        (marker.wants_all, marker.wants_full) = (self.all, self.full);
        Ok(marker)
    }
}
