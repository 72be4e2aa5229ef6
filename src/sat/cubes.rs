//! Splits a hard formula into *cubes*, so that threads and shards can share it.
//!
//! A cube is a few literals that are taken to be true. Every assignment satisfies exactly one of
//! the cubes, so the formula's solutions are those of all its cubes together. For example,
//! splitting on whether rows 0 and 1 have a queen gives four cubes. Each is solved as a formula of
//! its own, by any back end.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};

use super::backend::Backend;
use super::cnf::{Assignment, Formula, Lit};
use super::encoder::Encoding;
use crate::context::{Context, break_if};
use crate::error::{Attempt, Error, Result};
use crate::result::{Count, Verdict};
use crate::runtime::{Stop, Stopped, on_threads};
use crate::share::Shard;

/// Cubes differ widely in difficulty, so each shard gets at least this many.
const CUBES_PER_SHARD: u64 = 64;

/// The cubes of one shard. Each is made from its number when it is needed, as there may be
/// millions.
struct Cubes {
    /// For each row that is split on, the literals of each case. A cube takes one case of each row.
    cases: Vec<Vec<Vec<Lit>>>,
    total: u64,
    shard: Shard,
}

impl Cubes {
    /// Splits on the first rows: on whether a row has a queen if the formula has variables for
    /// that, and otherwise on where its queen stands.
    fn new(cx: &Context<'_>, encoding: &Encoding) -> Self {
        let rows = encoding.lines();
        let cases_of = |row: usize| {
            if encoding.constraints.cover().is_some() {
                return vec![vec![!encoding.line(row)], vec![encoding.line(row)]];
            }
            let queens = rows.members(row).iter().map(|&at| Lit::from_index(at as usize, true));
            let empty = queens.clone().map(|queen| !queen).collect();
            queens.map(|queen| vec![queen]).chain([empty]).collect()
        };

        let mut cubes = Self { cases: Vec::new(), total: 1, shard: cx.share.own() };
        for row in rows.family(0) {
            if cubes.total >= CUBES_PER_SHARD * cubes.shard.count() {
                break;
            }
            let cases = cases_of(row);
            cubes.total *= cases.len() as u64;
            cubes.cases.push(cases);
        }
        cx.share.describe([cubes.total, encoding.size().variables, encoding.size().clauses]);
        cubes
    }

    fn len(&self) -> usize {
        self.shard.rounds(self.total) as usize
    }

    /// The literals of the cube that this shard gets in `round`. The digits of its number are its
    /// cases.
    fn get(&self, round: usize) -> Vec<Lit> {
        let mut number = self.shard.task_in_round(round as u64) as usize;
        let mut chosen = Vec::new();
        for cases in self.cases.iter().rev() {
            chosen.push(&cases[number % cases.len()][..]);
            number /= cases.len();
        }
        chosen.reverse();
        chosen.concat()
    }
}

/// Adds the weight of each model of this shard's cubes to `found`. Each cube is one task.
pub(super) fn count(
    cx: &Context<'_>,
    backend: &dyn Backend,
    encoding: &Encoding,
    weigh: &(dyn Fn(&Assignment) -> Result<u128> + Sync),
    found: &mut u128,
) -> Attempt<()> {
    let cubes = Cubes::new(cx, encoding);
    let queue = cx.queue(cubes.len(), std::iter::empty())?;
    let stop = cx.stop;
    let failure = OnceLock::new();
    let work = || {
        queue.work(|number, count| {
            let mut add = |model: &Assignment| {
                let weight = weigh(model).map_err(|error| keep(&failure, error));
                *count += weight.unwrap_or(0);
                break_if(weight.is_err())
            };
            let ending = conquer(backend, encoding, &cubes.get(number), false, stop, &mut add);
            ending.unwrap_or_else(|error| Err(keep(&failure, error)))
        })
    };
    on_threads(cx.threads - 1, work, |_| work());
    match failure.into_inner() {
        Some(error) => Err(error.into()),
        None => Ok(queue.total(found)?),
    }
}

/// Keeps the first error of any thread, and ends this thread's task.
fn keep(failure: &OnceLock<Error>, error: Error) -> Stopped {
    _ = failure.set(error);
    Stopped
}

/// Passes `visit` the models of this shard's cubes, until it breaks. With `wants_one`, a cube gives
/// one at most.
pub(super) fn models(
    cx: &Context<'_>,
    backend: &dyn Backend,
    encoding: &Encoding,
    wants_one: bool,
    visit: &mut dyn FnMut(&Assignment) -> ControlFlow<()>,
) -> Attempt<ControlFlow<()>> {
    let cubes = Cubes::new(cx, encoding);
    // The workers stop at a flag of their own, which this thread raises.
    let queue = cx.queue(cubes.len(), std::iter::empty())?;
    let is_over = Arc::new(AtomicBool::new(false));
    let stop = Stop::new(None, Some(is_over.clone()));
    let failure = OnceLock::new();
    let (sender, receiver) = mpsc::sync_channel(cx.threads);
    let work = || {
        queue.work(|number, _| {
            let mut found =
                |model: &Assignment| break_if(sender.send(Some(model.clone())).is_err());
            let ending =
                conquer(backend, encoding, &cubes.get(number), wants_one, &stop, &mut found);
            ending.unwrap_or_else(|error| Err(keep(&failure, error)))
        });
        _ = sender.send(None);
    };
    let flow = on_threads(cx.threads, work, |mut running| {
        let receiver = receiver;
        let mut flow = ControlFlow::Continue(());
        while running > 0 && flow.is_continue() && !queue.must_stop() {
            match receiver.recv_timeout(Stop::POLL) {
                Ok(Some(model)) => flow = visit(&model),
                Err(RecvTimeoutError::Timeout) => {}
                _ => running -= 1,
            }
        }
        is_over.store(true, Ordering::Relaxed);
        (running == 0 || flow.is_break()).then_some(flow)
    });
    match (flow, failure.into_inner()) {
        (Some(ControlFlow::Break(())), _) => Ok(ControlFlow::Break(())),
        (_, Some(error)) => Err(error.into()),
        (flow, None) => Ok(queue.total(&mut 0).and(flow.ok_or(Stopped))?),
    }
}

/// Solves or lists one cube, and says whether that came to an end.
fn conquer(
    backend: &dyn Backend,
    encoding: &Encoding,
    cube: &[Lit],
    wants_one: bool,
    stop: &Stop,
    found: &mut dyn FnMut(&Assignment) -> ControlFlow<()>,
) -> Result<Result<(), Stopped>> {
    let mut encoding = encoding.clone();
    cube.iter().for_each(|&literal| encoding.add_clause([literal]));
    let is_done = if wants_one {
        match backend.solve(&encoding, stop)? {
            Verdict::Solved(model) => found(&model).is_continue(),
            verdict => verdict == Verdict::Impossible,
        }
    } else {
        matches!(backend.list(&encoding, stop, found)?, Count::Complete(_))
    };
    Ok(is_done.then_some(()).ok_or(Stopped))
}
