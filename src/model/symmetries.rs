//! Which turns and reflections a problem has.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::families::Families;
use super::groups::Groups;
use super::open::Open;
use super::quota::Quota;
use super::side::Side;
use crate::board::{Line, Problem, Shape, Square, Symmetry};
use crate::runtime::{Stop, Stopped};

/// The symmetries that take fixed queens to fixed queens, free squares to free squares, attacks to
/// attacks, regions with stars to such regions, and `sides` to `sides`. They form a group, and the
/// identity comes first.
///
/// It does not matter why a square is not free. For example, a board whose left corner is blocked
/// and whose right corner is an excluded diagonal is still its own mirror image.
pub(crate) fn symmetries(
    problem: &Problem,
    sides: &[Side<Square>],
    stop: &Stop,
) -> Result<Vec<Symmetry>, Stopped> {
    let shape = problem.shape();
    let open = Open::new(problem);
    let keeps_closed_squares = |symmetry: &Symmetry| {
        let stays_closed = |square: Square| !open.is_free(symmetry.square(square, shape));
        let line_stays_closed = |&line: &Line| {
            problem.excluded().binary_search(&symmetry.diagonal(line, shape)).is_ok()
                || !stop.is_due() && line.squares(shape).all(stays_closed)
        };
        let is_fixed = |&queen: &Square| {
            problem.queens().binary_search(&symmetry.square(queen, shape)).is_ok()
        };
        problem.queens().iter().all(is_fixed)
            && problem.blocked().iter().copied().all(stays_closed)
            && problem.excluded().iter().all(line_stays_closed)
    };
    let unmoved = moved(sides, Symmetry::default(), shape);
    let mut group = Symmetry::of(shape)
        .filter(keeps_closed_squares)
        .filter(|&symmetry| moved(sides, symmetry, shape) == unmoved)
        .collect_vec();
    // Without walls or regions, the rules are the same however the board is turned.
    if group.len() > 1 && (problem.rule().has_walls() || !problem.board().regions.is_empty()) {
        let free = shape.squares().filter(|&square| open.is_free(square)).collect_vec();
        let quotas = binding_quotas(problem, &free);
        let unmoved = moved(&quotas, Symmetry::default(), shape);
        group.retain(|&symmetry| moved(&quotas, symmetry, shape) == unmoved);
        let groups = Groups::new(Families::of(problem), free, stop)?;
        group.retain(|&symmetry| !stop.is_due() && keeps_attacks(&groups, symmetry, shape));
    }
    stop.check().map(|()| group)
}

/// The quotas that have more `free` squares than they take queens, in the form of side constraints.
fn binding_quotas(problem: &Problem, free: &[Square]) -> Vec<Side<Square>> {
    let quotas = Quota::list(problem, free).into_iter();
    let side = |quota: Quota| {
        let squares = quota.squares.iter().map(|&square| free[square as usize]).collect();
        Side { label: quota.label, squares, min: 0, max: quota.max as i64 }
    };
    quotas.filter(|quota| quota.squares.len() > quota.max).map(side).collect()
}

/// The bounds on each set of squares, once `symmetry` has moved them. Two side constraints on the
/// same squares count as one.
fn moved(
    sides: &[Side<Square>],
    symmetry: Symmetry,
    shape: Shape,
) -> BTreeMap<Vec<Square>, (i64, i64)> {
    let mut bounds = BTreeMap::new();
    for side in sides {
        let (min, max) =
            bounds.entry(symmetry.squares(&side.squares, shape)).or_insert((0, i64::MAX));
        *min = side.min.max(*min);
        *max = side.max.min(*max);
    }
    bounds
}

/// Whether the images of each group's squares are free, and still all attack each other.
fn keeps_attacks(groups: &Groups, symmetry: Symmetry, shape: Shape) -> bool {
    let image = |&square| groups.squares().binary_search(&symmetry.square(square, shape));
    let Ok(images) = groups.squares().iter().map(image).collect::<Result<Vec<usize>, _>>() else {
        return false;
    };
    (0..groups.count()).all(|group| {
        let members = groups.members(group).iter();
        let homes = members.map(|&square| groups.of(images[square as usize] as u32)).collect_vec();
        // Mostly the images lie in one group too. Only those outside it need comparing with the
        // others.
        let outside = |family: usize| {
            homes.iter().filter(|home| home[family] != homes[0][family]).collect_vec()
        };
        let strays = (0..groups.families().len()).map(outside).min_by_key(Vec::len);
        let attack = |a: &[u32], b: &[u32]| a.iter().zip(b).any(|(a, b)| a == b);
        strays.into_iter().flatten().all(|stray| homes.iter().all(|home| attack(stray, home)))
    })
}
