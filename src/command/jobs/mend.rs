//! `queensat mend` gives a region puzzle exactly one solution, by moving few of its squares.

use crate::command::batch::BatchArgs;
use crate::command::output::formats;
use crate::command::sources::Sources;
use crate::command::status::{self, Status, label, note};
use crate::error::Result;
use crate::job::MendRequest;
use crate::write::Format;
use crate::write::formats::Holds;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat mend puzzle.txt
  queensat mend levels.jsonl --format regions -o mended.txt
  queensat mend drawing.png --stars 2 --format url")]
pub struct Args {
    /// How to write the result; regions and url have just the puzzle
    #[arg(long, default_value = "text", value_parser = formats(Holds::Mendings))]
    format: Format,
    #[command(flatten)]
    request: MendRequest,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(Args { format, request, batch }: &Args) -> Result<Status> {
    let sources = Sources::open(&batch.problem, batch.problem.options())?;
    let (is_batch, problems) = status::has_several(sources.problems());
    let caller = batch.caller()?;
    request.resolve(&caller)?;

    batch.output.results(*format, is_batch, |writer| {
        status::for_each(problems, false, |(problem, file)| {
            writer.file(file);
            let report = request.run(&problem, &caller)?;
            batch.note_statistics(&problem, &report);
            writer.mending(&report.answer)?;
            if report.answer.is_unique {
                return Ok(Status::Yes);
            }
            if !format.holds(Holds::Figures) {
                let name = label(problem.name());
                note(format_args!("unknown: {name}this puzzle was not mended, and is left out"));
            }
            Ok(Status::Unknown)
        })
    })
}
