//! The request to compare, and the race that it starts.

use std::num::NonZeroUsize;

use itertools::Itertools;

use super::lineup::{Contestant, Lineup};
use super::measurement::{Measurement, disagreement};
use crate::board::Problem;
use crate::error::Result;
use crate::job::engine::{Job, TimeLimit};
use crate::job::options::Options;
use crate::job::range;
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
    #[arg(long, alias = "seeds", value_name = "SEEDS", value_delimiter = ',', value_parser = range::numbers)]
    pub seed: Vec<Seeds>,
    #[command(flatten)]
    pub lineup: Lineup,
}

/// The seeds of one range. Under this name, clap takes them for a single value.
type Seeds = Vec<u64>;

pub struct Race {
    pub contestants: Vec<Contestant>,
    seeds: Vec<Option<u64>>,
    repeats: usize,
    caller: Caller,
}

/// What the contestants made of one problem.
pub struct Heat {
    /// For each seed that all have run, a measurement for each contestant.
    pub rows: Vec<Vec<Measurement>>,
    /// What each said, if they disagree.
    pub disagreement: Option<String>,
    pub is_cancelled: bool,
}

/// Hears of each run as it ends, with its seed.
pub type Spectator<'a> = &'a mut dyn FnMut(Option<u64>, &Contestant, &Measurement) -> Result<()>;

impl CompareRequest {
    /// Refuses the options that have no effect on any contestant, and lines the contestants up.
    pub fn start(&self, caller: &Caller) -> Result<Race> {
        let mut options = Options::default();
        options.caller = caller.clone();
        options.engine.limit = self.limit;
        let job = if self.count { Job::Count } else { Job::Solve };
        let contestants = self.lineup.contestants(&options, job)?;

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

        let seeds = self.seed.iter().flatten().copied().unique().map(Some).pad_using(1, |_| None);
        Ok(Race {
            contestants,
            seeds: seeds.collect(),
            repeats: self.repeat.get(),
            caller: caller.clone(),
        })
    }
}

impl Race {
    /// Runs every contestant on one problem, with each seed in turn.
    pub fn run(&self, problem: &Problem, spectator: Spectator<'_>) -> Result<Heat> {
        let mut rows = Vec::new();
        for &seed in &self.seeds {
            let mut row = Vec::new();
            for contestant in &self.contestants {
                let run = contestant.measure(problem, seed, self.repeats);
                if self.caller.is_cancelled() {
                    return Ok(Heat { rows, disagreement: None, is_cancelled: true });
                }
                spectator(seed, contestant, &run)?;
                row.push(run);
            }
            rows.push(row);
        }
        Ok(Heat { disagreement: disagreement(&self.contestants, &rows), rows, is_cancelled: false })
    }
}
