//! A board of any size: a bit for each square, a count for each group, and a trail to undo by.

use std::ops::ControlFlow;

use super::batch::Step;
use super::failures::FailureCounts;
use super::position::{Move, OnStep, Position};
use crate::engine::Ending;
use crate::model::{Free, Groups};

#[derive(Clone)]
pub struct Wide<'a> {
    free: Free<'a>,
    add: usize,
    spanning: usize,
    queens: Vec<u32>,
    nodes: u64,
    /// The queens and the removed squares before each move.
    marks: Vec<(usize, usize)>,
    failures: FailureCounts,
    prices: Vec<u16>,
}

pub struct Choices {
    group: usize,
    /// The members of the group are tried from this one on, round to the one before it.
    first: usize,
    tried: usize,
    may_stay_empty: bool,
}

impl<'a> Wide<'a> {
    /// `None` if the forced moves alone end in a failure. Only a search that counts on a plain board with
    /// room to spare needs the sizes of all the groups.
    pub fn new(board: &'a Groups, add: usize, counts: bool) -> Option<Self> {
        let spanning = board.spanning().count();
        let tracks_all = counts && board.is_plain() && add < board.capacity();
        let groups = board.family(spanning - 1).end;
        let mut wide = Self {
            free: Free::new(board, if tracks_all { board.families().len() } else { spanning }),
            add,
            spanning,
            queens: Vec::new(),
            nodes: 0,
            marks: Vec::new(),
            failures: FailureCounts::new(groups),
            prices: vec![FailureCounts::USUAL_PRICE; groups],
        };
        wide.settle().then_some(wide)
    }

    fn place(&mut self, square: u32) {
        self.queens.push(square);
        self.nodes += 1;
        let (board, before) = (self.free.groups, self.free.removed().len());
        self.free.place(square);
        if self.is_dead() {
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

    fn is_dead(&self) -> bool {
        !self.free.has_room(self.missing())
    }

    /// Makes the forced moves, and says whether a solution may be left.
    fn settle(&mut self) -> bool {
        while self.missing() > 0
            && !self.is_dead()
            && let Some(square) = self.free.forced(self.missing())
        {
            self.place(square);
        }
        !self.is_dead()
    }
}

impl Position for Wide<'_> {
    type Choices = Choices;

    fn play(&mut self, Move(step): Move) -> bool {
        self.marks.push((self.queens.len(), self.free.removed().len()));
        match (step as usize).checked_sub(self.free.groups.squares().len()) {
            Some(group) => self.free.clear(group),
            None => self.place(step),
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
        self.add - self.queens.len()
    }

    fn choices(&mut self, salt: u32) -> Choices {
        let sizes = self.free.sizes();
        let is_live = |&group: &usize| sizes[group] > 0;
        let cost = |&group: &usize| u64::from(sizes[group] - 1) * u64::from(self.prices[group]);
        let required =
            self.free.required(self.missing()).flatten().filter(is_live).min_by_key(cost);
        let any = || (0..self.prices.len()).filter(is_live).min_by_key(cost);
        let group = required.or_else(any).unwrap_or(0);
        let first = (u64::from(salt) * self.free.groups.members(group).len() as u64) >> 32;
        Choices { group, first: first as usize, tried: 0, may_stay_empty: required.is_none() }
    }

    fn next(&self, choices: &mut Choices) -> Option<Move> {
        let board = self.free.groups;
        let members = board.members(choices.group);
        while choices.tried < members.len() {
            let at = choices.first + choices.tried;
            let square = members[at.checked_sub(members.len()).unwrap_or(at)];
            choices.tried += 1;
            if self.free.contains(square) {
                return Some(Move(square));
            }
        }
        std::mem::take(&mut choices.may_stay_empty)
            .then_some(Move((board.squares().len() + choices.group) as u32))
    }

    fn free_squares(&self) -> u64 {
        self.free.len() as u64
    }

    fn is_free(&self, square: u32) -> bool {
        self.free.contains(square)
    }

    /// The last two queens take any two free squares that share no line.
    fn shortcut(&mut self, report: OnStep<'_>) -> Option<ControlFlow<Ending>> {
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
        16 + (1 << 15) / (self.prices.len() as u64 + 1)
    }

    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        work(self)
    }
}
