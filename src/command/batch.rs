//! The loop that `solve`, `list` and `count` share. It takes each problem in turn, shows progress
//! while the work runs, and then writes the statistics and the result.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use itertools::Either;

use super::input::ProblemArgs;
use super::output::{Output, OutputArgs};
use super::progress::Bar;
use super::signals;
use super::sources::Sources;
use super::status::{self, Status, label, note};
use crate::board::Problem;
use crate::error::Result;
use crate::job::{Answer, Caller};
use crate::result::{Effort, Report, Stage};
use crate::share::Shard;
use crate::write::Format;

// The flags that the batch commands share.
#[derive(clap::Args)]
pub struct BatchArgs {
    /// Say on standard error which engines were planned and which ran, for how long, and with what
    /// effort
    #[arg(long, help_heading = "Engine")]
    stats: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub problem: ProblemArgs,
}

impl BatchArgs {
    /// The caller of the jobs. Ask for it once the input is read: see [`signals::caller`].
    pub fn caller(&self) -> Result<Caller> {
        Ok(Caller { wants_plans: self.stats, ..signals::caller()? })
    }

    /// Says what was planned and how long each method took, if `--stats` asks for it.
    pub fn note_statistics<T>(&self, problem: &Problem, report: &Report<T>) {
        if !self.stats {
            return;
        }
        let plans = report.plans.iter().map(|plan| format!("plan: {plan}"));
        for line in plans.chain(report.stages.iter().map(describe)) {
            note(format_args!("{}{line}", label(problem.name())));
        }
    }
}

/// Does the job on one problem. It writes only what has to be streamed, as the progress bar is up.
pub type Work<'a> = &'a dyn Fn(&Problem, &Caller, &mut Output<'_>) -> Result<Report<Answer>>;

/// Says more about a result that has just been written.
pub type Postscript<'a> = &'a dyn Fn(&Problem, &Answer, &mut Output<'_>) -> Result<()>;

/// One job, to be done on every problem that the command line gives.
pub struct Batch<'a> {
    pub args: &'a BatchArgs,
    pub format: Format,
    /// The name of a flag that was given and allows only one problem, such as `--proof`.
    pub single: Option<&'a str>,
    /// Whether the job is for the most or the fewest queens.
    pub is_extreme: bool,
    /// Whether solutions are written while the work runs.
    pub streams: bool,
}

/// The first of the flags that allow only one problem, if any is given.
pub fn single(
    shard: Option<Shard>,
    proof: Option<&Path>,
    checkpoint: Option<&Path>,
) -> Option<&'static str> {
    shard.map(|_| "--shard").or(proof.map(|_| "--proof")).or(checkpoint.map(|_| "--checkpoint"))
}

impl Batch<'_> {
    pub fn run(self, work: Work<'_>, postscript: Postscript<'_>) -> Result<Status> {
        let Self { args, format, single, is_extreme, streams } = self;
        let mut reading = args.problem.options();
        reading.any_count = is_extreme;
        let sources = Sources::open(&args.problem, reading)?;
        let (is_batch, problems) = status::has_several(match single {
            Some(flag) => Either::Left([Ok((sources.one_problem(flag)?, None))].into_iter()),
            None => Either::Right(sources.problems()),
        });
        let mut caller = args.caller()?;

        // Solutions that stream to the terminal would garble the progress bar.
        let shows_bar = io::stderr().is_terminal() && !(streams && io::stdout().is_terminal());
        args.output.results(format, is_batch, |writer| {
            status::for_each(problems, false, |(problem, file)| {
                writer.file(file);
                writer.admit(problem.n())?;
                let bar = shows_bar.then(|| Bar::start(label(problem.name()))).flatten();
                caller.observer = bar.as_ref().map(|bar| Arc::new(bar.observer()));
                let report = work(&problem, &caller, writer)?;
                drop(bar);

                status::note_trust(&report);
                args.note_statistics(&problem, &report);
                report.write(&problem, writer)?;
                postscript(&problem, &report.answer, writer)?;
                Ok(Status::from(&report.answer))
            })
        })
    }
}

fn describe(stage: &Stage) -> String {
    let mut line = format!("{}: {:.6} s", stage.method, stage.time.as_secs_f64());
    if let Some(size) = stage.formula {
        let encoding = stage.encode_time.as_secs_f64();
        line += &format!(
            " ({encoding:.6} s to encode), {} variables, {} clauses",
            size.variables, size.clauses
        );
    }
    if stage.is_narrowed {
        line += " (narrowed)";
    }
    if stage.effort != Effort::default() {
        line += &format!(", {}", stage.effort);
    }
    if let Some(nodes) = stage.nodes {
        line += &format!(", {nodes} nodes");
    }
    line
}
