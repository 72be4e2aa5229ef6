//! A measurement as a flat record, for a table.

use serde::Serialize;

use super::measurement::{Measurement, RunStatus};
use crate::board::Problem;

/// One run, with the columns that the command's `compare` writes in CSV and JSON.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the fields are those of `Problem`, `Measurement` and `Effort`, with times in seconds"
)]
pub struct Row<'a> {
    pub problem: &'a str,
    pub contestant: &'a str,
    pub status: &'a str,
    pub count: Option<u128>,
    pub variables: Option<u64>,
    pub clauses: Option<u64>,
    pub nodes: Option<u64>,
    pub encode_seconds: Option<f64>,
    pub solve_seconds: Option<f64>,
    pub seconds: Option<f64>,
    pub error: Option<&'a str>,
    pub n: usize,
    pub seed: Option<u64>,
    pub conflicts: Option<u64>,
    pub decisions: Option<u64>,
    pub propagations: Option<u64>,
    pub learned: Option<u64>,
    pub queens: usize,
    pub blocked: usize,
    pub diagonals: usize,
    pub add: usize,
}

impl<'a> Row<'a> {
    /// The row of a `contestant` on the `problem` with this name, for one seed.
    pub fn new(
        (name, problem, seed): (&'a str, &Problem, Option<u64>),
        contestant: &'a str,
        run: &'a Measurement,
    ) -> Self {
        Self {
            problem: name,
            contestant,
            status: run.status.name(),
            count: run.status.count(),
            variables: run.formula.map(|size| size.variables),
            clauses: run.formula.map(|size| size.clauses),
            nodes: run.nodes,
            encode_seconds: run.encode_time.map(|time| time.as_secs_f64()),
            solve_seconds: run
                .time
                .map(|time| time.saturating_sub(run.encode_time.unwrap_or_default()).as_secs_f64()),
            seconds: run.time.map(|time| time.as_secs_f64()),
            error: if let RunStatus::Failed(message) = &run.status { Some(message) } else { None },
            n: problem.n(),
            seed,
            conflicts: run.effort.conflicts,
            decisions: run.effort.decisions,
            propagations: run.effort.propagations,
            learned: run.effort.learned,
            queens: problem.queens().len(),
            blocked: problem.blocked().len(),
            diagonals: problem.excluded().len(),
            add: problem.to_add(),
        }
    }
}
