//! `queensat generate` makes random problems, puzzles with one solution, and test cases for
//! checkers.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::board::Problem;
use crate::command::filing::{self, Filing};
use crate::command::output::{Output, OutputArgs, formats, require};
use crate::command::signals;
use crate::command::status::{Status, note};
use crate::error::{Error, Result};
use crate::job::{Caller, GenerateRequest, HintRequest, KindName, range};
use crate::read::grammar::topcoder;
use crate::result::Judgement;
use crate::write::formats::Holds;
use crate::write::{Format, Item, Writer};

#[derive(clap::Args)]
#[command(after_help = "\
A number of the board, or a seed, may be a range such as 8..20 or 12..18:3, or a list such as 8,12.
With -o FOLDER/, each problem gets a file of its own.

Examples:
  queensat generate completion -n 1000 --queens 500
  queensat generate completion -n 12 --queens 4 --only impossible --count 30
  queensat generate diagonals -n 12..18:3 --diagonals 8..20 --count 100 -o batch.jsonl
  queensat generate completion -n 50 --queens 0..8 --add 8 --format topcoder -o tests/ --solutions tests/
  queensat generate puzzle -n 8 --difficulty hard -o puzzle.svg
  queensat generate regions -n 9 --count 10 --difficulty easy,medium,hard --min-region 3 --title Queens -o book.html
  queensat generate regions -n 10 --stars 2 --format url
  queensat generate near-miss -n 8 --count 20 --format pat -o cases.txt --verdicts expected.txt")]
pub struct Args {
    #[command(flatten)]
    request: GenerateRequest,
    /// For html: the title of the page, and of the book that it prints
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Write each problem's answer to this file as JSON, with a puzzle's grade and number of steps
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    /// For near-miss: write YES or NO for each board to this file
    #[arg(long, value_name = "FILE")]
    verdicts: Option<PathBuf>,
    /// How to write the problems
    #[arg(long, default_value = "json", value_parser = formats(Holds::Problems))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    /// Refuses a way of writing that does not suit the problems.
    fn check(&self) -> Result<()> {
        let kind = self.request.kind;
        let idle = [
            ("--format html", self.format == Format::Html && !kind.is_puzzle()),
            ("--format url", self.format == Format::Url && kind != KindName::Regions),
            ("--solutions", self.solutions.is_some() && kind == KindName::NearMiss),
            ("--verdicts", self.verdicts.is_some() && kind != KindName::NearMiss),
        ];
        if let Some((flag, _)) = idle.into_iter().find(|&(_, is_idle)| is_idle) {
            return Err(Error::options(format!("{flag} has no effect on this kind of problem")));
        }
        if !self.request.add.is_empty() {
            require(self.format, Holds::Add, "--add")?;
        }
        if self.title.is_some() && self.format != Format::Html {
            return Err(Error::options("--title needs --format html"));
        }
        if self.solutions.as_deref() == Some(Path::new("-")) && self.output.path().is_none() {
            return Err(Error::options("--solutions - needs -o, to keep the problems apart"));
        }

        let sides = range::counts(&self.request.n);
        let writer = Writer::new(io::sink(), self.format);
        sides.iter().try_for_each(|&side| writer.admit(side))?;
        if self.format == Format::Topcoder && sides != [topcoder::SIDE] {
            let sides = sides.iter().format(" or ");
            note(format_args!("note: this format has no size, so read it with -n {sides}"));
        }
        Ok(())
    }
}

/// The extension of a file with one answer, as contests have it.
const ANSWER: &str = "ans";

pub fn run(args: &Args) -> Result<Status> {
    let caller = signals::caller()?;
    if args.request.kind == KindName::NearMiss {
        return near_misses(args, &caller);
    }
    let production = args.request.start(args.solutions.is_some(), &caller)?;
    args.check()?;

    let write = |problem: &Problem, writer: &mut Output<'_>| {
        if args.format != Format::Html {
            return writer.problem(problem);
        }
        args.title.iter().for_each(|title| writer.title(title));
        writer.hint(&HintRequest::default().run(problem, &[], &caller)?.answer)
    };
    filing::open(&args.output, args.format, args.format.extension(), |problems| {
        let produce = |keys: Filing<'_>| {
            let shortfalls = production.run(&mut |problem, key| {
                problems(problem.name(), &|writer| write(&problem, writer))?;
                let Some(key) = key else { return Ok(()) };
                keys(problem.name(), &|writer| key.write(&problem, writer))
            })?;
            shortfalls.iter().for_each(|shortfall| note(format_args!("note: {shortfall}")));
            Ok(if shortfalls.is_empty() { Status::Yes } else { Status::Unknown })
        };
        match args.solutions.clone() {
            None => produce(&mut |_, _| Ok(())),
            output => filing::open(&OutputArgs { output }, Format::Json, ANSWER, produce),
        }
    })
}

fn near_misses(args: &Args, caller: &Caller) -> Result<Status> {
    args.check()?;
    let write = |output: &OutputArgs, format, extension, item: fn(&Judgement) -> Item<'_>| {
        let boards = args.request.near_misses(caller)?;
        filing::open(output, format, extension, |file| {
            for board in boards {
                let board = board?;
                file(board.board.name.as_deref(), &|writer| writer.item(item(&board)))?;
            }
            Ok(if caller.is_cancelled() { Status::Unknown } else { Status::Yes })
        })
    };
    let extension = args.format.extension();
    let status = write(&args.output, args.format, extension, |board| Item::JudgedBoard(board))?;
    if args.verdicts.is_none() || status != Status::Yes {
        return Ok(status);
    }
    let verdicts = OutputArgs { output: args.verdicts.clone() };
    write(&verdicts, Format::Pat, ANSWER, |board| Item::Verdict(board))
}
