//! Listing and counting, from the engine's work to a checked answer.

use std::ops::ControlFlow;

use super::classes::{self, Classes};
use super::engines::{Engine, Solver};
use super::extreme::{self, Extreme};
use super::setup::{Setup, rejected};
use crate::board::{Checker, Placement, Problem, Symmetry};
use crate::context::{Context, Credited, Visit, break_if};
use crate::error::{Attempt, Result, finished};
use crate::model::{Model, symmetries};
use crate::plan::{self, Features};
use crate::result::{Count, Method, Report};
use crate::share::{Partial, Shard, ShardResult, Tally};

/// Which solutions are listed or counted. The default is all of them.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// Stop after so many.
    pub limit: Option<u128>,
    /// Take one of each class, under the symmetries that the problem has.
    pub unique: bool,
    /// Take those with the fewest or the most queens, whatever number the problem asks for.
    pub extreme: Option<Extreme>,
}

impl Selection {
    pub fn up_to(limit: u128) -> Self {
        Self { limit: Some(limit), ..Self::default() }
    }

    /// The symmetries that solutions are taken up to: just the identity, unless classes are wanted.
    fn symmetries(self, cx: &Context<'_>, model: &Model) -> Attempt<Vec<Symmetry>> {
        match self.unique {
            true => Ok(symmetries(model.problem(), model.sides(), cx.stop)?),
            false => Ok(vec![Symmetry::default()]),
        }
    }
}

impl Setup {
    /// Passes each solution to `visit` as it is found, until `visit` breaks.
    pub fn list(
        &self,
        problem: &Problem,
        selection: Selection,
        visit: &mut dyn FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<Report<Count>> {
        self.enumerate(problem, selection, &mut |solver, model| {
            let mut checker = Checker::new(model.problem());
            let mut fault = None;
            let count = up_to_limit(solver, model, selection, &mut |queens| {
                checker.placement(queens.to_vec()).map(&mut *visit).unwrap_or_else(|cause| {
                    fault = Some(cause);
                    ControlFlow::Break(())
                })
            })?;
            fault.map_or(Ok(count), |fault| Err(rejected(fault)))
        })
    }

    pub fn count(&self, problem: &Problem, selection: Selection) -> Result<Report<Count>> {
        self.enumerate(problem, selection, &mut |solver, model| {
            // Where finding the symmetric solutions takes a list anyway, one list finds the
            // classes.
            let lists_anyway = match solver.engine {
                Engine::Sat => true,
                Engine::Count => false,
                _ if solver.sat.proof.is_some() => true,
                _ => plan::count::lists_classes(&Features::of(solver.cx, model)),
            };
            let lists_classes = selection.unique && lists_anyway && !solver.cx.share.is_divided();
            if selection.limit.is_some() || lists_classes {
                return up_to_limit(solver, model, selection, &mut |_| ControlFlow::Continue(()));
            }

            let (tally, is_whole) = tally(solver, model, selection)?;
            let count = if is_whole { Count::Complete } else { Count::Unknown };
            Ok(tally.map(|tally| count(tally.classes())))
        })
    }

    /// Counts the solutions in one `shard` of the work.
    pub fn count_shard(
        &self,
        problem: &Problem,
        selection: Selection,
        shard: Shard,
    ) -> Result<Report<ShardResult>> {
        self.report_shard(problem, shard, |solver, model| {
            let (tally, is_whole) = tally(solver, model, selection)?;
            Ok((tally.map(Partial::Count), is_whole))
        })
    }

    /// Settles the number of queens, and has `work` list or count the solutions that have so many.
    fn enumerate(
        &self,
        problem: &Problem,
        selection: Selection,
        work: &mut dyn FnMut(Solver<'_>, &Model) -> Result<Credited<Count>>,
    ) -> Result<Report<Count>> {
        let mut work = |solver: Solver<'_>, model: &Model| {
            let cx = &Context { wants_few: selection.limit.is_some(), ..*solver.cx };
            work(Solver { cx, ..solver }, model)
        };
        let Some(extreme) = selection.extreme else { return self.report(problem, work) };

        let mut to_add = None;
        let report = self.report_for_any_number(problem, |solver, model| {
            to_add = finished(extreme::number_of_queens(solver, model, extreme))?;
            match to_add {
                Some(add) => work(solver, &model.adding(add)),
                None => Ok(Credited { answer: Count::Unknown(0), method: solver.cx.latest() }),
            }
        })?;
        Ok(Report { to_add: to_add.filter(|_| report.answer != Count::Complete(0)), ..report })
    }
}

/// Counts the solutions, and the symmetric ones if classes are wanted. Says whether both counts are
/// whole.
fn tally(
    solver: Solver<'_>,
    model: &Model,
    selection: Selection,
) -> Result<(Credited<Tally>, bool)> {
    let cx = solver.cx;
    let mut method = None;
    let mut tally = Tally { solutions: 0, symmetric: 0, symmetries: 1 };
    let mut count = || {
        let group = selection.symmetries(cx, model)?;
        tally.symmetries = group.len() as u128;
        method = Some(solver.count_and_prove(model, &mut tally.solutions)?);

        // A shard with no solution in its share may still have a share of the symmetric ones.
        let is_refuted = matches!(method, Some(Method::Bound | Method::Theorem));
        let may_have_some = tally.solutions > 0 || cx.share.shard.is_some() && !is_refuted;
        if group.len() > 1 && may_have_some {
            tally.symmetric = classes::count_symmetric(cx, model, &group[1..])?;
        }
        Ok(())
    };
    let is_whole = finished(count())?.is_some();

    if !is_whole {
        cx.share.refuse_foreign(cx.stop)?;
    }
    Ok((Credited { answer: tally, method: method.unwrap_or(cx.latest()) }, is_whole))
}

/// Lists the solutions, or one of each class, until the limit is reached or `visit` breaks.
fn up_to_limit(
    solver: Solver<'_>,
    model: &Model,
    selection: Selection,
    visit: Visit<'_>,
) -> Result<Credited<Count>> {
    let mut found = 0;
    let listed = selection.symmetries(solver.cx, model).and_then(|group| {
        let mut classes =
            Classes::new(&group, model.problem().shape(), solver.cx.share.shard.is_some());
        solver.list_and_prove(model, &mut |queens| {
            let first = (group.len() > 1).then(|| classes.representative(queens));
            if first == Some(None) {
                return ControlFlow::Continue(());
            }
            found += 1;
            visit(first.flatten().as_deref().unwrap_or(queens))?;
            break_if(Some(found) == selection.limit)
        })
    });
    let count = |flow: ControlFlow<()>| {
        if flow.is_break() { Count::Limit(found) } else { Count::Complete(found) }
    };
    Ok(match finished(listed)? {
        Some(listed) => listed.map(count),
        None => Credited { answer: Count::Unknown(found), method: solver.cx.latest() },
    })
}
