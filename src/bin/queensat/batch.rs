//! The loop that `solve`, `list` and `count` share. It takes each problem in turn, shows progress while the
//! work runs, and then writes the statistics and the result.

use std::io::{self, IsTerminal};

use itertools::Either;
use queensat::format::{Format, Writer};
use queensat::sat::Effort;
use queensat::{Job, Options, Problem, Report, Run, Shard, Stage};

use super::input::ProblemArgs;
use super::output::{Out, OutputArgs};
use super::progress::Bar;
use super::settings::EngineArgs;
use super::sources::Sources;
use super::status::{self, Status, label, note};
use super::{Result, signals};

// The flags that the batch commands share. This is not a doc comment, as clap would show one in place of each
// command's own description.
#[derive(clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl BatchArgs {
    /// Says how long each method took, if `--stats` asks for it.
    pub fn note_stages(&self, problem: &Problem, stages: &[Stage]) {
        for stage in stages.iter().filter(|_| self.engine.stats) {
            note(format_args!("{}{}", label(problem.name()), describe(stage)));
        }
    }
}

/// One job, to be done on every problem that the command line gives.
pub struct Batch<'a> {
    pub args: &'a BatchArgs,
    pub job: Job,
    pub options: Options,
    pub format: Format,
    /// The name of a flag that was given and allows only one problem, such as `--proof`.
    pub single: Option<&'a str>,
    /// Whether the job is for the most or the fewest queens.
    pub is_extreme: bool,
}

impl Batch<'_> {
    /// Calls `work` on each problem, and passes its report to `write`. The progress bar is cleared between
    /// the two, so `work` should write only what has to be streamed.
    pub fn run<T>(
        self,
        mut work: impl FnMut(Run<'_>, &Problem, &mut Writer<Out<'_>>) -> Result<Report<T>>,
        mut write: impl FnMut(&mut Writer<Out<'_>>, &Problem, &Report<T>) -> Result<Status>,
    ) -> Result<Status> {
        let Self { args, job, options, format, single, is_extreme } = self;
        options.check(job)?;
        let mut reading = args.problem.options();
        reading.any_count = is_extreme;
        let sources = Sources::open(&args.problem, reading)?;
        let (is_batch, problems) = status::has_several(match single {
            Some(flag) => Either::Left([Ok((sources.one_problem(flag)?, None))].into_iter()),
            None => Either::Right(sources.problems()),
        });
        let options = options.cancel_on(signals::interruption()?);
        // Solutions that stream to the terminal would garble the progress bar, so it is left out then.
        let shows_bar =
            io::stderr().is_terminal() && !(job == Job::List && io::stdout().is_terminal());
        args.output.results(format, is_batch, |writer| {
            status::for_each(problems, false, |(problem, file)| {
                writer.file(file.as_deref());
                writer.admit(problem.n())?;
                let bar = shows_bar.then(|| Bar::start(label(problem.name()))).flatten();
                let watched = bar.as_ref().map(|bar| options.clone().on_progress(bar.observer()));
                let run = Run::new(&problem, watched.as_ref().unwrap_or(&options));
                let report = work(run, &problem, writer)?;
                drop(bar);
                if matches!(job, Job::List | Job::Count) {
                    status::note_trust(&report);
                }
                args.note_stages(&problem, &report.stages);
                write(writer, &problem, &report)
            })
        })
    }

    /// Runs one shard of the job. A shard that finishes exits with success whatever it found, as only `merge`
    /// can give a verdict on the whole problem.
    pub fn run_shard(self, shard: Shard) -> Result<Status> {
        let job = self.job;
        Self { single: Some("--shard"), ..self }.run(
            |run, _, _| run.shard(job, shard),
            |writer, _, report| {
                writer.shard(&report.answer)?;
                Ok(if report.answer.is_finished() { Status::Yes } else { Status::Unknown })
            },
        )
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
