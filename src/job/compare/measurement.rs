//! Times one contestant on one problem, and notices when answers disagree.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::lineup::Contestant;
use crate::board::Problem;
use crate::job::engine::Job;
use crate::job::options::Options;
use crate::job::run::Run;
use crate::result::{Count, Outcome, Report, Stage};
use crate::sat::{Effort, Size};

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunStatus {
    /// It found a solution.
    Solved,
    /// It found that there is none.
    Impossible,
    /// It counted so many solutions.
    Counted(u128),
    /// It reached its time limit, or was cancelled.
    TimedOut,
    /// An incomplete engine stalled, or an external solver said "unknown".
    GaveUp,
    /// It ended with this error.
    Failed(String),
}

impl RunStatus {
    /// Whether the run has an answer.
    pub fn is_decided(&self) -> bool {
        matches!(self, Self::Solved | Self::Impossible | Self::Counted(_))
    }

    /// Whether the problem has a solution, if the run tells.
    #[cfg(feature = "cli")]
    pub(super) fn is_solvable(&self) -> Option<bool> {
        self.is_decided().then_some(!matches!(self, Self::Impossible | Self::Counted(0)))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible => "impossible",
            Self::Counted(_) => "complete",
            Self::TimedOut => "timeout",
            Self::GaveUp => "unknown",
            Self::Failed(_) => "error",
        }
    }

    pub(super) fn count(&self) -> Option<u128> {
        if let Self::Counted(count) = *self { Some(count) } else { None }
    }

    /// The count if there is one, and otherwise the name of the status.
    pub fn brief(&self) -> String {
        self.count().map_or_else(|| self.name().to_owned(), |count| count.to_string())
    }
}

/// One contestant's result on one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// How it ended.
    pub status: RunStatus,
    /// The wall-clock time. It is `None` unless the run decided the problem.
    pub time: Option<Duration>,
    /// The part of `time` that went on encoding.
    pub encode_time: Option<Duration>,
    /// The size of the formula, if there was one.
    pub formula: Option<Size>,
    /// The nodes of any search.
    pub nodes: Option<u64>,
    /// What a SAT solver counted.
    pub effort: Effort,
}

impl Contestant {
    /// Runs the contestant `repeats` times, and returns the run with the median time. The first
    /// undecided run is returned at once, and two runs with different answers make a failure. An
    /// engine that makes no random choice runs without the `seed`.
    pub fn measure(&self, problem: &Problem, seed: Option<u64>, repeats: usize) -> Measurement {
        let options = seed
            .filter(|_| self.engine.is_seeded())
            .into_iter()
            .fold(self.options.clone(), Options::seed);
        let mut runs: Vec<Measurement> = Vec::new();
        for _ in 0..repeats.max(1) {
            let run = measure_once(&options, problem, self.job);
            if !run.status.is_decided() {
                return run;
            }
            if let Some(earlier) = runs.first().filter(|earlier| earlier.status != run.status) {
                let before = earlier.status.brief();
                let now = run.status.brief();
                let status =
                    RunStatus::Failed(format!("DISAGREEMENT with itself: {before}, then {now}"));
                return Measurement { status, time: None, encode_time: None, ..run };
            }
            runs.push(run);
        }
        runs.sort_by_key(|run| run.time);
        runs.swap_remove((runs.len() - 1) / 2)
    }
}

fn measure_once(options: &Options, problem: &Problem, job: Job) -> Measurement {
    fn ended<T>(
        report: Report<T>,
        decided: impl Fn(T) -> Option<RunStatus>,
    ) -> (RunStatus, Vec<Stage>) {
        let undecided = if report.stopped { RunStatus::TimedOut } else { RunStatus::GaveUp };
        (decided(report.answer).unwrap_or(undecided), report.stages)
    }
    let solved = |outcome| match outcome {
        Outcome::Solved(_) => Some(RunStatus::Solved),
        Outcome::Impossible => Some(RunStatus::Impossible),
        Outcome::Unknown => None,
    };
    let counted =
        |count| if let Count::Complete(all) = count { Some(RunStatus::Counted(all)) } else { None };
    let start = Instant::now();
    let run = Run::new(problem, options);
    let result = match job {
        Job::Count => run.count().map(|report| ended(report, counted)),
        _ => run.solve().map(|report| ended(report, solved)),
    };
    let elapsed = start.elapsed();
    let (status, stages) =
        result.unwrap_or_else(|error| (RunStatus::Failed(error.to_string()), Vec::new()));
    let encoded = stages.iter().find(|stage| stage.formula.is_some());
    Measurement {
        time: status.is_decided().then_some(elapsed),
        encode_time: encoded.map(|stage| stage.encode_time).filter(|_| status.is_decided()),
        formula: encoded.and_then(|stage| stage.formula),
        effort: encoded.map(|stage| stage.effort).unwrap_or_default(),
        nodes: stages.iter().filter_map(|stage| stage.nodes).sum1(),
        status,
    }
}

/// If the contestants that decided a problem disagree, returns what each said, such as
/// `sat says solved, backtrack says impossible`. `rows` has, for each seed, a measurement for each
/// contestant.
pub fn disagreement(contestants: &[Contestant], rows: &[Vec<Measurement>]) -> Option<String> {
    let runs = || rows.iter().flat_map(|row| contestants.iter().zip(row));
    let decided = || runs().filter(|(_, run)| run.status.is_decided());
    let said = |(who, run): (&Contestant, &Measurement)| {
        format!("{} says {}", who.name, run.status.brief())
    };
    (!decided().map(|(_, run)| &run.status).all_equal())
        .then(|| decided().map(said).unique().join(", "))
}
