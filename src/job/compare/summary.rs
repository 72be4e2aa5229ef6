//! Sums up each contestant's measurements on a group of problems, and scores it against a baseline.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::by::By;
use super::lineup::Contestant;
use super::measurement::Measurement;
use super::race::{CompareRequest, Heat};
use crate::solver::Engine;

/// The problems of one side that have the same number of something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    pub n: usize,
    pub by: By,
    pub number: usize,
}

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("n", &self.n)?;
        if self.by != By::N {
            keys.serialize_entry(&self.by.key(), &self.number)?;
        }
        keys.end()
    }
}

/// One contestant on one group. Each seed counts as a problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// `None` if the summary is of all the problems.
    #[serde(flatten)]
    pub group: Option<Group>,
    pub contestant: String,
    pub decided: usize,
    pub problems: usize,
    pub solved: usize,
    pub impossible: usize,
    /// The share of the problems that some contestant has solved.
    pub least_solvable: f64,
    /// The same, together with those that have no verdict from anybody, or have both.
    pub most_solvable: f64,
    /// The total time on the problems that were decided.
    pub total_seconds: f64,
    /// The PAR-2 score: the mean time, where an undecided problem counts as twice the time limit.
    /// It is `None` if a problem is undecided and there is no limit.
    pub par2_seconds: Option<f64>,
    pub baseline: String,
    /// The baseline's PAR-2 score divided by this contestant's. Above 1, the contestant is the
    /// faster.
    pub ratio: Option<f64>,
    pub median_seconds: Option<f64>,
    pub median_nodes: Option<f64>,
    pub median_conflicts: Option<f64>,
    pub median_decisions: Option<f64>,
    pub median_propagations: Option<f64>,
    pub median_learned: Option<f64>,
    /// The time of each decided problem, in rising order, for the cactus plot.
    #[serde(skip)]
    pub seconds: Vec<f64>,
}

impl Summary {
    /// A summary for each group and contestant, in the order of the sides and the numbers.
    pub fn all(
        request: &CompareRequest,
        contestants: &[Contestant],
        heats: &[Heat<'_>],
    ) -> Vec<Self> {
        let mut groups = BTreeMap::<_, Vec<&[Measurement]>>::new();
        for Heat { problem, rows } in heats {
            let key = request.by.map(|by| (problem.n(), by.of(problem)));
            groups.entry(key).or_default().extend(rows.iter().map(Vec::as_slice));
        }
        let summaries = groups.into_iter().flat_map(|(key, rows)| {
            let group = key.zip(request.by).map(|((n, number), by)| Group { n, by, number });
            Self::of_group(group, contestants, &rows, request.limit.timeout)
        });
        summaries.collect()
    }

    /// Each of `rows` has a measurement for each contestant. The baseline is the backtracker if it
    /// takes part, and otherwise the first contestant.
    fn of_group(
        group: Option<Group>,
        contestants: &[Contestant],
        rows: &[&[Measurement]],
        limit: Option<Duration>,
    ) -> Vec<Self> {
        let baseline = contestants.iter().position(|c| c.engine == Engine::Backtrack).unwrap_or(0);
        let runs = |who: usize| rows.iter().map(move |row| &row[who]);
        let seconds = |who| runs(who).filter_map(|run| run.time).map(|time| time.as_secs_f64());
        let total = |who| seconds(who).fold(0.0, |total, seconds| total + seconds);
        let par2 = |who| {
            let penalty = match rows.len() - seconds(who).count() {
                0 => 0.0,
                undecided => 2.0 * limit?.as_secs_f64() * undecided as f64,
            };
            Some((total(who) + penalty) / rows.len() as f64)
        };
        let verdict = |row: &&[Measurement]| {
            row.iter().filter_map(|run| run.status.is_solvable()).all_equal_value().ok()
        };
        let verdicts = rows.iter().map(verdict).counts();
        let count = |verdict: Option<bool>| verdicts.get(&verdict).copied().unwrap_or(0);

        let summary = |(who, contestant): (usize, &Contestant)| {
            let said =
                |verdict| runs(who).filter(|run| run.status.is_solvable() == verdict).count();
            let effort = |figure: fn(&Measurement) -> Option<u64>| {
                median(runs(who), |run| figure(run).map(|figure| figure as f64))
            };
            Self {
                group,
                contestant: contestant.name.clone(),
                decided: seconds(who).count(),
                problems: rows.len(),
                solved: said(Some(true)),
                impossible: said(Some(false)),
                least_solvable: count(Some(true)) as f64 / rows.len() as f64,
                most_solvable: (count(Some(true)) + count(None)) as f64 / rows.len() as f64,
                total_seconds: total(who),
                par2_seconds: par2(who),
                baseline: contestants[baseline].name.clone(),
                ratio: par2(baseline)
                    .zip(par2(who))
                    .map(|(theirs, own)| theirs / own)
                    .filter(|ratio| ratio.is_finite()),
                median_seconds: median(runs(who), |run| run.time.map(|time| time.as_secs_f64())),
                median_nodes: effort(|run| run.nodes),
                median_conflicts: effort(|run| run.effort.conflicts),
                median_decisions: effort(|run| run.effort.decisions),
                median_propagations: effort(|run| run.effort.propagations),
                median_learned: effort(|run| run.effort.learned),
                seconds: seconds(who).sorted_by(f64::total_cmp).collect(),
            }
        };
        contestants.iter().enumerate().map(summary).collect()
    }

    /// The one figure of effort that a table or a plot shows, and its name.
    pub fn effort(&self) -> Option<(f64, &'static str)> {
        let figures = [
            (self.median_nodes, "nodes"),
            (self.median_conflicts, "conflicts"),
            (self.median_learned, "learned clauses"),
        ];
        figures.into_iter().find_map(|(median, name)| Some((median?, name)))
    }
}

/// The median of a `figure` over all the `runs`. One with no verdict ranks above the others, so the
/// median of 1 s, 2 s and a time-out is 2 s. A run that was decided without the method that has the
/// figure counts as 0.
///
/// It is `None` if no run has the figure, or if half of the runs have no verdict.
fn median<'a>(
    runs: impl Iterator<Item = &'a Measurement> + Clone,
    figure: impl Fn(&Measurement) -> Option<f64>,
) -> Option<f64> {
    runs.clone().find_map(&figure)?;
    let rank = |run: &Measurement| match run.status.is_decided() {
        true => figure(run).unwrap_or(0.0),
        false => f64::INFINITY,
    };
    let ranked = runs.map(rank).sorted_by(f64::total_cmp).collect_vec();
    let median = ranked[(ranked.len() - 1) / 2].midpoint(ranked[ranked.len() / 2]);
    median.is_finite().then_some(median)
}
