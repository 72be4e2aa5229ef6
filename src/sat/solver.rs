//! The steps of the SAT path, joined: encode, run a back end, decode.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Instant;

use super::backend::{Backend, Varisat};
use super::cnf::{Assignment, Formula};
use super::cubes::Cubes;
use super::decoder;
use super::encoder::{Encoding, Style};
use crate::board::{Problem, Square};
use crate::context::{Context, Counting, Credited, Listing, Queens, Solving, Visit};
use crate::error::{Attempt, Error, Result};
use crate::model::Constraints;
use crate::result::{Count, Method, Verdict};
use crate::runtime::{Budget, Stop, Stopped};
use crate::share::Sink;

/// A way to encode, and the solver that gets the formula.
#[derive(Default)]
pub(crate) struct Sat<'a> {
    pub style: Style,
    pub varisat: Varisat,
    /// A solver that takes varisat's place. Its assignments are checked against the problem at
    /// once, so that a wrong one is blamed on that solver.
    pub external: Option<(&'a dyn Backend, &'a Problem)>,
    /// Whether to split the formula into cubes for the threads. A shard or a checkpoint always
    /// does.
    pub splits: bool,
    /// Where the refutation of the whole formula goes.
    pub proof: Option<&'a Path>,
}

impl Sat<'_> {
    /// varisat on the default encoding, until it has spent `budget`.
    pub fn limited(cx: &Context<'_>, budget: Budget) -> Self {
        let style = Style { seed: cx.seed, ..Style::default() };
        Self { style, varisat: Varisat::limited(budget), ..Self::default() }
    }

    pub fn solve(&self, cx: &Context<'_>, constraints: &Constraints) -> Solving {
        self.run(cx, constraints, |solver, encoding| {
            let solve = |formula: &Encoding, stop: &Stop| {
                let verdict = match self.proof {
                    Some(path) => solver.prove(formula, path, stop)?,
                    None => solver.solve(formula, stop)?,
                };
                self.answer(encoding, verdict)
            };
            if !self.uses_cubes(cx) {
                return solve(encoding, cx.stop);
            }
            let (cubes, queue) = Cubes::shared(cx, encoding)?;
            queue.find(cx.threads, &|cube, stop| solve(&cubes.formula(cube), stop))
        })
    }

    pub fn list(&self, cx: &Context<'_>, constraints: &Constraints, visit: Visit<'_>) -> Listing {
        let visit = &mut |queens: Queens| visit(&queens);
        self.run(cx, constraints, |solver, encoding| {
            if !self.uses_cubes(cx) {
                return self.list_one(solver, encoding, cx.stop, visit);
            }
            let (cubes, queue) = Cubes::shared(cx, encoding)?;
            let task = |cube: usize, stop: &Stop, sink: Sink<'_, Queens>| {
                let flow = self.list_one(solver, &cubes.formula(cube), stop, sink)?;
                Ok(flow.continue_value().ok_or(Stopped)?)
            };
            queue.list(cx.threads, &task, visit)
        })
    }

    /// Counts the solutions. `weigh` says how many each model stands for.
    pub fn count(
        &self,
        cx: &Context<'_>,
        constraints: &Constraints,
        weigh: &(dyn Fn(&[Square]) -> u128 + Sync),
        found: &mut u128,
    ) -> Counting {
        let counted = self.run(cx, constraints, |solver, encoding| {
            let count = |formula: &Encoding, stop: &Stop, count: &mut u128| {
                let add = &mut |queens: Queens| {
                    *count += weigh(&queens);
                    ControlFlow::Continue(())
                };
                self.list_one(solver, formula, stop, add).map(drop)
            };
            if !self.uses_cubes(cx) {
                return count(encoding, cx.stop, found);
            }
            let (cubes, queue) = Cubes::shared(cx, encoding)?;
            queue
                .count(cx.threads, found, &|cube, stop, own| count(&cubes.formula(cube), stop, own))
        });
        Ok(counted?.method)
    }

    fn uses_cubes(&self, cx: &Context<'_>) -> bool {
        self.splits || cx.share.shard.is_some() || cx.share.checkpoint.is_some()
    }

    /// Lists the solutions of one formula.
    fn list_one(
        &self,
        solver: &dyn Backend,
        formula: &Encoding,
        stop: &Stop,
        visit: Sink<'_, Queens>,
    ) -> Attempt<ControlFlow<()>> {
        let mut failure = None;
        let count = solver.list(formula, stop, &mut |assignment| {
            let decoded = self.decode(formula, assignment).map_err(|error| failure = Some(error));
            decoded.map_or(ControlFlow::Break(()), &mut *visit)
        })?;
        match (failure, count) {
            (Some(error), _) => Err(error.into()),
            (None, Count::Complete(_)) => Ok(ControlFlow::Continue(())),
            (None, Count::Limit(_)) => Ok(ControlFlow::Break(())),
            (None, Count::Unknown(_)) => Err(Stopped.into()),
        }
    }

    /// The solution that a verdict gives, or `None` if it is that there is none.
    pub fn answer(
        &self,
        encoding: &Encoding,
        verdict: Verdict<Assignment>,
    ) -> Attempt<Option<Queens>> {
        match verdict {
            Verdict::Solved(assignment) => Ok(Some(self.decode(encoding, &assignment)?)),
            Verdict::Impossible => Ok(None),
            Verdict::Unknown => Err(Stopped.into()),
        }
    }

    fn decode(&self, encoding: &Encoding, assignment: &Assignment) -> Result<Queens> {
        let queens = encoding.decode(assignment);
        if let Some((solver, problem)) = self.external {
            decoder::check(problem, &queens, &solver.name())?;
        }
        Ok(queens)
    }

    /// Encodes, has `work` put the formula to the solver, and records the formula's size and cost.
    pub fn run<T>(
        &self,
        cx: &Context<'_>,
        constraints: &Constraints,
        work: impl FnOnce(&dyn Backend, &Encoding) -> Attempt<T>,
    ) -> Attempt<Credited<T>> {
        let method = if self.external.is_some() { Method::External } else { Method::Sat };
        cx.answer(method, |stage| {
            cx.stop.check()?;
            let start = Instant::now();
            let encoding = Encoding::of(constraints, self.style.clone())?;
            stage.encode_time += start.elapsed();
            stage.formula =
                stage.formula.into_iter().chain([encoding.size()]).max_by_key(|size| size.clauses);
            let result = match self.external {
                None => work(&self.varisat, &encoding),
                Some((solver, _)) => {
                    panic::catch_unwind(AssertUnwindSafe(|| work(solver, &encoding)))
                        .map_err(|panic| panicked(solver, &*panic))?
                }
            };
            stage.encode_time += encoding.emit_time();
            stage.effort += encoding.effort();
            result
        })
    }
}

fn panicked(solver: &dyn Backend, panic: &dyn Any) -> Error {
    let cause =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    Error::Solver(format!("{}: the solver panicked: {}", solver.name(), cause.unwrap_or("?")))
}
