//! `queensat hint` says which squares of a puzzle are forced or dead, and gives the steps that
//! solve it.

use std::cell::RefCell;

use crate::board::{Marks, Problem, Square};
use crate::command::batch::BatchArgs;
use crate::command::output::{Output, formats, require};
use crate::command::sources::Sources;
use crate::command::status::{self, Status};
use crate::error::{Error, Result};
use crate::job::{Caller, HintRequest};
use crate::result::Outcome;
use crate::write::formats::Holds;
use crate::write::{Format, Item};

#[derive(clap::Args)]
#[command(after_help = "\
The queens of --queen are the player's. If they cannot be completed, the hint says which to take back. Give the
squares that you have crossed off with --block. The queens and crosses of a screenshot count too.

Examples:
  queensat hint puzzle.txt
  queensat hint puzzle.txt --next --queen 0,3 --queen 2,5
  queensat hint puzzles.jsonl -o play.html")]
pub struct Args {
    /// How to write the hint
    #[arg(long, default_value = "text", value_parser = formats(Holds::Hints))]
    format: Format,
    /// For html: the title of the page, and of the book that it prints
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    request: HintRequest,
    #[command(flatten)]
    batch: BatchArgs,
}

/// A problem, the queens that a player has put on it so far, and where it came from.
struct Game {
    problem: Problem,
    played: Vec<Square>,
    place: Option<String>,
    file: Option<String>,
}

pub fn run(args @ Args { format, request, title, batch }: &Args) -> Result<Status> {
    let caller = batch.caller()?;
    request.resolve(&caller)?;
    if request.next {
        require(*format, Holds::Figures, "--next")?;
    }
    if title.is_some() && *format != Format::Html {
        return Err(Error::options("--title needs --format html"));
    }

    let given = batch.problem.without_queens();
    let sources = Sources::open(&given, given.options())?;
    let (is_batch, games) = status::has_several(sources.drafts().map(|draft| {
        let mut draft = draft?;
        // A page and an address have the puzzle alone, and no game.
        if matches!(format, Format::Html | Format::Url) {
            draft.entry.draft.board.marks = Marks::default();
        }
        let played = batch.problem.queens(&draft)?;
        let place = draft.place();
        let file = sources.file(&draft);
        Ok(Game { problem: draft.build()?, played, place, file })
    }));
    batch.output.results(*format, is_batch, |writer| {
        title.iter().for_each(|title| writer.title(title));
        // A lone problem that fails gets no page. In a batch it keeps its place.
        let writer = RefCell::new(writer);
        let keep_place = |error: &Error| {
            if is_batch {
                _ = writer.borrow_mut().item(Item::Failure(error));
            }
        };
        status::for_each(
            games.map(|game: Result<Game>| game.inspect_err(keep_place)),
            false,
            |game| {
                let status = args.write(&mut writer.borrow_mut(), game, &caller);
                status.inspect_err(keep_place)
            },
        )
    })
}

impl Args {
    fn write(
        &self,
        writer: &mut Output<'_>,
        Game { problem, played, place, file }: Game,
        caller: &Caller,
    ) -> Result<Status> {
        writer.file(file);
        writer.admit(problem.n())?;
        let report = self.request.run(&problem, &played, caller)?;
        self.batch.note_statistics(&problem, &report);
        let hint = report.answer;
        let name = status::label(problem.name().or(place.as_deref()));
        match (self.format, hint.obstacle()) {
            (Format::Svg, _) if hint.outcome == Outcome::Unknown => {
                status::note(format_args!(
                    "unknown: {name}the run stopped before the puzzle was solved, so it was left out"
                ));
                return Ok(Status::Unknown);
            }
            (Format::Html, Some(why)) => {
                status::note(format_args!("note: {name}this puzzle cannot be played: {why}"))
            }
            _ => {}
        }
        writer.hint(&hint).map(|()| Status::from(&hint.outcome))
    }
}
