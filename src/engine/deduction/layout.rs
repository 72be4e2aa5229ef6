//! A board as bit sets, and what a queen does to it: which squares it takes away, and whether a
//! group still has room for the queens that it needs.

use std::iter;
use std::ops::Range;

use itertools::Itertools;

use crate::board::Label;
use crate::model::{Band, Constraints};
use crate::runtime::Set;

/// The most branches that go on one question about a group's room. Only groups that need many stars
/// come near it.
const MAX_BRANCHES: u32 = 1000;

/// A puzzle part-way through deduction. A square that is in neither set is dead.
#[derive(Clone, Copy)]
pub struct State<const WORDS: usize> {
    pub free: Set<WORDS>,
    pub queens: Set<WORDS>,
}

/// The groups are numbered from 0: the rows, then the columns, then any regions. The squares have
/// the numbers that [`Constraints`] gives them.
pub struct Layout<const WORDS: usize> {
    /// The squares of each group.
    pub members: Vec<Set<WORDS>>,
    pub labels: Vec<Label>,
    /// How many queens each group takes. It is empty if there are no stars, and each takes one.
    stars: Vec<usize>,
    /// For each square, its row, its column, and its region or else its column again.
    pub homes: Vec<[usize; 3]>,
    /// For each square, the squares that it attacks in any other way, such as along a diagonal.
    others: Vec<Set<WORDS>>,
    /// With stars, the four blocks of two by two that hold each square.
    blocks: Vec<[Set<WORDS>; 4]>,
    /// The families whose groups must all be filled, each as its index and the numbers of its
    /// groups.
    pub required: Vec<(usize, Range<usize>)>,
    /// The bands that must be filled: the two lines of each, and its squares from one end to the
    /// other.
    pub bands: Vec<([usize; 2], Vec<usize>)>,
}

impl<const WORDS: usize> Layout<WORDS> {
    pub fn new(board: &Constraints) -> Self {
        let groups = board.groups();
        let spanning = board.groups().spanning().count();
        let set = |number: usize| {
            board.get(number).squares.iter().map(|&square| square as usize).collect::<Set<WORDS>>()
        };
        // With stars the groups of deduction are the model's quotas, and otherwise its spanning
        // groups.
        let has_stars = board.quotas().next().is_some();
        let quotas = board.quotas().chunk_by(|(_, quota)| quota.family);
        let families: Vec<Vec<usize>> = match has_stars {
            true => {
                quotas.into_iter().map(|(_, all)| all.map(|(number, _)| number).collect()).collect()
            }
            false => groups.spanning().map(Vec::from_iter).collect(),
        };
        let numbers = families.concat();
        let limit = |&number: &usize| board.get(number).max as usize;
        let mut homes = vec![[0; 3]; board.squares().len()];
        let mut required = Vec::new();
        let mut first = 0;
        for (family, own) in families.iter().enumerate() {
            for (group, &number) in (first..).zip(own) {
                set(number).iter().for_each(|square| homes[square][family..].fill(group));
            }
            if own.iter().map(limit).sum::<usize>() == board.add() {
                required.push((family, first..first + own.len()));
            }
            first += own.len();
        }
        let cliques = &(0..groups.count()).map(set).collect_vec();
        let minor = || {
            let clique = |&group: &u32| cliques[group as usize];
            groups.memberships().map(move |own| own[spanning..].iter().map(clique))
        };
        let others = minor().map(|own| own.fold(Set::EMPTY, |all, set| all | set));
        let is_full =
            |band: &Band| band.lines.iter().all(|&line| board.get(line).min == board.get(line).max);
        let bands = board.bands().filter(is_full).map(|Band { lines, cells }| {
            let squares = cells.into_iter().flatten().map(|square| square as usize);
            (lines.map(|line| line - numbers[0]), squares.collect())
        });
        Self {
            members: numbers.iter().copied().map(set).collect(),
            labels: numbers.iter().map(|&number| board.label(number)).collect(),
            stars: numbers.iter().filter(|_| has_stars).map(limit).collect(),
            homes,
            others: others.collect(),
            blocks: minor().filter(|_| has_stars).filter_map(Itertools::collect_array).collect(),
            required,
            bands: bands.collect(),
        }
    }

    pub fn start(&self) -> State<WORDS> {
        State { free: (0..self.homes.len()).collect(), queens: Set::EMPTY }
    }

    /// How many more queens `group` takes.
    #[inline(always)]
    pub fn need(&self, state: &State<WORDS>, group: usize) -> usize {
        let placed = self.members[group] & state.queens;
        self.stars.get(group).map_or(usize::from(placed.is_empty()), |stars| stars - placed.len())
    }

    /// The squares that a queen on the free `square` takes away: itself, those that it attacks, and
    /// those of the groups that it fills.
    #[inline(always)]
    pub fn taken_by(&self, state: &State<WORDS>, square: usize) -> Set<WORDS> {
        let mut taken = self.others[square];
        for group in self.homes[square] {
            if self.stars.is_empty() || self.need(state, group) == 1 {
                taken = taken | self.members[group];
            }
        }
        taken
    }

    #[inline]
    pub fn place(&self, state: &mut State<WORDS>, square: usize) {
        state.free = state.free - self.taken_by(state, square);
        state.queens.toggle(square);
    }

    /// Covers `squares` with blocks of two by two, and gives the part of them in each. No more
    /// stars fit than there are blocks. Each square in turn of those in `order`, if it is not yet
    /// covered, gets its fullest block.
    pub fn cover(
        &self,
        mut squares: Set<WORDS>,
        mut order: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Set<WORDS>> {
        iter::from_fn(move || {
            let first = order.find(|&square| squares.contains(square))?;
            let part =
                self.blocks[first].iter().map(|&block| block & squares).max_by_key(Set::len)?;
            squares = squares - part;
            Some(part)
        })
    }

    /// One way to give `group` all the queens that it needs, or `None` if it has too little room.
    /// If that is too hard to tell, the result is a state with no free square, from which nothing
    /// follows.
    pub fn filled(&self, state: State<WORDS>, group: usize) -> Option<State<WORDS>> {
        self.fill(state, group, self.need(&state, group), &mut { MAX_BRANCHES })
    }

    fn fill(
        &self,
        mut state: State<WORDS>,
        group: usize,
        need: usize,
        branches: &mut u32,
    ) -> Option<State<WORDS>> {
        if need == 0 {
            return Some(state);
        }
        loop {
            let own = self.members[group] & state.free;
            let mut after = state;
            self.place(&mut after, own.first()?);
            if let Some(filled) = self.fill(after, group, need - 1, branches) {
                return Some(filled);
            }
            self.cover(own, own.iter()).nth(need - 1)?;
            *branches = branches.saturating_sub(1);
            state.free.toggle(own.first()?);
            if *branches == 0 {
                return Some(State { free: Set::EMPTY, ..state });
            }
        }
    }
}
