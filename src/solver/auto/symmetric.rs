//! SAT on one solution of each symmetry class, with the totalizer. That is how `auto` takes
//! queens that must dominate the board or may attack each other.

use itertools::Itertools;

use crate::board::{Shape, Square, Symmetry};
use crate::context::{Context, Counting, Listing, Solving, Visit};
use crate::error::Attempt;
use crate::model::{Model, symmetries};
use crate::runtime::Budget;
use crate::sat::{Counter, Sat};

/// The solver, and the symmetries of the problem.
fn sat(
    cx: &Context<'_>,
    model: &Model,
    budget: Budget,
    in_cubes: bool,
) -> Attempt<(Sat<'static>, Vec<Symmetry>)> {
    let group = symmetries(model.problem(), model.sides(), cx.stop)?;
    let mut sat = Sat { splits: in_cubes, ..Sat::limited(cx, budget) };
    sat.style.counter = Counter::Totalizer;
    sat.style.compares_lines = true;
    sat.style.symmetries = group[1..].to_vec();
    Ok((sat, group))
}

/// The solutions in the class of `queens`.
fn images(
    group: &[Symmetry],
    queens: &[Square],
    shape: Shape,
) -> impl Iterator<Item = Vec<Square>> {
    group.iter().map(move |symmetry| symmetry.squares(queens, shape)).unique()
}

pub fn solve(cx: &Context<'_>, model: &Model, budget: Budget, in_cubes: bool) -> Solving {
    sat(cx, model, budget, in_cubes)?.0.solve(cx, &model.essentials(cx.stop)?)
}

pub fn list(cx: &Context<'_>, model: &Model, in_cubes: bool, visit: Visit<'_>) -> Listing {
    let (sat, group) = sat(cx, model, Budget::UNLIMITED, in_cubes)?;
    sat.list(cx, &model.essentials(cx.stop)?, &mut |queens| {
        images(&group, queens, model.problem().shape()).try_for_each(|image| visit(&image))
    })
}

pub fn count(cx: &Context<'_>, model: &Model, in_cubes: bool, found: &mut u128) -> Counting {
    let (sat, group) = sat(cx, model, Budget::UNLIMITED, in_cubes)?;
    let shape = model.problem().shape();
    let class_size = |queens: &[Square]| images(&group, queens, shape).count() as u128;
    sat.count(cx, &model.essentials(cx.stop)?, &class_size, found)
}
