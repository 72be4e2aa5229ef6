//! `queensat generate` makes random problems, puzzles with one solution, and test cases for
//! checkers.

use std::path::PathBuf;

use crate::command::output::{OutputArgs, formats, require};
use crate::command::signals;
use crate::command::status::{Status, note};
use crate::error::{Error, Result};
use crate::job::{Caller, GenerateRequest, HintRequest, KindName};
use crate::read::grammar::topcoder;
use crate::result::Judgement;
use crate::write::formats::Holds;
use crate::write::{Format, Item};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat generate completion -n 1000 --queens 500
  queensat generate completion -n 12 --queens 4 --only impossible --count 30
  queensat generate diagonals -n 21 --diagonals 19 --count 200 --seed 7 -o batch.jsonl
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
            ("--verdicts", self.verdicts.is_some() && kind != KindName::NearMiss),
        ];
        if let Some((flag, _)) = idle.into_iter().find(|&(_, is_idle)| is_idle) {
            return Err(Error::options(format!("{flag} has no effect on this kind of problem")));
        }
        if self.request.add.is_some() {
            require(self.format, Holds::Add, "--add")?;
        }
        if self.title.is_some() && self.format != Format::Html {
            return Err(Error::options("--title needs --format html"));
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let request = &args.request;
    let caller = signals::caller()?;
    if request.kind == KindName::NearMiss {
        return near_misses(args, &caller);
    }
    let generator = request.generator(&caller)?;
    args.check()?;
    if args.format == Format::Topcoder && request.n != topcoder::SIDE {
        note(format_args!("note: this format has no size, so read it with -n {}", request.n));
    }

    args.output.results(args.format, true, |writer| {
        writer.admit(request.n)?;
        args.title.iter().for_each(|title| writer.title(title));
        let shortfall = request.run(generator, &mut |problem| match args.format {
            Format::Html => {
                writer.hint(&HintRequest::default().run(&problem, &[], &caller)?.answer)
            }
            _ => writer.problem(&problem),
        })?;
        writer.flush()?;
        let Some(shortfall) = shortfall else { return Ok(Status::Yes) };
        note(format_args!("note: {shortfall}"));
        Ok(Status::Unknown)
    })
}

fn near_misses(args: &Args, caller: &Caller) -> Result<Status> {
    args.check()?;
    let write = |output: &OutputArgs, format, item: fn(&Judgement) -> Item<'_>| {
        output.results(format, true, |writer| {
            args.request.near_misses(caller)?.try_for_each(|board| writer.item(item(&board?)))?;
            Ok(if caller.is_cancelled() { Status::Unknown } else { Status::Yes })
        })
    };
    let status = write(&args.output, args.format, |board| Item::JudgedBoard(board))?;
    if args.verdicts.is_none() || status != Status::Yes {
        return Ok(status);
    }
    write(&OutputArgs { output: args.verdicts.clone() }, Format::Pat, |board| Item::Verdict(board))
}
