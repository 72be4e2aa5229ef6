//! Merges the results of shards. There is an answer only if every share of one run is there, each
//! once.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::result::{Partial, ShardResult, Tally};
use super::shard::Shard;
use crate::error::{Error, Result};
use crate::result::{Count, Method, Outcome, Report};

/// The answer of all the shards of a run.
#[derive(Clone, Debug)]
pub enum Merged {
    /// The answer of shards that looked for a solution.
    Solve(Report<Outcome>),
    /// The answer of shards that counted solutions.
    Count(Report<Count>),
}

/// Combines all the shards of one run.
///
/// # Errors
///
/// Fails if a shard is missing, repeated, unfinished or from another run. The message names the
/// shard.
pub fn merge(results: &[ShardResult]) -> Result<Merged> {
    let refuse = |message: String| Err(Error::input(message));
    let place =
        |result: &ShardResult| result.place.clone().unwrap_or_else(|| "a result".to_owned());
    // A Boyer-Moore majority vote finds the run that most of the shards belong to, so that an error
    // blames the odd one out. Shards with a fingerprint vote last, so that one of them stands for
    // the run if it can.
    let mut run = None;
    let mut lead = 0;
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
    let shares = seen.values().map(|result| Some(result.partial.clone()));
    // If one share rests on an external solver's word, so does the whole.
    let solvers = results.iter().filter_map(ShardResult::solver).unique().join(" and ");
    let solver = Some(solvers).filter(|names| !names.is_empty());
    let method = if solver.is_some() { Method::External } else { run.method() };
    match shares.reduce(|total, share| add(total?, share?)).flatten() {
        Some(Partial::Solve(added)) => {
            let outcome = added.map_or(Outcome::Impossible, Outcome::Solved);
            Ok(Merged::Solve(Report { solver, ..Report::new(outcome, method) }))
        }
        Some(Partial::Count(tally)) => match tally.solutions.checked_add(tally.symmetric) {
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
        if let Partial::Count(tally) = result.partial { Some(tally.symmetries) } else { None }
    };
    // Once a bound has settled the whole problem, the division does not matter. The shards of a
    // release whose bounds were weaker then still merge.
    let is_empty = |result: &ShardResult| {
        matches!(result.partial, Partial::Solve(None) | Partial::Count(Tally { solutions: 0, .. }))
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

fn add(a: Partial, b: Partial) -> Option<Partial> {
    match (a, b) {
        (Partial::Solve(a), Partial::Solve(b)) => Some(Partial::Solve(a.or(b))),
        (Partial::Count(a), Partial::Count(b)) => Some(Partial::Count(Tally {
            solutions: a.solutions.checked_add(b.solutions)?,
            symmetric: a.symmetric.checked_add(b.symmetric)?,
            ..a
        })),
        _ => None,
    }
}
