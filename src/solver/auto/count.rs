//! Carries out a [plan for counting](crate::plan::count).

use itertools::Itertools;

use super::prune::pruned;
use super::solve::{baseline, has_passed, refute, solve};
use super::{list, parts, symmetric};
use crate::context::{Context, Counting, break_if, counted};
use crate::engine::{frontier, meet_in_middle, search, sweep};
use crate::error::{Attempt, finished};
use crate::model::Model;
use crate::plan::Features;
use crate::plan::count::{self as plan, FEW_SOLUTIONS, Tactic};
use crate::result::Method;
use crate::runtime::{Budget, Stopped};

pub fn count(cx: &Context<'_>, given: &Model, found: &mut u128) -> Counting {
    let model = &pruned(cx, given)?;
    if cx.share.checkpoint.is_some_and(|checkpoint| checkpoint.is_waiting()) {
        return resume(cx, [model, given], found);
    }

    let tactics = plan::plan(&Features::of(cx, model));
    cx.note_plan(&tactics.iter().format("; "));
    for tactic in &tactics {
        if let Some(method) = run(cx, model, tactic, found)? {
            return Ok(method);
        }
    }
    Err(Stopped.into())
}

/// Offers a checkpoint's tasks to each engine on each of the `models`, until one finds them its
/// own.
fn resume(cx: &Context<'_>, models: [&Model; 2], found: &mut u128) -> Counting {
    for model in models {
        for tactic in plan::dividers(&Features::of(cx, model)) {
            let counting = run(cx, model, &tactic, found);
            if !has_passed(&counting) || cx.share.checkpoint.is_none_or(|own| !own.is_waiting()) {
                return Ok(counting?.ok_or(Stopped)?);
            }
            cx.stop.check()?;
        }
    }
    Err(Stopped.into())
}

/// Runs one tactic, and gives its method if it has finished the count.
fn run(
    cx: &Context<'_>,
    model: &Model,
    tactic: &Tactic<'_>,
    found: &mut u128,
) -> Attempt<Option<Method>> {
    let aside = &cx.without_checkpoint();
    let counting = match tactic {
        Tactic::Refute => return refute(aside, model),
        Tactic::Solve => return Ok(solve(aside, model)?.refuted_by()),
        Tactic::Frontier(board) => return Ok(finished(frontier::count(aside, board, found))?),
        &Tactic::ListFew(plan) => {
            let before = *found;
            let listed = list::follow(aside, model, plan, &mut |_| {
                *found += 1;
                break_if(*found - before > FEW_SOLUTIONS)
            })?;
            if listed.answer.is_break() {
                *found = before;
                return Ok(None);
            }
            Ok(listed.method)
        }
        Tactic::Pairs(pairs) => pairs.count(aside, found),
        Tactic::Parts(board, own) => parts::count(aside, board, own, found),
        Tactic::Backtrack => {
            counted(found, |visit| baseline(aside, model, Budget::UNLIMITED, visit))
        }
        Tactic::Sweep(masks) => sweep::count(cx, masks, found),
        Tactic::MeetInMiddle(layout) => meet_in_middle::count(cx, layout, found),
        Tactic::Search => search::count(cx, &model.essentials(cx.stop)?, found),
        &Tactic::SatUpToSymmetry { in_cubes } => symmetric::count(cx, model, in_cubes, found),
    };
    counting.map(Some)
}
