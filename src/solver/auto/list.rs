//! Carries out a [plan for listing](crate::plan::list).

use std::ops::ControlFlow;

use super::prune::pruned;
use super::solve::{baseline, refute, solve};
use super::symmetric;
use crate::board::Square;
use crate::context::{Context, Credited, Listing, Visit};
use crate::engine::{frames, search};
use crate::model::Model;
use crate::plan::Features;
use crate::plan::list::{self as plan, Check, Lister, Plan};
use crate::result::Method;
use crate::runtime::{Budget, Stopped};
use crate::sat::Sat;

pub fn list(cx: &Context<'_>, model: &Model, visit: Visit<'_>) -> Listing {
    let model = &pruned(cx, model)?;
    let plan = plan::plan(&Features::of(cx, model));
    cx.note_plan(&plan);
    follow(cx, model, plan, visit)
}

pub fn follow(cx: &Context<'_>, model: &Model, plan: Plan, visit: Visit<'_>) -> Listing {
    let refuted = match plan.check {
        None => None,
        Some(Check::Bound) => refute(cx, model)?,
        Some(Check::Solve) => solve(cx, model)?.refuted_by(),
    };
    if let Some(method) = refuted {
        return Ok(ended(method));
    }
    match plan.lister {
        Lister::Search => search::list(cx, &model.essentials(cx.stop)?, visit),
        Lister::Backtrack => baseline(cx, model, Budget::UNLIMITED, visit),
        Lister::Sat => {
            Sat::limited(cx, Budget::UNLIMITED).list(cx, &model.essentials(cx.stop)?, visit)
        }
        Lister::SatUpToSymmetry { in_cubes } => symmetric::list(cx, model, in_cubes, visit),
        Lister::Frames => frames::list(cx, model.as_domination().ok_or(Stopped)?, visit),
        Lister::Outwards => outwards(cx, model, visit),
    }
}

/// Lists one solution, then those that keep all its queens but the last, then those that keep all
/// but the last two, and so on.
fn outwards(cx: &Context<'_>, model: &Model, visit: Visit<'_>) -> Listing {
    let Credited { answer, mut method } = solve(cx, model)?;
    let Some(solution) = answer else { return Ok(ended(method)) };
    let mut queens = Vec::new();
    for same in (0..=solution.len()).rev() {
        cx.stop.check()?;
        let kept = &solution[..same];
        let rest = model.problem().after(kept).barring(solution.get(same).copied());
        let part = pruned(cx, &Model::new(rest))?;
        let visit_whole = &mut |rest: &[Square]| {
            queens.clear();
            queens.extend(kept.iter().chain(rest));
            visit(&queens)
        };
        let listed = follow(cx, &part, plan::of_part(&Features::of(cx, &part)), visit_whole)?;
        if listed.answer.is_break() {
            return Ok(listed);
        }
        method = listed.method;
    }
    Ok(ended(method))
}

fn ended(method: Method) -> Credited<ControlFlow<()>> {
    Credited { answer: ControlFlow::Continue(()), method }
}
