//! A position for any constraints and any size of board: a bit for each square, a count for each
//! group, and a trail to undo by.

use std::ops::Range;

use super::failures::FailureCounts;
use super::position::{Move, OnStep, Position, Step};
use super::tally;
use crate::context::Flow;
use crate::model::{Constraint, Constraints, Free, Standing};

/// Which line a node branches on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// The one with the fewest choices, which makes the smallest tree.
    Tightest,
    /// The first row that has a free square, so that solutions come in lexicographic order. A
    /// forced queen is in every solution below its node, so placing it out of turn does not change
    /// their order.
    FirstRow,
}

/// Its moves are numbered in three runs: a queen on each square, then each group left empty, and
/// then each square left empty.
#[derive(Clone)]
pub struct Wide<'a> {
    constraints: &'a Constraints,
    branching: Branching,
    free: Free<'a>,
    /// The number of spanning families.
    spanning: usize,
    queens: Vec<u32>,
    nodes: u64,
    /// How many queens and removed squares there were before each move.
    marks: Vec<(usize, usize)>,
    failures: FailureCounts,
    prices: Vec<u16>,
    pace: u64,
}

pub struct Choices {
    group: usize,
    /// The positions in the group that are still to try. Past its end, they go round to its start.
    untried: Range<usize>,
    /// The move that leaves those squares empty, if that may lead to a solution.
    last: Option<Move>,
}

impl<'a> Wide<'a> {
    /// `None` if the forced moves alone lead to a dead end. A search that `only_counts` may use the
    /// shortcut.
    pub fn new(
        constraints: &'a Constraints,
        branching: Branching,
        only_counts: bool,
    ) -> Option<Self> {
        let board = constraints.groups();
        let spanning = board.spanning().count();
        // The shortcut needs the sizes of all the groups, and pays for them only on a board with
        // room to spare.
        let has_shortcut = only_counts
            && constraints.add() < board.capacity()
            && constraints.as_packing().is_some_and(|packing| packing.as_lines().is_some());
        let groups = board.family(spanning - 1).end;
        // A branch costs more with more groups, and goes through the squares of all the side
        // constraints.
        let of_sides: usize = constraints.counted().map(|side| side.squares.len()).sum();
        let pace = (16 + (1 << 15) / (groups + 1)).min(1 + (1 << 14) / (of_sides + 1)) as u64;
        let mut wide = Self {
            pace,
            constraints,
            branching,
            free: Free::new(board, if has_shortcut { board.families().len() } else { spanning }),
            spanning,
            queens: Vec::new(),
            nodes: 0,
            marks: Vec::new(),
            failures: FailureCounts::new(groups),
            prices: vec![FailureCounts::USUAL_PRICE; groups],
        };
        wide.settle().then_some(wide)
    }

    /// Places a queen. If that leads to a dead end, a line that it has emptied is charged with the
    /// failure.
    fn place(&mut self, square: u32) {
        self.queens.push(square);
        self.nodes += 1;
        let board = self.free.groups;
        let before = self.free.removed().len();
        self.free.place(square);
        if self.branching == Branching::Tightest && !self.free.has_room(self.missing()) {
            let removed = self.free.removed()[before..].iter();
            let mut touched = removed.flat_map(|&other| &board.of(other)[..self.spanning]);
            let is_emptied = |group: &&u32| {
                self.free.sizes()[**group as usize] == 0 && !board.of(square).contains(group)
            };
            if let Some(&group) = touched.find(is_emptied) {
                self.failures.charge(group as usize);
            }
        }
    }

    /// Makes the forced moves until there are none, and says whether a solution may be left.
    fn settle(&mut self) -> bool {
        while self.free.has_room(self.missing()) {
            let constraints = self.constraints;
            let before = self.free.len();
            if self.missing() > 0
                && let Some(square) = self.free.forced(self.missing())
            {
                self.place(square);
            } else if !constraints.counted().all(|side| self.enforce(side)) {
                break;
            } else if self.free.len() == before {
                return true;
            }
        }
        false
    }

    /// Makes a move that a side constraint forces, if there is one, and says whether it can still
    /// be met.
    fn enforce(&mut self, side: Constraint<'_>) -> bool {
        let Standing { needed, room, free, first } = self.free.standing(side);
        let missing = self.missing() as i64;
        if room < 0 || needed > free.min(missing) {
            return false;
        }
        if room == 0 {
            side.squares.iter().for_each(|&square| self.free.remove(square));
        } else if needed > 0 && needed == free {
            self.place(first);
        } else if needed > 0 && needed == missing {
            // Every queen that is left must go on its squares.
            let others =
                self.free.iter().filter(|square| side.squares.binary_search(square).is_err());
            others.collect::<Vec<u32>>().into_iter().for_each(|square| self.free.remove(square));
        }
        true
    }
}

