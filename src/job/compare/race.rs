//! The request to compare, and the race that it starts.

use std::num::NonZeroUsize;
use std::{io, mem};

use itertools::Itertools;

use super::by::By;
use super::lineup::{Contestant, Lineup};
use super::measurement::{Measurement, RunStatus, disagreement};
use super::row::Row;
use crate::board::Problem;
use crate::error::Result;
use crate::job::engine::{Job, TimeLimit};
use crate::job::options::Options;
use crate::job::range::{self, Range};
use crate::runtime::{Stopped, stream_from_threads};
use crate::setting::Setting;
use crate::solver::{Caller, Engine};

#[derive(Clone, Debug, clap::Args)]
pub struct CompareRequest {
    /// Count the solutions instead of finding one
    #[arg(long)]
    count: bool,
    /// Run each contestant this many times, and report the median run
    #[arg(long, value_name = "N", default_value = "1", alias = "repeats")]
    repeat: NonZeroUsize,
    #[command(flatten)]
    pub limit: TimeLimit,
    /// Run each problem with each of these seeds, such as 1,2,3 or 1..10
    #[arg(long, alias = "seeds", value_name = "SEEDS", value_delimiter = ',')]
    pub seed: Vec<Range>,
    /// Sum up the problems of each side that have the same number of this
    #[arg(long, value_name = "NUMBER")]
    pub by: Option<By>,
    /// Make this many runs at a time, each on one thread. They slow each other down, so use it for
    /// verdicts and effort, and not for times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    parallel: Option<u16>,
    #[command(flatten)]
    pub lineup: Lineup,
}

pub struct Race {
    pub contestants: Vec<Contestant>,
    seeds: Vec<Option<u64>>,
    repeats: usize,
    threads: usize,
    caller: Caller,
}

/// A problem, and what the results call it.
pub type Named = (String, Problem);

/// What a race tells while it runs, in the order of its problems.
pub enum Event<'a> {
    /// A contestant has run.
    Run(&'a Row<'a>, &'a RunStatus),
    /// All have run on the problem with this name, and this is what each said.
    Disagreement(&'a str, String),
}

/// What the contestants made of one problem.
pub struct Heat<'a> {
    pub problem: &'a Problem,
    /// For each seed that all have run, a measurement for each contestant.
    pub rows: Vec<Vec<Measurement>>,
}

impl CompareRequest {
    /// Refuses the options that have no effect on any contestant, and lines the contestants up.
    pub fn start(&self, caller: &Caller) -> Result<Race> {
        let mut options = Options::default();
        options.caller = caller.clone();
        options.engine.limit = self.limit;
        let job = if self.count { Job::Count } else { Job::Solve };
        let threads = self.parallel.map_or(1, usize::from);
        let jobs = self.lineup.jobs.or((threads > 1).then_some(1));
        let contestants = Lineup { jobs, ..self.lineup.clone() }.contestants(&options, job)?;

        let nobody = |takes: fn(Engine) -> bool| !contestants.iter().any(|own| takes(own.engine));
        if !self.seed.is_empty() && nobody(Engine::is_seeded) {
            return Err(caller
                .naming
                .refuse(Setting::Seed, "has no effect on any of the contestants"));
        }
        if self.lineup.jobs > Some(1) && nobody(Engine::is_threaded) {
            let complaint = "has no effect: every contestant runs on one thread";
            return Err(caller.naming.refuse(Setting::Jobs, complaint));
        }

        let seeds = range::numbers(&self.seed).map(Some).pad_using(1, |_| None);
        Ok(Race {
            contestants,
            seeds: seeds.collect(),
            repeats: self.repeat.get(),
            threads,
            caller: caller.clone(),
        })
    }
}

impl Heat<'_> {
    /// Whether any run has a verdict.
    pub fn is_decided(&self) -> bool {
        self.rows.iter().flatten().any(|run| run.status.is_decided())
    }
}

impl Race {
    pub fn is_cancelled(&self) -> bool {
        self.caller.is_cancelled()
    }

    /// Runs every contestant on each problem, with each seed. If the caller cancels, the heats are
    /// those that were begun.
    pub fn run<'a>(
        &self,
        problems: &'a [Named],
        spectator: &mut dyn FnMut(Event<'_>) -> Result<()>,
    ) -> Result<Vec<Heat<'a>>> {
        let Self { contestants, seeds, .. } = self;
        let entry = |run: usize| {
            let row = run / contestants.len();
            let (name, problem) = &problems[row / seeds.len()];
            (name, problem, seeds[row % seeds.len()], &contestants[run % contestants.len()])
        };
        let measure = |run: usize| {
            let (_, problem, seed, contestant) = entry(run);
            let measurement = contestant.measure(problem, seed, self.repeats);
            (!self.is_cancelled()).then_some(measurement)
        };

        let mut heats: Vec<Heat<'a>> = Vec::new();
        let mut row = Vec::new();
        let record = |run: usize, measurement: Option<Measurement>| {
            let (name, problem, seed, contestant) = entry(run);
            let measurement = measurement.ok_or(io::Error::from(Stopped))?;
            let written = Row::new((name, problem, seed), &contestant.name, &measurement);
            spectator(Event::Run(&written, &measurement.status))?;

            row.push(measurement);
            if row.len() < contestants.len() {
                return Ok(());
            }
            if seed == seeds[0] {
                heats.push(Heat { problem, rows: Vec::new() });
            }
            let rows = &mut heats.last_mut().expect("the first seed has begun a heat").rows;
            rows.push(mem::take(&mut row));
            let said = (rows.len() == seeds.len()).then(|| disagreement(contestants, rows));
            said.flatten().map_or(Ok(()), |said| spectator(Event::Disagreement(name, said)))
        };
        let runs = problems.len() * seeds.len() * contestants.len();
        match stream_from_threads(self.threads, runs, measure, record) {
            Err(error) if !error.is_stop() => Err(error),
            _ => Ok(heats),
        }
    }
}
