//! The results of shards, and how they are merged. A shard is one of N shares of a job, which can run on
//! separate machines. [`merge`] gives an answer only if it has every share of one run, each once.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Count, Method, Outcome, Report};
use crate::board::{Placement, Problem};
use crate::error::{Error, Result};
use crate::runtime::Shard;

/// The `split` of the meet-in-the-middle counter.
pub(crate) const HALVES: &str = "halves-1";

/// What one shard found in its share of the work. Use [`merge`] for the answer to the whole problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardResult {
    pub(crate) problem: Problem,
    pub(crate) shard: Shard,
    /// The name of the way that the engine divided the work, such as `halves-1`.
    pub(crate) split: String,
    /// A hash of the tasks that the work was divided into. An unfinished shard has none. Nor has a file that
    /// the first release wrote, which is matched by `split` alone.
    pub(crate) fingerprint: Option<String>,
    /// The engine that did the work, such as `search` or `external:cadical`. Older files lack it.
    pub(crate) engine: Option<String>,
    pub(crate) finished: bool,
    /// Whether a bound or a theorem showed the whole problem to be impossible, so that no work was divided.
    pub(crate) refuted: bool,
    pub(crate) share: Share,
    /// Where the result was read from, as `file:line:column`, for error messages.
    pub(crate) place: Option<String>,
}

impl ShardResult {
    /// Whether the shard went through its share, or found a solution.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The whole problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The external solver on whose word it rests.
    fn solver(&self) -> Option<&str> {
        self.engine.as_ref()?.strip_prefix("external:")
    }

    fn method(&self) -> Method {
        match self.engine.as_deref() {
            _ if self.solver().is_some() => Method::External,
            _ if self.refuted && self.problem.torus_obstacle().is_some() => Method::Theorem,
            _ if self.refuted => Method::Bound,
            _ if self.split == HALVES => Method::Count,
            Some("sat") => Method::Sat,
            _ => Method::Search,
        }
    }

    /// Whether its `split` alone identifies the tasks. SAT's cubes also go by the search's `split`,
    /// so a result that has a fingerprint must name the search as its engine.
    fn is_known_by_split(&self) -> bool {
        self.fingerprint.is_none()
            || self.split == HALVES
            || self.engine.as_deref() == Some("search")
    }

    /// Whether two finished shards are sure to have divided the work in the same way.
    fn has_division_of(&self, other: &Self) -> bool {
        let has_same_tasks = match (&self.fingerprint, &other.fingerprint) {
            (Some(own), Some(theirs)) => own == theirs,
            _ => self.is_known_by_split() && other.is_known_by_split(),
        };
        has_same_tasks && self.split == other.split
    }
}

/// The answer of all the shards of a run.
#[derive(Clone, Debug)]
pub enum Merged {
    /// The answer of shards that looked for a solution.
    Solve(Report<Outcome>),
    /// The answer of shards that counted solutions.
    Count(Report<Count>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    /// A solution, if this share has one. `None` says nothing about the other shares.
    Solve(Option<Placement>),
    Count(Tally),
}

/// A count, or one shard's part of it. By Burnside's lemma, the number of classes under symmetry is
/// `(solutions + symmetric) / symmetries`. For the 8x8 board that is (92 + 4) / 8 = 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: u128,
    /// The sum, over every symmetry but the identity, of the solutions that it maps to themselves.
    pub symmetric: u128,
    /// The number of symmetries, with the identity. It is 1 unless classes are being counted.
    pub symmetries: u128,
}

impl Tally {
    /// The number of classes under symmetry. For an unfinished count, this is a lower bound.
    pub fn classes(self) -> u128 {
        (self.solutions + self.symmetric) / self.symmetries
    }
}

