//! Finds and makes the [steps of deduction](super), on the groups of any rule.
//!
//! The free squares, the queens and each group are bit sets, so a step is a few set operations. For example,
//! the squares that wipe a group are the intersection of the attacks of its free squares.
//!
//! The steps are confluent. Each only removes squares or places queens, and a step that is possible stays
//! possible, or becomes needless, as others are made. So how far they get does not depend on their order.

use std::ops::Range;

use itertools::Itertools;

use super::confinement::{self, Confinement, MAX_GROUPS, Overcrowded};
use super::set::Set;
use crate::model::Groups;
use crate::result::Difficulty;
use crate::runtime::ones;

/// The reason for a step. Groups and squares have the numbers that [`Groups`] gives them.
#[derive(Clone)]
pub enum Cause {
    /// This group has one square left.
    Last(usize),
    /// A queen on any of the step's squares would attack every free square of this group.
    Wipe(usize),
    /// The free squares of the first groups all lie within the second groups, which are equally many.
    Confined(Vec<usize>, Vec<usize>),
    /// A queen on the step's square would force the queens `forced` in turn, and then leave the group
    /// `emptied` with no square. `has_wipes` says whether wipes were allowed along the way.
    Trial { forced: Vec<usize>, has_wipes: bool, emptied: usize },
}

/// One step: its reason, and the squares that it decides.
#[derive(Clone)]
pub struct Deduction<const WORDS: usize> {
    pub cause: Cause,
    /// The queen for [`Cause::Last`], and otherwise the dead squares.
    pub squares: Set<WORDS>,
}

/// A puzzle part-way through deduction. A square that is in neither set is dead.
#[derive(Clone, Copy)]
pub struct State<const WORDS: usize> {
    pub free: Set<WORDS>,
    pub queens: Set<WORDS>,
}

pub struct Deducer<const WORDS: usize> {
    /// The squares of each row, column and region. Those are the *spanning* families of [`Groups`].
    pub members: Vec<Set<WORDS>>,
    /// For each square, its row, its column, and its region or else its column again.
    pub homes: Vec<[usize; 3]>,
    /// For each square, the squares that share a group with it in the other families, such as the diagonals.
    others: Vec<Set<WORDS>>,
    /// The families that need a queen in every group, each as its index and the numbers of its groups.
    required: Vec<(usize, Range<usize>)>,
    /// The queens of some solution, or empty if none is known. Trials skip these squares, as they cannot
    /// fail.
    pub solution: Set<WORDS>,
}

impl<const WORDS: usize> Deducer<WORDS> {
    pub fn new(board: &Groups, add: usize) -> Self {
        let set = |group: usize| {
            board.members(group).iter().map(|&square| square as usize).collect::<Set<WORDS>>()
        };
        let (mut members, spanning) =
            ((0..board.count()).map(set).collect_vec(), board.spanning().count());
        let others = |groups: &[u32]| {
            groups[spanning..].iter().fold(Set::EMPTY, |all, &group| all | members[group as usize])
        };
        let others = board.memberships().map(others).collect();
        let homes = |groups: &[u32]| [0, 1, spanning - 1].map(|family| groups[family] as usize);
        let required = board.spanning().enumerate().filter(|(_, family)| family.len() == add);
        members.truncate(board.family(spanning - 1).end);
        Self {
            members,
            homes: board.memberships().map(homes).collect(),
            others,
            required: required.collect(),
            solution: Set::EMPTY,
        }
    }

    /// A deducer for a board that is known to have `solution`.
    pub fn knowing(board: &Groups, solution: &[usize]) -> Self {
        Self { solution: solution.iter().copied().collect(), ..Self::new(board, solution.len()) }
    }

    pub fn start(&self) -> State<WORDS> {
        State { free: (0..self.homes.len()).collect(), queens: Set::EMPTY }
    }

    /// The squares that a queen on `square` attacks, and `square` itself.
    #[inline]
    fn attacks(&self, square: usize) -> Set<WORDS> {
        self.homes[square].iter().fold(self.others[square], |all, &group| all | self.members[group])
    }

    pub fn place(&self, state: &mut State<WORDS>, square: usize) {
        state.queens.toggle(square);
        state.free = state.free - self.attacks(square);
    }

    pub fn apply(&self, state: &mut State<WORDS>, step: &Deduction<WORDS>) {
        match step.cause {
            Cause::Last(_) => step.squares.iter().for_each(|square| self.place(state, square)),
            _ => state.free = state.free - step.squares,
        }
    }

    /// The groups that still need a queen. Regions come first, as people look at them first.
    pub fn open(&self, state: State<WORDS>) -> impl Iterator<Item = usize> + Clone {
        let groups = self.required.iter().rev().flat_map(|(_, family)| family.clone());
        groups.filter(move |&group| (self.members[group] & state.queens).is_empty())
    }

    /// The step that places a queen in `group`, if it has exactly one free square.
    pub fn last(&self, state: &State<WORDS>, group: usize) -> Option<Deduction<WORDS>> {
        let squares = self.members[group] & state.free;
        squares.iter().exactly_one().ok().map(|_| Deduction { cause: Cause::Last(group), squares })
    }

