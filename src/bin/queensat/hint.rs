//! `queensat hint` says which squares of a puzzle are forced or dead, and gives the steps that solve it.

use queensat::format::Format;
use queensat::{Job, Outcome, Run};

use crate::batch::BatchArgs;
use crate::output::formats;
use crate::status::{self, Status};
use crate::{Result, signals};

#[derive(clap::Args)]
#[command(after_help = "\
The queens of --queen are the player's. If they cannot be completed, the hint says which to take back.

Examples:
  queensat hint puzzle.txt
  queensat hint puzzle.txt --queen 0,3 --queen 2,5
  queensat hint puzzles.jsonl -o play.html")]
pub struct Args {
    /// How to write the hint
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json, Format::Svg, Format::Html, Format::Url]))]
    format: Format,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(Args { format, batch }: &Args) -> Result<Status> {
    let options = batch.engine.options().cancel_on(signals::interruption()?);
    options.check(Job::Hint)?;
    let games = batch.problem.games()?;
    batch.output.results(*format, games.len() > 1, |writer| {
        status::for_each(games, false, |(problem, played)| {
            writer.admit(problem.n())?;
            let report = Run::new(&problem, &options).hint(&played)?;
            batch.note_stages(&problem, &report.stages);
            if report.answer.outcome == Outcome::Unknown && [Format::Html, Format::Svg].contains(format) {
                let name = status::label(problem.name());
                status::note(format_args!("unknown: {name}the run stopped before the puzzle was solved, so it was left out"));
                return Ok(Status::Unknown);
            }
            writer.hint(&report.answer).map(|()| Status::from(&report.answer.outcome))
        })
    })
}
