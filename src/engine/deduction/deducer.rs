//! Finds and makes the [steps of deduction](super), on the groups of any rule.
//!
//! The free squares, the queens and each group are bit sets, so a step is a few set operations. For
//! example, the squares that wipe a group that needs one queen are the intersection of the attacks
//! of its free squares.
//!
//! The steps are confluent. Each only removes squares or places queens, and a step that is possible
//! stays possible, or becomes needless, as others are made. So how far they get does not depend on
//! their order.

use std::iter::repeat_n;

use derive_more::Deref;
use itertools::Itertools;

use super::confinement::{self, Confinement, MAX_GROUPS};
use super::layout::{Layout, State};
use crate::model::Constraints;
use crate::result::Difficulty;
use crate::runtime::{Set, Stop, ones};

/// The reason for a step. Groups and squares have the numbers that [`Layout`] gives them.
#[derive(Clone, PartialEq)]
pub enum Cause {
    /// This group has no room for its queens without the step's squares.
    Room(usize),
    /// A queen on any of the step's squares would leave this group too little room.
    Wipe(usize),
    /// The free squares of `groups` fit in as many blocks as they need stars, so every block has
    /// one. `blocks` has their squares. The first is the step's only square, or a star on the step's
    /// squares would empty it.
    Blocks { groups: Vec<usize>, blocks: Vec<Vec<usize>> },
    /// The free squares of the first groups all lie within the second groups, which need equally
    /// many queens.
    Confined(Vec<usize>, Vec<usize>),
    /// A queen on the step's square would force the queens `forced` in turn, and then leave the
    /// group `emptied` with too little room. `has_wipes` says whether wipes were allowed along the
    /// way.
    Trial { forced: Vec<usize>, has_wipes: bool, emptied: usize },
}

/// A group has too little room for its queens, so there is no solution.
pub struct Overcrowded;

/// One step: its reason, and the squares that it decides.
#[derive(Clone)]
pub struct Deduction<const WORDS: usize> {
    pub cause: Cause,
    /// Whether `squares` get queens. Otherwise they are dead.
    pub places: bool,
    pub squares: Set<WORDS>,
}

impl<const WORDS: usize> Deduction<WORDS> {
    /// The step that rules out `squares`, if there are any.
    pub(super) fn crossing(cause: Cause, squares: Set<WORDS>) -> Option<Self> {
        (!squares.is_empty()).then_some(Self { cause, places: false, squares })
    }

    /// The step that puts queens on `squares`, if there are any.
    fn placing(cause: Cause, squares: Set<WORDS>) -> Option<Self> {
        Self::crossing(cause, squares).map(|step| Self { places: true, ..step })
    }
}

#[derive(Deref)]
pub struct Deducer<const WORDS: usize> {
    #[deref]
    pub layout: Layout<WORDS>,
    /// The queens of some solution, or empty if none is known. Trials skip these squares, as they
    /// cannot fail.
    pub solution: Set<WORDS>,
}

impl<const WORDS: usize> Deducer<WORDS> {
    /// `solution` may be empty, if none is known.
    pub fn new(board: &Constraints, solution: &[usize]) -> Self {
        Self { layout: Layout::new(board), solution: solution.iter().copied().collect() }
    }

    #[inline]
    pub fn apply(&self, state: &mut State<WORDS>, step: &Deduction<WORDS>) {
        match step.places {
            true => step.squares.iter().for_each(|square| self.place(state, square)),
            false => state.free = state.free - step.squares,
        }
    }

    /// The groups that still need a queen. Regions come first, as people look at them first.
    pub fn open(&self, state: State<WORDS>) -> impl Iterator<Item = usize> + Clone {
        let groups = self.required.iter().rev().flat_map(|(_, family)| family.clone());
        groups.filter(move |&group| self.need(&state, group) > 0)
    }

    /// The step that places the queens that are in every way to fill the open `group`, if there are
    /// any. It fails if there is no way.
    #[inline(always)]
    pub fn room(
        &self,
        state: &State<WORDS>,
        group: usize,
    ) -> Result<Option<Deduction<WORDS>>, Overcrowded> {
        let own = self.members[group] & state.free;
        if self.need(state, group) == 1 {
            let is_last = own.iter().nth(1).is_none();
            let squares = if is_last { own } else { Set::EMPTY };
            return own
                .first()
                .map(|_| Deduction::placing(Cause::Room(group), squares))
                .ok_or(Overcrowded);
        }
        let mut doubtful = self.filled(*state, group).ok_or(Overcrowded)?.queens & own;
        let mut forced = Set::EMPTY;
        while let Some(square) = doubtful.first() {
            let mut without = *state;
            without.free.toggle(square);
            doubtful.toggle(square);
            match self.filled(without, group) {
                Some(way) => doubtful = doubtful & way.queens,
                None => forced.toggle(square),
            }
        }
        Ok(Deduction::placing(Cause::Room(group), forced))
    }