    /// The step that removes the squares outside `group` that attack all its free squares, if there are any.
    /// `group` must still need a queen.
    pub fn wipe(&self, state: &State<WORDS>, group: usize) -> Option<Deduction<WORDS>> {
        let mut own = (self.members[group] & state.free).iter();
        let narrowed = |rivals: Set<WORDS>, square| {
            Some(rivals & self.attacks(square)).filter(|rivals| !rivals.is_empty())
        };
        own.try_fold(state.free - self.members[group], narrowed)
            .map(|squares| Deduction { cause: Cause::Wipe(group), squares })
    }

    /// The confinement step that has the fewest groups, over every ordered pair of families that need their
    /// queens. It finds none while more than 64 queens are missing.
    pub fn confined(&self, state: &State<WORDS>) -> Result<Option<Deduction<WORDS>>, Overcrowded> {
        let open = self.open(*state).collect_vec();
        let missing = open.len() / self.required.len().max(1);
        if !(1..=MAX_GROUPS).contains(&missing) {
            return Ok(None);
        }
        // Each family has one open group for each missing queen. `places` numbers them from 0 in each family.
        let mut places = vec![0; self.members.len()];
        open.iter().zip((0..missing).cycle()).for_each(|(&group, place)| places[group] = place);
        let families =
            self.required.iter().rev().map(|&(family, _)| family).zip(open.chunks(missing));
        let mut best: Option<(Confinement, &[usize], &[usize])> = None;
        for ((inner, inner_groups), (outer, outer_groups)) in
            families.clone().cartesian_product(families).filter(|(inner, outer)| inner.0 != outer.0)
        {
            let mut meets = [0_u64; MAX_GROUPS];
            for homes in state.free.iter().map(|square| &self.homes[square]) {
                meets[places[homes[inner]]] |= 1 << places[homes[outer]];
            }
            let found = confinement::smallest(&meets[..missing])?
                .map(|found| (found, inner_groups, outer_groups));
            best = best.into_iter().chain(found).min_by_key(|(found, ..)| found.outer.count_ones());
        }
        Ok(best.map(|(found, inner, outer)| {
            let [inner, outer] = [(found.inner, inner), (found.outer, outer)]
                .map(|(places, groups)| ones(places).map(|place| groups[place]).collect_vec());
            let union = |groups: &[usize]| {
                groups.iter().fold(Set::EMPTY, |all, &group| all | self.members[group])
            };
            Deduction {
                squares: (union(&outer) - union(&inner)) & state.free,
                cause: Cause::Confined(inner, outer),
            }
        }))
    }

    /// Makes last-square steps, and wipes too if `has_wipes`, until none is left. At a contradiction it
    /// stops, and returns the group that needs a queen and has no square.
    fn propagate(
        &self,
        state: &mut State<WORDS>,
        has_wipes: bool,
        mut on_queen: impl FnMut(usize),
    ) -> Option<usize> {
        loop {
            let before = state.free;
            for group in self.open(*state) {
                if (self.members[group] & (state.free | state.queens)).is_empty() {
                    return Some(group);
                } else if let Some(step) = self.last(state, group) {
                    self.apply(state, &step);
                    step.squares.iter().for_each(&mut on_queen);
                } else if has_wipes
                    && (self.members[group] & state.queens).is_empty()
                    && let Some(step) = self.wipe(state, group)
                {
                    self.apply(state, &step);
                }
            }
            if state.free == before {
                return None;
            }
        }
    }

    /// A step for each free square on which a queen leads to a contradiction, by last-square steps and, if
    /// `has_wipes`, by wipes.
    pub fn trials(
        &self,
        state: State<WORDS>,
        has_wipes: bool,
    ) -> impl Iterator<Item = Deduction<WORDS>> {
        (state.free - self.solution).iter().filter_map(move |square| {
            let (mut after, mut forced) = (state, Vec::new());
            self.place(&mut after, square);
            let emptied = self.propagate(&mut after, has_wipes, |queen| forced.push(queen))?;
            let cause = Cause::Trial { forced, has_wipes, emptied };
            Some(Deduction { cause, squares: [square].into_iter().collect() })
        })
    }

    /// Makes steps that are no harder than `limit` until none is left, always an easiest one. Returns the
    /// state that it reaches, and the grade of the hardest step that it needed. Its trials use no wipes.
    /// After a contradiction, the state has no free square and no queen.
    pub fn exhaust(&self, limit: Difficulty) -> (State<WORDS>, Difficulty) {
        let (mut state, mut grade) = (self.start(), Difficulty::Easy);
        while self.propagate(&mut state, true, drop).is_none() {
            if state.free.is_empty() || limit == Difficulty::Easy {
                return (state, grade);
            }
            let Ok(confined) = self.confined(&state) else { break };
            let trial =
                || self.trials(state, false).take(usize::from(limit == Difficulty::Hard)).next();
            let Some((step, needs)) = (confined.map(|step| (step, Difficulty::Medium)))
                .or_else(|| Some((trial()?, Difficulty::Hard)))
            else {
                return (state, grade);
            };
            self.apply(&mut state, &step);
            grade = grade.max(needs);
        }
        (State { free: Set::EMPTY, queens: Set::EMPTY }, grade)
    }
}
