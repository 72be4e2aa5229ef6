//! The experiment bench: several contestants on the same problems.

pub(crate) mod plot;
pub(crate) mod report;
mod summary;

use std::time::{Duration, Instant};

use clap::ValueEnum;
use itertools::{Itertools, iproduct};

pub(crate) use summary::Summary;

use crate::board::Problem;
use crate::cnf::{AtMostOne, Size};
use crate::encoder::Cardinality;
use crate::engine::{self, Engine, Job, Options, Run};
use crate::error::{Error, Result};
use crate::outcome::{Count, Outcome};
use crate::sat::outside::Solver;

#[derive(Clone, Debug)]
pub(crate) struct Contestant {
    pub name: String,
    pub options: Options,
}

/// What the user asked to have compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lineup<'a> {
    pub engines: &'a [Engine],
    pub amos: &'a [AtMostOne],
    pub cardinalities: &'a [Cardinality],
    pub solvers: &'a [Solver],
}

impl Lineup<'_> {
    /// Each engine, with every SAT solver once for each pair of encodings. Unless engines are
    /// named, they are varisat and the backtracker.
    pub fn contestants(self, shared: &Options, job: Job) -> Result<Vec<Contestant>> {
        let mut engines = self.engines.to_vec();
        let encodings_named = !self.amos.is_empty() || !self.cardinalities.is_empty();
        if engines.is_empty()
            || encodings_named && self.solvers.is_empty() && !engines.contains(&Engine::Sat)
        {
            engines.insert(0, Engine::Sat);
        }
        if self.engines.is_empty() {
            engines.push(Engine::Backtrack);
        }
        let mut contestants = Vec::new();
        for engine in engines {
            let contestant =
                Contestant { name: value_name(engine), options: shared.for_engine(engine) };
            match engine {
                Engine::Sat => contestants.extend(self.with_encodings(&contestant)),
                _ => contestants.push(contestant),
            }
        }
        for solver in self.solvers {
            let options =
                Options { solver: Some(solver.clone()), ..shared.for_engine(Engine::Sat) };
            contestants
                .extend(self.with_encodings(&Contestant { name: solver.name.clone(), options }));
        }
        let contestants =
            contestants.into_iter().unique_by(|contestant| contestant.name.clone()).collect_vec();
        for contestant in &contestants {
            contestant
                .options
                .check(job)
                .map_err(|error| Error::Options(format!("{}: {error}", contestant.name)))?;
        }
        let taken =
            |has: fn(&Options) -> bool| !has(shared) || contestants.iter().any(|c| has(&c.options));
        if !taken(|options| options.seed.is_some()) {
            return Err(Error::Options(
                "--seed has no effect on any of the contestants".to_owned(),
            ));
        }
        if !taken(|options| options.jobs > Some(1)) {
            return Err(Error::Options(
                "--jobs has no effect: every contestant runs on one thread".to_owned(),
            ));
        }
        Ok(contestants)
    }

    fn with_encodings(self, base: &Contestant) -> Vec<Contestant> {
        fn choices<T: Copy>(named: &[T]) -> Vec<Option<T>> {
            if named.is_empty() { vec![None] } else { named.iter().copied().map(Some).collect() }
        }
        let variant = |(amo, cardinality): (Option<AtMostOne>, Option<Cardinality>)| Contestant {
            name: [Some(base.name.clone()), amo.map(value_name), cardinality.map(value_name)]
                .iter()
                .flatten()
                .join("/"),
            options: Options { amo, cardinality, ..base.options.clone() },
        };
        iproduct!(choices(self.amos), choices(self.cardinalities)).map(variant).collect()
    }
}

fn value_name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Solved,
    Impossible,
    Counted(u128),
    TimedOut,
    /// An incomplete engine stalled, or an outside solver said "unknown".
    GaveUp,
    Failed(String),
}

impl Finding {
    pub fn is_decided(&self) -> bool {
        matches!(self, Self::Solved | Self::Impossible | Self::Counted(_))
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible => "impossible",
            Self::Counted(_) => "complete",
            Self::TimedOut => "timeout",
            Self::GaveUp => "unknown",
            Self::Failed(_) => "error",
        }
    }

    pub fn count(&self) -> Option<u128> {
        if let Self::Counted(count) = *self { Some(count) } else { None }
    }

    /// The status, or the count.
    pub fn brief(&self) -> String {
        self.count().map_or_else(|| self.status().to_owned(), |count| count.to_string())
    }
}

/// One contestant's result on one problem.
#[derive(Clone, Debug)]
pub(crate) struct Measurement {
    pub finding: Finding,
    /// Only a decided run has one.
    pub time: Option<Duration>,
    /// The part of `time` that went on encoding.
    pub encode_time: Option<Duration>,
    pub formula: Option<Size>,
    pub nodes: Option<u64>,
}

/// The run with the median time of `repeats`. One undecided run makes the whole undecided.
pub(crate) fn measure(
    contestant: &Contestant,
    problem: &Problem,
    job: Job,
    repeats: usize,
) -> Measurement {
    let mut runs: Vec<Measurement> = Vec::new();
    for _ in 0..repeats {
        let run = measure_once(&contestant.options, problem, job);
        if !run.finding.is_decided() {
            return run;
        }
        if let Some(earlier) = runs.first().filter(|earlier| earlier.finding != run.finding) {
            let message = format!(
                "DISAGREEMENT with itself: {}, then {}",
                earlier.finding.brief(),
                run.finding.brief()
            );
            return Measurement {
                finding: Finding::Failed(message),
                time: None,
                encode_time: None,
                ..run
            };
        }
        runs.push(run);
    }
    runs.sort_by_key(|run| run.time);
    runs.swap_remove((repeats - 1) / 2)
}

fn measure_once(options: &Options, problem: &Problem, job: Job) -> Measurement {
    let (start, mut stages) = (Instant::now(), Vec::new());
    let finding = Run::start(options, job).and_then(|run| {
        let undecided = || if run.stop.is_due() { Finding::TimedOut } else { Finding::GaveUp };
        let finding = match job {
            Job::Count => match engine::count(&run, problem)? {
                Count::Complete(count) => Finding::Counted(count),
                Count::Limit(_) | Count::Unknown(_) => undecided(),
            },
            _ => match engine::solve(&run, problem)?.outcome {
                Outcome::Solved(_) => Finding::Solved,
                Outcome::Impossible => Finding::Impossible,
                Outcome::Unknown => undecided(),
            },
        };
        stages = run.stages();
        Ok(finding)
    });
    let elapsed = start.elapsed();
    let finding = finding.unwrap_or_else(|error| Finding::Failed(error.to_string()));
    let encoded = stages.iter().map(|stage| stage.work).find(|work| work.formula.is_some());
    Measurement {
        time: finding.is_decided().then_some(elapsed),
        encode_time: encoded.map(|work| work.encode_time).filter(|_| finding.is_decided()),
        formula: encoded.and_then(|work| work.formula),
        nodes: stages.iter().filter_map(|stage| stage.work.nodes).sum1(),
        finding,
    }
}

/// Who said what, if two contestants decided one problem differently.
pub(crate) fn disagreement(contestants: &[Contestant], row: &[Measurement]) -> Option<String> {
    let decided = || contestants.iter().zip(row).filter(|(_, run)| run.finding.is_decided());
    let said = |(who, run): (&Contestant, &Measurement)| {
        format!("{} says {}", who.name, run.finding.brief())
    };
    (!decided().map(|(_, run)| &run.finding).all_equal()).then(|| decided().map(said).join(", "))
}