    /// The step that removes the squares on which a queen would leave the open `group` too little
    /// room, if there are any.
    #[inline]
    pub fn wipe(&self, state: &State<WORDS>, group: usize) -> Option<Deduction<WORDS>> {
        if self.need(state, group) == 1 {
            return Deduction::crossing(
                Cause::Wipe(group),
                self.rivals(state, self.members[group]),
            );
        }
        // A square that goes with any one way to fill the group is safe, so each way saves many
        // questions.
        let unsafe_for = |way: State<WORDS>| state.free - way.free - way.queens;
        let mut doubtful = unsafe_for(self.filled(*state, group)?);
        let mut dead = Set::EMPTY;
        while let Some(square) = doubtful.first() {
            let mut with = *state;
            self.place(&mut with, square);
            doubtful.toggle(square);
            match self.filled(with, group) {
                Some(way) => doubtful = doubtful & unsafe_for(way),
                None => dead.toggle(square),
            }
        }
        Deduction::crossing(Cause::Wipe(group), dead)
    }

    /// The other squares that a queen would take away, on whichever free one of `squares` it stood.
    #[inline]
    fn rivals(&self, state: &State<WORDS>, squares: Set<WORDS>) -> Set<WORDS> {
        let narrowed = |rivals: Set<WORDS>, square: usize| {
            Some(rivals & self.taken_by(state, square)).filter(|rivals| !rivals.is_empty())
        };
        (squares & state.free).iter().try_fold(state.free - squares, narrowed).unwrap_or(Set::EMPTY)
    }

    /// A step from the blocks of `groups`, if they need several stars and their free squares fit in
    /// just as many blocks. Each block is then like a group that needs one. `order` has their
    /// squares, for [`Layout::cover`].
    pub fn blocks(
        &self,
        state: &State<WORDS>,
        groups: &[usize],
        order: impl Iterator<Item = usize>,
    ) -> Option<Deduction<WORDS>> {
        let need = Some(self.total_need(state, groups)).filter(|&need| need > 1)?;
        let blocks =
            self.cover(self.union(groups) & state.free, order).take(need + 1).collect_vec();
        blocks.iter().filter(|_| blocks.len() == need).find_map(|&block| {
            let places = block.len() == 1;
            let squares = if places { block } else { self.rivals(state, block) };
            let cause = || {
                let all = blocks.iter().sorted_by_key(|&&other| other != block);
                let blocks = all.map(|block| block.iter().collect()).collect();
                Cause::Blocks { groups: groups.to_vec(), blocks }
            };
            (!squares.is_empty()).then(|| Deduction { cause: cause(), places, squares })
        })
    }

    /// How many more queens `groups` take between them.
    pub fn total_need(&self, state: &State<WORDS>, groups: &[usize]) -> usize {
        groups.iter().map(|&group| self.need(state, group)).sum()
    }

    pub fn union(&self, groups: &[usize]) -> Set<WORDS> {
        groups.iter().fold(Set::EMPTY, |all, &group| all | self.members[group])
    }

    /// A step that takes several groups together: the blocks of a band, or else a confinement. The
    /// error is a confinement to groups that need too few queens.
    pub fn across_groups(&self, state: &State<WORDS>) -> Result<Option<Deduction<WORDS>>, Cause> {
        let of_band = |(lines, order): &([usize; 2], Vec<usize>)| {
            self.blocks(state, lines, order.iter().copied())
        };
        self.bands
            .iter()
            .find_map(of_band)
            .map_or_else(|| self.confined(state), |step| Ok(Some(step)))
    }

    /// The confinement step that has the fewest groups, over every ordered pair of families that
    /// need their queens. It finds none while more than 64 queens are missing.
    pub(super) fn confined(&self, state: &State<WORDS>) -> Result<Option<Deduction<WORDS>>, Cause> {
        // A group counts once for each queen that it needs, so each family has a place for each
        // missing queen.
        let open = self
            .open(*state)
            .flat_map(|group| repeat_n(group, self.need(state, group)))
            .collect_vec();
        let missing = open.len() / self.required.len().max(1);
        if !(1..=MAX_GROUPS).contains(&missing) {
            return Ok(None);
        }
        let mut places = vec![0_u64; self.members.len()];
        open.iter()
            .zip((0..missing).cycle())
            .for_each(|(&group, place)| places[group] |= 1 << place);
        let families =
            self.required.iter().rev().map(|&(family, _)| family).zip(open.chunks(missing));
        let groups = |places: u64, family: &[usize]| {
            ones(places).map(|place| family[place]).dedup().collect_vec()
        };
        let mut best: Option<(Confinement, &[usize], &[usize])> = None;
        let mut overfull = None;
        for ((inner, inner_groups), (outer, outer_groups)) in
            families.clone().cartesian_product(families).filter(|(inner, outer)| inner.0 != outer.0)
        {
            let mut of_groups = vec![0_u64; self.members.len()];
            for homes in state.free.iter().map(|square| &self.homes[square]) {
                of_groups[homes[inner]] |= places[homes[outer]];
            }
            let meets = inner_groups.iter().map(|&group| of_groups[group]).collect_vec();
            let (smallest, found) = match confinement::smallest(&meets) {
                Ok(found) => (&mut best, found),
                Err(found) => (&mut overfull, Some(found)),
            };
            let found = found.map(|found| (found, inner_groups, outer_groups));
            let both = smallest.take().into_iter().chain(found);
            *smallest = both.min_by_key(|(found, ..)| found.outer.count_ones());
        }
        if let Some((found, inner, outer)) = overfull {
            return Err(Cause::Confined(groups(found.inner, inner), groups(found.outer, outer)));
        }
        Ok(best.and_then(|(found, inner, outer)| {
            let [inner, outer] = [groups(found.inner, inner), groups(found.outer, outer)];
            let dead = (self.union(&outer) - self.union(&inner)) & state.free;
            Deduction::crossing(Cause::Confined(inner, outer), dead)
        }))
    }

