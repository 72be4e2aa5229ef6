//! The reason for each step of a hint, in words.

use itertools::Itertools;

use crate::board::{Board, Square};
use crate::engine::deduction::{Cause, Deducer, Deduction, Set, State};

/// What it takes to name the pieces, the squares and the groups of a puzzle.
pub struct Wording<'a, const WORDS: usize> {
    pub rules: &'a Board,
    pub squares: &'a [Square],
    pub deducer: &'a Deducer<WORDS>,
}

impl<const WORDS: usize> Wording<'_, WORDS> {
    /// Why `step` can be made in `state`.
    pub fn reason(&self, state: &State<WORDS>, step: &Deduction<WORDS>) -> String {
        let (deducer, piece, subject) =
            (self.deducer, self.rules.piece(), self.piece_on(step.squares));
        let names = |groups: &[usize]| listed(groups.iter().map(|&group| deducer.labels[group]));
        let need = |groups: &[usize]| {
            groups.iter().map(|&group| deducer.need(state, group)).sum::<usize>()
        };
        let squares = |set: &[usize]| set.iter().map(|&square| self.squares[square]).collect_vec();
        match &step.cause {
            &Cause::Room(group) => match (deducer.labels[group], need(&[group])) {
                (name, 1) => format!("{name} has one square left"),
                (name, need) if need == step.squares.len() => {
                    format!("{name} needs {need} stars, and has room for them in just one way")
                }
                (name, need) => {
                    let forced = listed(step.squares.iter().map(|square| self.squares[square]));
                    format!("{name} needs {need} stars, and every way to fit them uses {forced}")
                }
            },
            &Cause::Wipe(group) => match (deducer.labels[group], need(&[group])) {
                (name, 1) => format!("{subject} would leave {name} with no square"),
                (name, need) => format!(
                    "{subject} would leave {name} too little room for the {need} stars that it needs"
                ),
            },
            Cause::Blocks { groups, block } => {
                let (need, verb) = (need(groups), if groups.len() > 1 { "need" } else { "needs" });
                let upshot = match step.places {
                    true => format!("one of them has only {} left", listed(squares(block))),
                    false => format!(
                        "{subject} would empty the one that holds {}",
                        listed(squares(block))
                    ),
                };
                format!(
                    "{} {verb} {need} stars in squares that fit in {need} blocks of 2x2, so each block has a star, and {upshot}",
                    names(groups)
                )
            }
            Cause::Confined(inner, outer) => format!(
                "the squares left in {} all lie in {}, so those have no room for another {piece}",
                names(inner),
                names(outer)
            ),
            Cause::Trial { forced, has_wipes, emptied } => {
                let forced = squares(forced).iter().join(" then ");
                let chain =
                    if forced.is_empty() { forced } else { format!("force {forced}, and so ") };
                let lack =
                    if self.rules.has_stars() { "too little room" } else { "with no square" };
                let wipes = match (has_wipes, self.rules.has_stars()) {
                    (false, _) => "",
                    (true, false) => {
                        ", once each square that would wipe out a group is crossed off"
                    }
                    (true, true) => {
                        ", once each square that would leave a group too little room is crossed off"
                    }
                };
                format!("{subject} would {chain}leave {} {lack}{wipes}", deducer.labels[*emptied])
            }
        }
    }

    pub fn long_search(&self, dead: Set<WORDS>) -> String {
        format!("{} leads to no solution, though only a long search shows it", self.piece_on(dead))
    }

    pub fn no_choice(&self) -> String {
        format!("no more squares are left than there are {}s to place", self.rules.piece())
    }

    /// For example, `a queen on 0,1 or 0,2`.
    fn piece_on(&self, squares: Set<WORDS>) -> String {
        let place = match squares.len() {
            ..=2 => squares.iter().map(|square| self.squares[square]).join(" or "),
            many => format!("any of these {many} squares"),
        };
        format!("a {} on {place}", self.rules.piece())
    }
}

/// Joins the items as in `a, b and c`.
fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
