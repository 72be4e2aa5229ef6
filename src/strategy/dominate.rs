//! How `auto` solves and lists where queens must dominate the board or may attack each other. That is all the work
//! of SAT: the policy only chooses the encoding, and when to split into cubes.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::board::{Square, Symmetry};
use crate::context::{Context, Counting, Listing, Solving, Visit};
use crate::error::{Attempt, finished};
use crate::model::{Model, symmetries};
use crate::runtime::Budget;
use crate::sat::{Counter, Sat};

/// Most formulas are decided by one thread in less time than it takes to load their cubes.
const FIRST_TRY: Budget = Budget::microseconds(150_000);
/// With fewer free squares than this, a list is not worth splitting.
const SMALL_BOARD: usize = 64;

/// varisat with the totalizer, on the first solution of each class. The second result is the problem's symmetries.
fn sat(cx: &Context<'_>, model: &Model, budget: Budget) -> Attempt<(Sat<'static>, Vec<Symmetry>)> {
    let (mut sat, group) =
        (Sat::limited(cx, budget), symmetries(model.problem(), model.sides(), cx.stop)?);
    (sat.style.counter, sat.style.symmetries) = (Counter::Totalizer, group[1..].to_vec());
    Ok((sat, group))
}

/// One formula on one thread, which ends as stopped once it has spent `budget`.
pub fn probe(cx: &Context<'_>, model: &Model, budget: Budget) -> Solving {
    sat(cx, model, budget)?.0.solve(cx, &model.essentials(cx.stop)?)
}

pub fn solve(cx: &Context<'_>, model: &Model) -> Solving {
    if !cx.is_shard
        && let Some(found) = finished(probe(cx, model, FIRST_TRY))?
    {
        return Ok(found);
    }
    let sat = Sat { splits: true, ..sat(cx, model, Budget::UNLIMITED)?.0 };
    sat.solve(cx, &model.essentials(cx.stop)?)
}

/// Finds one solution of each class, and gives all its images.
pub fn list(cx: &Context<'_>, model: &Model, visit: Visit<'_>) -> Listing {
    let ((sat, group), board) = (sat(cx, model, Budget::UNLIMITED)?, model.essentials(cx.stop)?);
    let (splits, shape) =
        (cx.is_shard || board.squares().len() >= SMALL_BOARD, model.problem().shape());
    Sat { splits, ..sat }.list(cx, &board, &mut |queens| {
        let mut images = group.iter().map(|symmetry| symmetry.squares(queens, shape)).unique();
        images.try_for_each(|image| -> ControlFlow<()> { visit(&image) })
    })
}

/// Counts cube by cube, so that a checkpoint can keep the progress.
pub fn count(cx: &Context<'_>, model: &Model, found: &mut u128) -> Counting {
    let (sat, group) = sat(cx, model, Budget::UNLIMITED)?;
    let shape = model.problem().shape();
    let class_size = |queens: &[Square]| {
        group.iter().map(|symmetry| symmetry.squares(queens, shape)).unique().count() as u128
    };
    sat.count(cx, &model.essentials(cx.stop)?, &class_size, found)
}
