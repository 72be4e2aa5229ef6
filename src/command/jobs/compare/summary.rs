//! Adds up each contestant's measurements, and scores it against a baseline.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::job::compare::{Contestant, Measurement};
use crate::solver::Engine;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub contestant: String,
    pub decided: usize,
    pub problems: usize,
    /// The total time on the problems that were decided.
    pub total_seconds: f64,
    /// The PAR-2 score: the mean time, where an undecided problem counts as twice the time limit.
    /// It is `None` if a problem is undecided and there is no limit.
    pub par2_seconds: Option<f64>,
    pub baseline: String,
    /// The baseline's PAR-2 score divided by this contestant's. Above 1, the contestant is the
    /// faster.
    pub ratio: Option<f64>,
    /// The time of each decided problem, in rising order, for the cactus plot.
    #[serde(skip)]
    pub seconds: Vec<f64>,
}

impl Summary {
    /// Summarizes every contestant. `rows` has, for each problem and seed, a measurement for each
    /// contestant. The baseline is the backtracker if it takes part, and otherwise the first
    /// contestant.
    pub fn all(
        contestants: &[Contestant],
        rows: &[Vec<Measurement>],
        limit: Option<Duration>,
    ) -> Vec<Self> {
        let baseline = contestants.iter().position(|c| c.engine == Engine::Backtrack).unwrap_or(0);
        let seconds = |who: usize| {
            rows.iter().filter_map(move |row| row[who].time).map(|time| time.as_secs_f64())
        };
        let total = |who| seconds(who).fold(0.0, |total, seconds| total + seconds);
        let par2 = |who| {
            let penalty = match rows.len() - seconds(who).count() {
                0 => 0.0,
                undecided => 2.0 * limit?.as_secs_f64() * undecided as f64,
            };
            (!rows.is_empty()).then(|| (total(who) + penalty) / rows.len() as f64)
        };
        let summary = |(who, contestant): (usize, &Contestant)| Self {
            contestant: contestant.name.clone(),
            decided: seconds(who).count(),
            problems: rows.len(),
            total_seconds: total(who),
            par2_seconds: par2(who),
            baseline: contestants[baseline].name.clone(),
            ratio: par2(baseline)
                .zip(par2(who))
                .map(|(theirs, own)| theirs / own)
                .filter(|ratio| ratio.is_finite()),
            seconds: seconds(who).sorted_by(f64::total_cmp).collect(),
        };
        contestants.iter().enumerate().map(summary).collect()
    }
}
