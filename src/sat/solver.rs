//! The steps of the SAT path, joined: encode, run a back end, decode.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use super::backend::{Backend, Varisat};
use super::cnf::{Assignment, Formula};
use super::encoder::{Encoding, Style};
use super::{cubes, decoder};
use crate::board::{Problem, Square};
use crate::context::{Context, Counting, Credited, Listing, Queens, Solving, Visit, first_of};
use crate::error::{Attempt, Error, Result};
use crate::model::Constraints;
use crate::result::{Count, Method, Verdict};
use crate::runtime::{Budget, Stopped};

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
}

impl Sat<'_> {
    /// varisat on the default encoding, until it has spent `budget`.
    pub fn limited(cx: &Context<'_>, budget: Budget) -> Self {
        let style = Style { seed: cx.seed, ..Style::default() };
        Self { style, varisat: Varisat::limited(budget), ..Self::default() }
    }

    pub fn solve(&self, cx: &Context<'_>, constraints: &Constraints) -> Solving {
        if self.uses_cubes(cx) {
            return first_of(|visit| self.models(cx, constraints, true, visit));
        }
        self.run(cx, constraints, |solver, encoding| match solver.solve(encoding, cx.stop)? {
            Verdict::Solved(assignment) => Ok(Some(self.decode(encoding, &assignment)?)),
            Verdict::Impossible => Ok(None),
            Verdict::Unknown => Err(Stopped.into()),
        })
    }

    pub fn list(&self, cx: &Context<'_>, constraints: &Constraints, visit: Visit<'_>) -> Listing {
        self.models(cx, constraints, false, visit)
    }

    /// Counts the solutions. `weigh` says how many each model stands for.
    pub fn count(
        &self,
        cx: &Context<'_>,
        constraints: &Constraints,
        weigh: &(dyn Fn(&[Square]) -> u128 + Sync),
        found: &mut u128,
    ) -> Counting {
        let counted = if self.uses_cubes(cx) {
            self.run(cx, constraints, |solver, encoding| {
                let weigh = |model: &Assignment| Ok(weigh(&self.decode(encoding, model)?));
                cubes::count(cx, solver, encoding, &weigh, found)
            })?
        } else {
            let add = &mut |queens: &[Square]| {
                *found += weigh(queens);
                ControlFlow::Continue(())
            };
            self.list(cx, constraints, add)?.map(drop)
        };
        Ok(counted.method)
    }

    fn uses_cubes(&self, cx: &Context<'_>) -> bool {
        self.splits || cx.share.shard.is_some() || cx.share.checkpoint.is_some()
    }

    /// `wants_one` says that `visit` breaks at once, so that no solver need get ready for a second
    /// solution.
    fn models(
        &self,
        cx: &Context<'_>,
        constraints: &Constraints,
        wants_one: bool,
        visit: Visit<'_>,
    ) -> Listing {
        self.run(cx, constraints, |solver, encoding| {
            let mut failure = None;
            let mut decode = |assignment: &Assignment| {
                let decoded =
                    self.decode(encoding, assignment).map_err(|error| failure = Some(error));
                decoded.map_or(ControlFlow::Break(()), |queens| visit(&queens))
            };
            let flow = match self.uses_cubes(cx) {
                true => cubes::models(cx, solver, encoding, wants_one, &mut decode),
                false => match solver.list(encoding, cx.stop, &mut decode)? {
                    Count::Complete(_) => Ok(ControlFlow::Continue(())),
                    Count::Limit(_) => Ok(ControlFlow::Break(())),
                    Count::Unknown(_) => Err(Stopped.into()),
                },
            };
            failure.map_or(flow, |error| Err(error.into()))
        })
    }

    fn decode(&self, encoding: &Encoding, assignment: &Assignment) -> Result<Queens> {
        let queens = encoding.decode(assignment);
        if let Some((solver, problem)) = self.external {
            decoder::check(problem, &queens, &solver.name())?;
        }
        Ok(queens)
    }

    /// Encodes, has `work` put the formula to the solver, and records the formula's size and cost.
    fn run<T>(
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
