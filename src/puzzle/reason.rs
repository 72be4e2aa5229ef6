//! The reason for each step of a hint, in words, and the squares that it is about.

use crate::board::{Board, Square};
use crate::engine::deduction::{Cause, Deducer, Deduction, Refutation, State};
use crate::result::{Named, Shown, Step};
use crate::runtime::Set;
use crate::text::{counted, listed};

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

    /// The step that takes back a player's queen or cross on `square`. Its reason is the end of the
    /// `refutation` of the whole position, or without one the word of the search.
    pub fn mistake(
        &self,
        square: Square,
        is_cross: bool,
        refutation: Option<&Refutation<WORDS>>,
    ) -> Step {
        let mark = if is_cross { "cross" } else { self.rules.piece() };
        let cause = refutation.map(|refutation| &refutation.cause);
        self.step(vec![square], is_cross, cause, |words| {
            let subject = format!("a {mark} on {}", words.square(square));
            match refutation {
                None => words.failure(subject, None),
                Some(Refutation { steps, end, cause }) if steps.is_empty() => {
                    words.dead_end(subject, end, cause)
                }
                Some(Refutation { end, cause, .. }) => {
                    format!("after those steps, {}", words.dead_end(subject, end, cause))
                }
            }
        })
    }

    /// Why `state`, which has the mark `subject`, has no solution.
    fn dead_end(&self, subject: String, state: &State<WORDS>, cause: &Cause) -> String {
        let piece = self.rules.piece();
        let needs = |groups: &[usize]| {
            let verb = if groups.len() > 1 { "need" } else { "needs" };
            let need = counted(self.deducer.total_need(state, groups), piece);
            format!("with {subject}, {} {verb} {need}", self.groups(groups))
        };
        match cause {
            Cause::Blocks { groups, blocks } => {
                let blocks = counted(blocks.len(), "block");
                format!("{} in squares that fit in {blocks} of 2x2", needs(groups))
            }
            Cause::Confined(inner, outer) => format!(
                "{} in squares that all lie in {}, where there is room for only {}",
                needs(inner),
                self.groups(outer),
                self.deducer.total_need(state, outer)
            ),
            Cause::Trial { .. } | Cause::Room(_) | Cause::Wipe(_) => {
                self.failure(subject, Some(cause))
            }
        }
    }

    /// The step that `places` queens on `squares`, or else crosses them off.
    fn step(
        &self,
        squares: Vec<Square>,
        places: bool,
        cause: Option<&Cause>,
        reason: impl Fn(Self) -> String,
    ) -> Step {
        let named = |groups: &[usize]| {
            let named = |&group: &usize| Named {
                label: self.deducer.labels[group],
                squares: self.at(self.deducer.members[group].iter()),
            };
            groups.iter().map(named).collect()
        };
        let at = |numbers: &Vec<usize>| self.at(numbers.iter().copied());
        let mut shown = Shown::default();
        match cause {
            None => {}
            Some(&Cause::Room(group) | &Cause::Wipe(group)) => shown.groups = named(&[group]),
            Some(Cause::Blocks { groups, blocks }) => {
                shown.groups = named(groups);
                shown.blocks = blocks.iter().map(at).collect();
            }
            Some(Cause::Confined(inner, outer)) => {
                shown.groups = named(inner);
                shown.outer = named(outer);
            }
            Some(Cause::Trial { forced, emptied, .. }) => {
                shown.groups = named(&[*emptied]);
                shown.is_trial = true;
                shown.chain = at(forced);
            }
        }

        let [reason, from_one] = [false, true]
            .map(|is_from_one| self.rules.legend.reword(reason(Self { is_from_one, ..*self })));
        let (queens, dead) = if places { (squares, Vec::new()) } else { (Vec::new(), squares) };
        Step { queens, dead, reason, shown: Shown { reason: from_one, ..shown } }
    }

    /// Why `step` can be made in `state`.
    fn reason(&self, state: &State<WORDS>, step: &Deduction<WORDS>) -> String {
        let deducer = self.deducer;
        let piece = self.rules.piece();
        let subject = self.piece_on(step.squares);
        let names = |groups: &[usize]| self.groups(groups);
        let need = |groups: &[usize]| deducer.total_need(state, groups);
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
            Cause::Blocks { groups, blocks } => {
                let block = &blocks[0];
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

    fn groups(&self, groups: &[usize]) -> String {
        listed(groups.iter().map(|&group| self.group(group)))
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
