//! Cliques that lie on no line.
//!
//! Between walls the lines are short, and the linear program can satisfy them all with fractions of
//! queens. Take the squares 0,0, 0,1 and 1,0: half a queen on each fills no line past 1, and makes
//! one and a half. But all three attack each other, so they hold just one queen. Such a redundant
//! constraint is a *cut*. With cuts, the bound on a crowded board is seldom more than a queen too
//! high.

use itertools::Itertools;

use super::families::Cuts;
use super::groups::Groups;
use crate::board::{Clique, Square};

/// The furthest that two squares of a cut lie apart, in rows or in columns. Wider cliques seldom
/// tighten the bound.
const REACH: usize = 4;
/// Each family slows every step of the linear program, so there are no more than this.
const MAX_FAMILIES: usize = 8;

/// The cliques of a board, shared out among families. The tightest come first, and each goes to the
/// first family in which none of its squares is taken.
pub(super) fn families(board: &Groups) -> Vec<Cuts> {
    let mut families = vec![Cuts::default(); MAX_FAMILIES];
    let found = board.all().iter().flat_map(|&first| cliques_from(board, first)).unique();
    for squares in found.sorted_by_key(|squares| distance(squares[0], squares[squares.len() - 1])) {
        let has_room =
            |family: &&mut Cuts| squares.iter().all(|square| !family.contains_key(square));
        if let Some(family) = families.iter_mut().find(has_room) {
            family.extend(squares.iter().map(|&square| (square, Clique::new(&squares))));
        }
    }
    families.retain(|family| !family.is_empty());
    families
}

/// Each *triangle* that has `first` as its first square, grown until no other square attacks all of
/// it. A triangle is three squares that attack each other, and share no group.
fn cliques_from(board: &Groups, first: u32) -> Vec<Vec<Square>> {
    let at = |number: u32| board.squares()[number as usize];
    let shared = |a: u32, b: u32| board.of(a).iter().find(move |group| board.of(b).contains(group));
    let rivals = board.of(first).iter().flat_map(|&group| board.members(group as usize)).copied();
    let near =
        rivals.filter(|&other| (1..=REACH).contains(&distance(at(first), at(other)))).collect_vec();
    let is_triangle = |&[&second, &third]: &[&u32; 2]| {
        shared(second, third).is_some_and(|group| !board.of(first).contains(group))
    };
    let grown = |[&second, &third]: [&u32; 2]| {
        let mut clique = vec![first, second, third];
        for &other in &near {
            if clique.len() < Clique::MAX_SQUARES
                && clique.iter().all(|&own| own != other && shared(own, other).is_some())
            {
                clique.push(other);
            }
        }
        clique.into_iter().sorted_unstable().map(at).collect()
    };
    near.iter()
        .filter(|&&other| other > first)
        .array_combinations()
        .filter(is_triangle)
        .map(grown)
        .collect()
}

fn distance(a: Square, b: Square) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}
