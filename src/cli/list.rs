//! `queensat list`

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::answers::{Format, Writer};
use super::input::ProblemArgs;
use super::output::OutputArgs;
use super::settings::EngineArgs;
use super::status::{self, Status, note};
use super::watch;
use crate::board::Problem;
use crate::engine::{self, Job, Options, Run};
use crate::error::{Error, Result};
use crate::format::text;
use crate::outcome::Count;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queensat list -n 4 --format leetcode
  queensat list -n 8 --queen 0,0 --add 3 --limit 10")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// How to write the solutions
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

// Which solutions are listed or counted. A doc comment here would replace those of the commands.
#[derive(clap::Args)]
pub struct SelectionArgs {
    /// Stop after this many solutions
    #[arg(long, value_name = "K")]
    limit: Option<u128>,
    /// Take one solution of each class, under the symmetries that the problem has
    #[arg(long)]
    unique: bool,
}

impl SelectionArgs {
    pub fn apply(&self, options: Options) -> Options {
        Options { limit: self.limit, unique: self.unique, ..options }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let options = args.selection.apply(args.engine.options());
    options.check(Job::List)?;
    let problems = args.problem.problems()?;
    let several = problems.len() > 1;
    let options = watch::interruptible(options)?;
    args.output.write(|out| {
        let mut writer = Writer::new(out, args.format, args.output.screen());
        let status = status::for_each(problems, |problem| {
            writer.admit(problem.n())?;
            if several {
                writer.heading(problem.name().unwrap_or("next problem"))?;
            }
            let count = watch::run(&options, Job::List, &problem, args.engine.stats, |run| {
                stream(run, &problem, &mut writer)
            })?;
            writer.end_list(&problem)?;
            let label = text::label(problem.name());
            match count {
                Count::Unknown(found) => note(format_args!(
                    "{label}unknown: stopped after {}",
                    text::counted(found, "solution")
                )),
                Count::Complete(0) if args.format == Format::Text => {
                    note(format_args!("{label}no solutions"))
                }
                _ => {}
            }
            Ok(count.into())
        })?;
        writer.finish()?;
        Ok(status)
    })
}

fn stream(run: &Run<'_>, problem: &Problem, writer: &mut Writer<'_, '_>) -> Result<Count> {
    // Solutions that come slowly are shown at once; a flood of them is written in blocks.
    const PATIENCE: Duration = Duration::from_millis(20);
    const FLOOD: u64 = 100;
    let (mut flushed, mut seen, mut written) = (Instant::now(), 0, Ok(()));
    let count = engine::list(run, problem, &mut |added| {
        written = writer.admit(problem.n()).and_then(|()| Ok(writer.solution(problem, &added)?));
        seen += 1;
        if written.is_ok() && (seen <= FLOOD || flushed.elapsed() > PATIENCE) {
            (written, flushed) = (writer.flush().map_err(Error::from), Instant::now());
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    count
}
