//! The kinds of step, on any groups. Each only removes squares or places queens, and stays possible
//! or becomes needless as others are made, so how far they get does not depend on their order.

use std::ops::Range;

use itertools::Itertools;

use super::confinement::{self, Confinement, MAX_GROUPS, Overcrowded};
use super::set::Set;
use crate::model::Groups;
use crate::result::Difficulty;
use crate::runtime::ones;

/// What a step goes by. Groups and squares have the numbers that [`Groups`] gives them.
#[derive(Clone)]
pub enum Cause {
    /// This group has one square left.
    Last(usize),
    /// The squares attack all that is left of this group.
    Wipe(usize),
    /// The first groups lie within the second, which are as many.
    Confined(Vec<usize>, Vec<usize>),
    /// A queen there forces these others, perhaps with wipes between, and then this group has no square.
    Trial { forced: Vec<usize>, has_wipes: bool, emptied: usize },
}

#[derive(Clone)]
pub struct Deduction<const WORDS: usize> {
    pub cause: Cause,
    /// The queen for [`Cause::Last`], and otherwise the dead squares.
    pub squares: Set<WORDS>,
}

/// What is known part-way.
#[derive(Clone, Copy)]
pub struct State<const WORDS: usize> {
    pub free: Set<WORDS>,
    pub queens: Set<WORDS>,
}

pub struct Deducer<const WORDS: usize> {
    /// The squares of each spanning group.
    pub members: Vec<Set<WORDS>>,
    /// For each square, its row, its column, and its region or else its column again.
    pub homes: Vec<[usize; 3]>,
    /// For each square, its rivals in the other families.
    others: Vec<Set<WORDS>>,
    /// The families that need a queen in every group, by their positions.
    required: Vec<(usize, Range<usize>)>,
    /// Some solution, if one is known. It only saves trying its own squares.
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
        members.truncate(board.family(spanning - 1).end);
        Self {
            members,
            homes: board
                .memberships()
                .map(|groups| [0, 1, spanning - 1].map(|family| groups[family] as usize))
                .collect(),
            others,
            required: board
                .spanning()
                .enumerate()
                .filter(|(_, family)| family.len() == add)
                .collect(),
            solution: Set::EMPTY,
        }
    }

    pub fn knowing(board: &Groups, solution: &[usize]) -> Self {
        Self { solution: solution.iter().copied().collect(), ..Self::new(board, solution.len()) }
    }

    pub fn start(&self) -> State<WORDS> {
        State { free: (0..self.homes.len()).collect(), queens: Set::EMPTY }
    }

    /// With `square` itself.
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

    pub fn last(&self, state: &State<WORDS>, group: usize) -> Option<Deduction<WORDS>> {
        let squares = self.members[group] & state.free;
        squares.iter().exactly_one().ok().map(|_| Deduction { cause: Cause::Last(group), squares })
    }

    pub fn wipe(&self, state: &State<WORDS>, group: usize) -> Option<Deduction<WORDS>> {
        let mut own = (self.members[group] & state.free).iter();
        let narrowed = |rivals: Set<WORDS>, square| {
            Some(rivals & self.attacks(square)).filter(|rivals| !rivals.is_empty())
        };
        own.try_fold(state.free - self.members[group], narrowed)
            .map(|squares| Deduction { cause: Cause::Wipe(group), squares })
    }

    /// The step of this kind that has the fewest groups, among at most 64 open ones in a family.
    pub fn confined(&self, state: &State<WORDS>) -> Result<Option<Deduction<WORDS>>, Overcrowded> {
        let open = self.open(*state).collect_vec();
        let missing = open.len() / self.required.len().max(1);
        if !(1..=MAX_GROUPS).contains(&missing) {
            return Ok(None);
        }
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

    /// Makes every last-square step, and every wipe if asked to. Ends early with a group that has no square.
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

    /// The squares on which a queen leads to a contradiction.
    pub fn trials(
        &self,
        state: State<WORDS>,
        has_wipes: bool,
    ) -> impl Iterator<Item = Deduction<WORDS>> {
        (state.free - self.solution).iter().filter_map(move |square| {
            let (mut after, mut forced) = (state, Vec::new());
            self.place(&mut after, square);
            let emptied = self.propagate(&mut after, has_wipes, |queen| forced.push(queen))?;
            Some(Deduction {
                cause: Cause::Trial { forced, has_wipes, emptied },
                squares: [square].into_iter().collect(),
            })
        })
    }

    /// Makes every step that is no harder than `limit`, and says which was the hardest. Trials are without
    /// wipes. At a contradiction, no square is left.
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
