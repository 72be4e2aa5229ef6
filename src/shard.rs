//! Sharing one problem among machines, and putting the results together.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::board::{Placement, Problem};
use crate::error::{Error, Result};
use crate::outcome::Method;

/// Share `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
    const MAX_COUNT: u64 = 100_000;

    pub fn new(index: u64, count: u64) -> Result<Self, String> {
        let valid = (1..=count).contains(&index) && count <= Self::MAX_COUNT;
        valid.then_some(Self { index, count }).ok_or_else(|| {
            format!("expected I/N with I from 1 to N, and N at most {}", Self::MAX_COUNT)
        })
    }

    pub fn index(self) -> u64 {
        self.index
    }

    pub fn count(self) -> u64 {
        self.count
    }

    /// Tasks are dealt in rounds, one to each shard. Each round starts at another shard, so that no
    /// pattern in the tasks falls to one of them.
    pub fn task_in_round(self, round: u64) -> u64 {
        let turn = round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        round * self.count + (self.index - 1 + turn) % self.count
    }

    pub fn owns(self, task: u64) -> bool {
        self.task_in_round(task / self.count) == task
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split('/').map(|number| number.trim().parse().unwrap_or(0)).collect_tuple();
        let (index, count) = numbers.unwrap_or((0, 0));
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shard {}/{}", self.index, self.count)
    }
}

/// What one shard found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShardResult {
    pub problem: Problem,
    pub shard: Shard,
    /// Names the way that the work was divided. Shards fit together only if it is the same.
    pub split: String,
    pub finished: bool,
    pub share: Share,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    /// `None` says nothing about the other shards.
    Solve(Option<Placement>),
    Count(Tally),
}

/// A count, or a part of one. The classes up to symmetry are `(solutions + symmetric) / symmetries`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: u128,
    /// Over the symmetries but the identity, the solutions that each keeps.
    pub symmetric: u128,
    /// 1 unless classes are wanted.
    pub symmetries: u128,
}

impl Tally {
    /// For an unfinished count, this is a lower bound.
    pub fn classes(self) -> u128 {
        (self.solutions + self.symmetric) / self.symmetries
    }
}

/// The name of the way that `method` divides work. Any change to which shard gets which solutions,
/// in `halves`, `search` or `symmetric`, needs a new number here. That includes the search's choice
/// of line, and so which boards suit its swarm: on those it looks ahead.
pub(crate) fn split_name(method: Method) -> String {
    format!("{}-1", if method == Method::Count { "halves" } else { "search" })
}

/// Combines all the shards of one run, each given with the place that it was read from.
pub(crate) fn merge(results: &[(String, ShardResult)]) -> Result<(&Problem, Share)> {
    let refuse = |message: String| Err(Error::Input(message));
    // The run is the one that most of the shards belong to.
    let mut run =
        results.first().ok_or_else(|| Error::Input("there is no shard to merge".to_owned()))?;
    let mut lead = 0;
    for candidate in results {
        run = if lead == 0 { candidate } else { run };
        lead += if difference(&run.1, &candidate.1).is_none() { 1 } else { -1 };
    }
    let (run_place, run) = run;
    let mut seen = BTreeMap::new();
    for (place, result) in results {
        let shard = result.shard;
        if let Some(difference) = difference(run, result) {
            return refuse(format!(
                "{place}: {shard} is foreign: it has another {difference} than {run_place}"
            ));
        } else if !result.finished {
            return refuse(format!("{place}: {shard} is unfinished: run it again"));
        } else if let Some(earlier) = seen.insert(shard.index, place) {
            return refuse(format!("{place}: {shard} is repeated: it is also at {earlier}"));
        }
    }
    let count = run.shard.count;
    let missing = (1..=count).filter(|index| !seen.contains_key(index)).collect_vec();
    if !missing.is_empty() {
        let named = missing.iter().take(20).map(|&index| Shard { index, count }).join(", ");
        let more = if missing.len() > 20 {
            format!(" and {} more", missing.len() - 20)
        } else {
            String::new()
        };
        return refuse(format!("missing: {named}{more}"));
    }
    let shares = results
        .iter()
        .map(|(_, result)| result)
        .sorted_by_key(|result| result.shard.index)
        .map(|result| result.share.clone());
    let total = shares.map(Some).reduce(|total, share| add(total?, share?)).flatten();
    match total {
        Some(Share::Count(tally))
            if tally
                .solutions
                .checked_add(tally.symmetric)
                .is_none_or(|sum| sum % tally.symmetries != 0) =>
        {
            refuse(
                "the shards' counts cannot be right: they make no whole number of classes"
                    .to_owned(),
            )
        }
        Some(total) => Ok((&run.problem, total)),
        None => refuse("the shards' counts add up to more than 128 bits".to_owned()),
    }
}

/// What keeps two results from being shards of one run.
fn difference(a: &ShardResult, b: &ShardResult) -> Option<&'static str> {
    let job = |result: &ShardResult| {
        if let Share::Count(tally) = result.share { Some(tally.symmetries) } else { None }
    };
    let differences = [
        (!a.problem.is_same_as(&b.problem), "problem"),
        (job(a) != job(b), "job (solve, count or count --unique)"),
        (a.shard.count != b.shard.count, "number of shards"),
        (a.split != b.split, "way to divide the work (engine or release)"),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}

fn add(a: Share, b: Share) -> Option<Share> {
    match (a, b) {
        (Share::Solve(a), Share::Solve(b)) => Some(Share::Solve(a.or(b))),
        (Share::Count(a), Share::Count(b)) => Some(Share::Count(Tally {
            solutions: a.solutions.checked_add(b.solutions)?,
            symmetric: a.symmetric.checked_add(b.symmetric)?,
            ..a
        })),
        _ => None,
    }
}