impl Position for Wide<'_> {
    type Choices = Choices;

    fn play(&mut self, Move(step): Move) -> bool {
        self.marks.push((self.queens.len(), self.free.removed().len()));
        let squares = self.constraints.squares().len();
        let groups = self.free.groups.count();
        match (step as usize).checked_sub(squares) {
            None => self.place(step),
            Some(group) if group < groups => self.free.clear(group),
            Some(beyond) => self.free.remove((beyond - groups) as u32),
        }
        let alive = self.settle();
        if !alive {
            self.undo();
        }
        alive
    }

    fn undo(&mut self) {
        if let Some((queens, removed)) = self.marks.pop() {
            self.queens.truncate(queens);
            self.free.restore(removed);
        }
    }

    fn nodes(&mut self) -> &mut u64 {
        &mut self.nodes
    }

    fn missing(&self) -> usize {
        self.constraints.add() - self.queens.len()
    }

    fn choices(&mut self, salt: u32) -> Choices {
        let board = self.free.groups;
        let sizes = self.free.sizes();
        let whole = |group: usize, may_stay_empty: bool| {
            let length = board.members(group).len();
            let first = ((u64::from(salt) * length as u64) >> 32) as usize;
            let last = may_stay_empty.then_some(Move((board.squares().len() + group) as u32));
            Choices { group, untried: first..first + length, last }
        };
        let is_live = |&group: &usize| sizes[group] > 0;
        if self.branching == Branching::FirstRow {
            let may_stay_empty = self.free.live()[0] > self.missing();
            return whole(board.family(0).find(is_live).unwrap_or(0), may_stay_empty);
        }
        let cost = |&group: &usize| u64::from(sizes[group] - 1) * u64::from(self.prices[group]);
        let required =
            self.free.required(self.missing()).flatten().filter(is_live).min_by_key(cost);

        // A side constraint that still needs a queen competes with the lines that do. It may get
        // several queens, so the branch is on one of its squares: a queen there, or none.
        let side_cost = |side: &Standing| {
            (side.free - side.needed) as u64 * u64::from(FailureCounts::USUAL_PRICE)
        };
        let unmet = self
            .constraints
            .counted()
            .map(|side| self.free.standing(side))
            .filter(|side| side.needed > 0);
        if let Some(side) = unmet.min_by_key(side_cost)
            && required.is_none_or(|group| side_cost(&side) <= cost(&group))
        {
            let row = board.of(side.first)[0] as usize;
            let at = board.members(row).partition_point(|&square| square < side.first);
            let last = Move((board.squares().len() + board.count()) as u32 + side.first);
            return Choices { group: row, untried: at..at + 1, last: Some(last) };
        }
        let any = || (0..self.prices.len()).filter(is_live).min_by_key(cost);
        whole(required.or_else(any).unwrap_or(0), required.is_none())
    }

    fn next(&self, choices: &mut Choices) -> Option<Move> {
        let members = self.free.groups.members(choices.group);
        let mut squares =
            choices.untried.by_ref().map(|at| members[at.checked_sub(members.len()).unwrap_or(at)]);
        squares.find(|&square| self.free.contains(square)).map(Move).or_else(|| choices.last.take())
    }

    fn free_squares(&self) -> u64 {
        self.free.len() as u64
    }

    fn is_free(&self, square: u32) -> bool {
        self.free.contains(square)
    }

    /// A small subtree with quotas or side constraints goes to the [`tally`].
    ///
    /// On a plain board, the last two queens take any two free squares that share no line. Two
    /// squares share one line at most, so the pairs on each line can simply be subtracted.
    fn shortcut(&mut self, report: OnStep<'_>) -> Option<Flow> {
        if self.missing() >= 2 && self.constraints.as_packing().is_none() {
            return tally::count(self.constraints, &self.free, self.missing(), report);
        }
        (self.missing() == 2 && self.free.live().len() > self.spanning).then(|| {
            let pairs = |squares: u64| squares * squares.saturating_sub(1) / 2;
            let clashes: u64 = self.free.sizes().iter().map(|&size| pairs(size.into())).sum();
            report(Step { nodes: 0, solutions: pairs(self.free_squares()) - clashes })
        })
    }

    fn queens(&self, squares: &mut Vec<u32>) {
        squares.extend(&self.queens);
    }

    fn learn(&mut self) {
        self.failures.update(&mut self.prices);
    }

    fn pace(&self) -> u64 {
        self.pace
    }

    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        work(self)
    }
}