    /// Makes room steps, and wipes too if `has_wipes`, until none is left. At a contradiction it
    /// stops, and returns the group that has too little room.
    fn propagate(
        &self,
        state: &mut State<WORDS>,
        has_wipes: bool,
        mut on_queen: impl FnMut(usize),
    ) -> Option<usize> {
        loop {
            let before = state.free;
            for group in self.open(*state) {
                if self.need(state, group) == 0 {
                    continue;
                }
                let Ok(step) = self.room(state, group) else { return Some(group) };
                if let Some(step) = step {
                    self.apply(state, &step);
                    step.squares.iter().for_each(&mut on_queen);
                } else if has_wipes && let Some(step) = self.wipe(state, group) {
                    self.apply(state, &step);
                }
            }
            if state.free == before {
                return None;
            }
        }
    }

    /// Tries a queen on each free square in turn. There is a step if that leads to a contradiction,
    /// by room steps and, if `has_wipes`, by wipes.
    pub fn trials(
        &self,
        state: State<WORDS>,
        has_wipes: bool,
    ) -> impl Iterator<Item = Option<Deduction<WORDS>>> {
        (state.free - self.solution).iter().map(move |square| {
            let mut after = state;
            self.place(&mut after, square);
            Deduction::crossing(
                self.contradiction(after, has_wipes)?,
                [square].into_iter().collect(),
            )
        })
    }

    /// The trial by which `state` comes to a group with too little room, if it does.
    pub fn contradiction(&self, mut state: State<WORDS>, has_wipes: bool) -> Option<Cause> {
        let mut forced = Vec::new();
        let emptied = self.propagate(&mut state, has_wipes, |queen| forced.push(queen))?;
        Some(Cause::Trial { forced, has_wipes, emptied })
    }

    /// An easiest step, and its grade. Easy steps are sought first in the groups with the fewest free
    /// squares. Among trials, one without wipes is preferred, and then the one that forces the fewest
    /// queens.
    pub fn easiest(
        &self,
        state: State<WORDS>,
        stop: &Stop,
    ) -> Option<(Deduction<WORDS>, Difficulty)> {
        let left = |&group: &usize| (self.members[group] & state.free).len();
        let length = |step: &Deduction<WORDS>| {
            if let Cause::Trial { forced, .. } = &step.cause { forced.len() } else { 0 }
        };
        let trial = |has_wipes| {
            self.trials(state, has_wipes)
                .take_while(|_| !stop.is_due())
                .flatten()
                .min_by_key(length)
        };
        let easy = self.open(state).sorted_by_cached_key(left).find_map(|group| {
            (self.room(&state, group).ok()?)
                .or_else(|| self.blocks(&state, &[group], self.members[group].iter()))
                .or_else(|| self.wipe(&state, group))
        });
        (easy.map(|step| (step, Difficulty::Easy)))
            .or_else(|| Some((self.across_groups(&state).ok()??, Difficulty::Medium)))
            .or_else(|| Some((trial(false).or_else(|| trial(true))?, Difficulty::Hard)))
    }

    /// Makes steps that are no harder than `limit` until none is left, always an easiest one.
    /// Returns the state that it reaches and the grade of the hardest step that it needed, or
    /// `None` at a contradiction. Its trials use no wipes.
    pub fn exhaust(
        &self,
        mut state: State<WORDS>,
        limit: Difficulty,
    ) -> Option<(State<WORDS>, Difficulty)> {
        let mut grade = Difficulty::Easy;
        while self.propagate(&mut state, true, drop).is_none() {
            if state.free.is_empty() || limit == Difficulty::Easy {
                return Some((state, grade));
            }
            let trial = || {
                self.trials(state, false)
                    .flatten()
                    .take(usize::from(limit == Difficulty::Hard))
                    .next()
            };
            let across = self.across_groups(&state).ok()?.map(|step| (step, Difficulty::Medium));
            let Some((step, needs)) = across.or_else(|| Some((trial()?, Difficulty::Hard))) else {
                return Some((state, grade));
            };
            self.apply(&mut state, &step);
            grade = grade.max(needs);
        }
        None
    }
}
