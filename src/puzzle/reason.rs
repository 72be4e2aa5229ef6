//! The reason for each step of a hint, in words, and the squares that it is about.

use itertools::Itertools;

use crate::board::{Board, Square};
use crate::engine::deduction::{Cause, Deducer, Deduction, State};
use crate::result::{Shown, Step};
use crate::runtime::Set;

/// What it takes to name the pieces, the squares and the groups of a puzzle.
#[derive(Clone, Copy)]
pub struct Wording<'a, const WORDS: usize> {
    rules: &'a Board,
    squares: &'a [Square],
    deducer: &'a Deducer<WORDS>,
    /// Whether to count from 1 as the page does, so that the square 0,2 is `R1C3`.
    is_from_one: bool,
}

impl<'a, const WORDS: usize> Wording<'a, WORDS> {
    pub fn new(rules: &'a Board, squares: &'a [Square], deducer: &'a Deducer<WORDS>) -> Self {
        Self { rules, squares, deducer, is_from_one: false }
    }

    pub fn deduction(&self, state: &State<WORDS>, step: &Deduction<WORDS>) -> Step {
        self.step(self.at(step.squares.iter()), step.places, Some(&step.cause), |words| {
            words.reason(state, step)
        })
    }

    pub fn long_search(&self, dead: Set<WORDS>) -> Step {
        self.step(self.at(dead.iter()), false, None, |words| {
            words.failure(words.piece_on(dead), None)
        })
    }

    pub fn no_choice(&self, queens: Set<WORDS>) -> Step {
        let reason =
            format!("no more squares are left than there are {}s to place", self.rules.piece());
        self.step(self.at(queens.iter()), true, None, |_| reason.clone())
    }

    /// Why a player's queen or cross on `square` is wrong.
    pub fn mistake(&self, square: Square, is_cross: bool, trial: Option<&Cause>) -> Step {
        let mark = if is_cross { "cross" } else { self.rules.piece() };
        self.step(vec![square], is_cross, trial, |words| {
            let subject = format!("a {mark} on {}", words.square(square));
            match trial {
                Some(_) => words.failure(subject, trial),
                None => format!(
                    "{subject} leads to no solution, though that takes several steps to see"
                ),
            }
        })
    }

    /// The step that `places` queens on `squares`, or else crosses them off.
    fn step(
        &self,
        squares: Vec<Square>,
        places: bool,
        cause: Option<&Cause>,
        reason: impl Fn(Self) -> String,
    ) -> Step {
        let (groups, chain) = match cause {
            None => (Vec::new(), &[][..]),
            Some(&Cause::Room(group) | &Cause::Wipe(group)) => (vec![group], &[][..]),
            Some(Cause::Blocks { groups, .. }) => (groups.clone(), &[][..]),
            Some(Cause::Confined(inner, outer)) => ([&inner[..], outer].concat(), &[][..]),
            Some(Cause::Trial { forced, emptied, .. }) => (vec![*emptied], &forced[..]),
        };
        let [reason, from_one] = [false, true]
            .map(|is_from_one| self.rules.legend.reword(reason(Self { is_from_one, ..*self })));
        let named = self.at(self.deducer.union(&groups).iter());
        let chain = self.at(chain.iter().copied());
        let (queens, dead) = if places { (squares, Vec::new()) } else { (Vec::new(), squares) };
        Step { queens, dead, reason, shown: Shown { reason: from_one, named, chain } }
    }

    /// Why `step` can be made in `state`.
    fn reason(&self, state: &State<WORDS>, step: &Deduction<WORDS>) -> String {
        let deducer = self.deducer;
        let piece = self.rules.piece();
        let subject = self.piece_on(step.squares);
        let names = |groups: &[usize]| listed(groups.iter().map(|&group| self.group(group)));
        let need = |groups: &[usize]| {
            groups.iter().map(|&group| deducer.need(state, group)).sum::<usize>()
        };
        let squares = |set: &[usize]| self.names(set.iter().copied());
        match &step.cause {
            &Cause::Room(group) => match (self.group(group), need(&[group])) {
                (name, 1) => format!("{name} has one square left"),
                (name, need) if need == step.squares.len() => {
                    format!("{name} needs {need} stars, and has room for them in just one way")
                }
                (name, need) => {
                    let forced = listed(self.names(step.squares.iter()));
                    format!("{name} needs {need} stars, and every way to fit them uses {forced}")
                }
            },
            &Cause::Wipe(group) => match (self.group(group), need(&[group])) {
                (name, 1) => format!("{subject} would leave {name} with no square"),
                (name, need) => format!(
                    "{subject} would leave {name} too little room for the {need} stars that it needs"
                ),
            },
            Cause::Blocks { groups, block } => {
                let need = need(groups);
                let verb = if groups.len() > 1 { "need" } else { "needs" };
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
            Cause::Trial { .. } => self.failure(subject, Some(&step.cause)),
        }
    }

    /// Why `subject` leads to no solution: by a `trial`, or else on the word of the search.
    fn failure(&self, subject: String, trial: Option<&Cause>) -> String {
        let Some(Cause::Trial { forced, has_wipes, emptied }) = trial else {
            return format!("{subject} leads to no solution, though only a long search shows it");
        };
        let forced = self.names(forced.iter().copied()).join(" then ");
        let chain = if forced.is_empty() { forced } else { format!("force {forced}, and so ") };
        let lack = if self.rules.has_stars() { "too little room" } else { "with no square" };
        let wipes = match (has_wipes, self.rules.has_stars()) {
            (false, _) => "",
            (true, false) => ", once each square that would wipe out a group is crossed off",
            (true, true) => {
                ", once each square that would leave a group too little room is crossed off"
            }
        };
        format!("{subject} would {chain}leave {} {lack}{wipes}", self.group(*emptied))
    }

    fn at(&self, numbers: impl Iterator<Item = usize>) -> Vec<Square> {
        numbers.map(|number| self.squares[number]).collect()
    }

    fn names(&self, numbers: impl Iterator<Item = usize>) -> Vec<String> {
        numbers.map(|number| self.square(self.squares[number])).collect()
    }

    fn square(&self, square @ Square { row, col }: Square) -> String {
        if self.is_from_one { format!("R{}C{}", row + 1, col + 1) } else { square.to_string() }
    }

    fn group(&self, group: usize) -> String {
        let label = self.deducer.labels[group];
        if self.is_from_one { label.for_players() } else { label.to_string() }
    }

    /// For example, `a queen on 0,1 or 0,2`.
    fn piece_on(&self, squares: Set<WORDS>) -> String {
        let place = match squares.len() {
            ..=2 => self.names(squares.iter()).join(" or "),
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
