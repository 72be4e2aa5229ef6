//! Carries out a [plan for counting](crate::plan::count).

use itertools::Itertools;

use super::prune::pruned;
use super::solve::{baseline, has_passed, refute, solve};
use super::{list, parts, symmetric};
use crate::board::{Square, Symmetry};
use crate::context::{Context, Counting, break_if, counted};
use crate::engine::local::Local;
use crate::engine::{frames, frontier, meet_in_middle, search, sweep};
use crate::error::{Attempt, Error, finished};
use crate::model::Model;
use crate::plan::Features;
use crate::plan::count::{self as plan, FEW_SOLUTIONS, SPARE_QUEEN, Tactic};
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

/// Each solution has `add` of the torus's squares, and each square is in as many solutions as any
/// other.
fn by_shifts(cx: &Context<'_>, model: &Model, found: &mut u128) -> Counting {
    let problem = model.problem();
    let mut with_corner = 0;
    let counting = count(cx, &Model::new(problem.after(&[Square::new(0, 0)])), &mut with_corner);
    let pairs =
        with_corner.checked_mul((problem.n() as u128).pow(2)).ok_or_else(Error::huge_count)?;
    *found += pairs / model.add() as u128;
    counting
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
        Tactic::Frontier(board) => {
            return Ok(finished(frontier::count(aside, board, Symmetry::default(), found))?);
        }
        Tactic::Shifts => by_shifts(cx, model, found),
        Tactic::SearchIfLoose => {
            let board = model.constraints(cx.stop)?;
            let fewer = model.add().checked_sub(1);
            if fewer.is_none() || Local::new(cx, board).reach(cx, fewer, SPARE_QUEEN).is_none() {
                return Ok(None);
            }
            search::count(cx, board, found)
        }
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
        &Tactic::Frames(board) => frames::count(cx, board, found),
        Tactic::Sweep(masks) => sweep::count(cx, masks, found),
        Tactic::MeetInMiddle(layout) => meet_in_middle::count(cx, layout, found),
        Tactic::Search => search::count(cx, &model.essentials(cx.stop)?, found),
        &Tactic::SatUpToSymmetry { in_cubes } => symmetric::count(cx, model, in_cubes, found),
    };
    counting.map(Some)
}