/// Combines all the shards of one run.
///
/// # Errors
///
/// Fails if a shard is missing, repeated, unfinished or from another run. The message names the shard.
pub fn merge(results: &[ShardResult]) -> Result<Merged> {
    let refuse = |message: String| Err(Error::Input(message));
    let place =
        |result: &ShardResult| result.place.clone().unwrap_or_else(|| "a result".to_owned());
    // A Boyer-Moore majority vote finds the run that most of the shards belong to, so that an error blames
    // the odd one out. Shards with a fingerprint vote last, so that one of them stands for the run if it can.
    let (mut run, mut lead) = (None, 0);
    for candidate in results.iter().sorted_by_key(|result| result.fingerprint.is_some()) {
        let leader = run.filter(|_| lead > 0).unwrap_or(candidate);
        let agrees = difference(leader, candidate).is_none();
        lead += if agrees { 1 } else { -1 };
        run = Some(if agrees { candidate } else { leader });
    }
    let Some(run) = run else { return refuse("there is no shard to merge".to_owned()) };
    let mut seen = BTreeMap::new();
    for result in results {
        let objection = if let Some(difference) = difference(run, result) {
            format!("foreign: it has another {difference} than {}", place(run))
        } else if !result.finished {
            "unfinished: run it again".to_owned()
        } else if let Some(earlier) = seen.insert(result.shard.index(), result) {
            format!("repeated: it is also at {}", place(earlier))
        } else {
            continue;
        };
        return refuse(format!("{}: {} is {objection}", place(result), result.shard));
    }
    let count = run.shard.count();
    let missing = (1..=count).filter(|index| !seen.contains_key(index)).collect_vec();
    if !missing.is_empty() {
        let named = missing.iter().take(20).flat_map(|&index| Shard::new(index, count)).join(", ");
        let more = missing.len().checked_sub(21).map(|more| format!(" and {} more", more + 1));
        return refuse(format!("missing: {named}{}", more.unwrap_or_default()));
    }
    let shares = seen.values().map(|result| Some(result.share.clone()));
    // If one share rests on an external solver's word, so does the whole.
    let solvers = results.iter().filter_map(ShardResult::solver).unique().join(" and ");
    let solver = Some(solvers).filter(|names| !names.is_empty());
    let method = if solver.is_some() { Method::External } else { run.method() };
    match shares.reduce(|total, share| add(total?, share?)).flatten() {
        Some(Share::Solve(added)) => {
            let outcome = added.map_or(Outcome::Impossible, Outcome::Solved);
            Ok(Merged::Solve(Report { solver, ..Report::new(outcome, method) }))
        }
        Some(Share::Count(tally)) => match tally.solutions.checked_add(tally.symmetric) {
            Some(sum) if sum.is_multiple_of(tally.symmetries) => {
                let count = Count::Complete(tally.classes());
                Ok(Merged::Count(Report { solver, ..Report::new(count, method) }))
            }
            _ => refuse("the shards' counts make no whole number of classes".to_owned()),
        },
        None => refuse("the shards' counts add up to more than 128 bits".to_owned()),
    }
}

/// Names the first difference that keeps two results from being shards of one run, if there is any.
fn difference(a: &ShardResult, b: &ShardResult) -> Option<&'static str> {
    let job = |result: &ShardResult| {
        if let Share::Count(tally) = result.share { Some(tally.symmetries) } else { None }
    };
    // Once a bound has settled the whole problem, the division does not matter. The shards of a release
    // whose bounds were weaker then still merge.
    let is_empty = |result: &ShardResult| {
        matches!(result.share, Share::Solve(None) | Share::Count(Tally { solutions: 0, .. }))
    };
    let is_settled = (a.refuted || b.refuted) && is_empty(a) && is_empty(b);
    // A shard that was stopped does not say how the work was divided.
    let are_finished = a.finished && b.finished;
    let divisions_differ = are_finished && !is_settled && !a.has_division_of(b);
    let differences = [
        (!a.problem.is_same_as(&b.problem), "problem"),
        (job(a) != job(b), "job (solving, counting or counting classes)"),
        (a.shard.count() != b.shard.count(), "number of shards"),
        (divisions_differ, "way to divide the work (engine or release)"),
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
