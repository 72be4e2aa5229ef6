//! Branch and bound, for a number of queens that is about the most that fit, or the fewest that
//! will do.
//!
//! Each node gets weights on its constraints from the linear relaxation, by a few steps from where
//! its parent's ended. If the weights rule out the missing queens, the node is a dead end.
//! Otherwise there is some weight to spare, and any square whose constraints weigh more than a
//! queen's share plus that spare is removed. Integer programming calls this reduced-cost fixing.
//!
//! The branch is on one square: it has a queen, or it has none. Once a node has no constraints but
//! groups, its parts that share no group are solved apart.

use std::io;
use std::ops::{AddAssign, ControlFlow};

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::log::Log;
use super::relaxation::{Point, Relaxation, Sense};
use crate::board::Label;
use crate::context::{Context, Queens, Solving};
use crate::error::Attempt;
use crate::model::{Constraints, Free, Groups, Packing, Standing};
use crate::result::Method;
use crate::runtime::{Budget, Stopped};

/// Each node on the path keeps its own copy of the board, so a larger one would take too much
/// memory.
pub const MAX_SQUARES: usize = 1 << 16;
/// The cost of one step of the linear program, for each square of each constraint.
const ENTRY_STEP: Budget = Budget::nanoseconds(2);
/// The rest of a node's work takes as long as this many steps.
const OVERHEAD: u64 = 24;
/// The steps of the linear program at a node.
const STEPS: u64 = 64;
/// The same above the leaves of another engine. Those are costly, so better weights pay.
const STEPS_ABOVE_LEAVES: u64 = 256;

/// What the branches are chosen for. Either aim comes to the right verdict in the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Branch on the square that holds most of a fractional queen, with some chance in the choice.
    Find,
    /// Branch on the square on which the linear program is most divided.
    Refute,
}

/// Another engine, which takes over each node that has at most `max_squares`. It explains its
/// reasoning to the log, if it is given one.
#[derive(Clone, Copy)]
pub struct Leaves {
    pub max_squares: usize,
    pub solve: fn(&Context<'_>, &Packing, Option<&mut dyn Log>) -> Solving,
}

pub struct BranchAndBound {
    pub aim: Aim,
    pub sense: Sense,
    pub budget: Budget,
    pub leaves: Option<Leaves>,
}

impl BranchAndBound {
    pub fn new(aim: Aim, sense: Sense, budget: Budget) -> Self {
        Self { aim, sense, budget, leaves: None }
    }

    /// With a `log`, the reasoning behind an "impossible" is explained to it.
    pub fn solve(
        &self,
        cx: &Context<'_>,
        board: &Constraints,
        log: Option<&mut dyn Log>,
    ) -> Solving {
        cx.answer(Method::Branch, |stage| {
            let work_left = self.budget.steps(ENTRY_STEP);
            let mut tree = Tree {
                cx,
                settings: self,
                log: log.map(|log| log as _),
                work_left,
                // A second try with a larger budget should not repeat the first.
                random: Xoshiro256PlusPlus::seed_from_u64(cx.seed ^ work_left),
                queens: Vec::new(),
                nodes: 0,
            };
            let root = Node { board: board.clone(), start: Point::new(board, self.sense) };
            let fits = tree.fit(&root, root.free(), &root.start, board.add());
            stage.add_nodes(tree.nodes);
            Ok(fits?.then_some(tree.queens))
        })
    }
}

/// What is left of the problem at one place in the tree.
struct Node {
    board: Constraints,
    /// Where the linear program starts from.
    start: Point,
}

impl Node {
    /// The node that puts `missing` queens on the squares `kept` of this one, beside the queens
    /// that `free` has. Its linear program starts from what `point` says of those squares and their
    /// constraints.
    fn part(&self, free: &Free<'_>, point: &Point, kept: &[u32], missing: usize) -> Self {
        let (board, others) = self.board.rest(kept, missing, &|square| free.has_queen(square));
        let mut weights = vec![0.0; board.groups().count()];
        for (groups, &square) in board.groups().memberships().zip(kept) {
            for (&new, &old) in groups.iter().zip(self.board.groups().of(square)) {
                weights[new as usize] = point.weights[old as usize];
            }
        }
        weights.extend(others.iter().map(|&old| point.weights[old]));
        let queens = kept.iter().map(|&square| point.queens[square as usize]).collect();
        Self { board, start: Point { queens, weights, balance: point.balance } }
    }

    /// The node that stands for a solution, as it has nothing left to add.
    fn solved(&self) -> Option<Self> {
        Some(self.part(&self.free(), &self.start, &[], 0))
    }

    fn free(&self) -> Free<'_> {
        Free::new(self.board.groups(), self.board.groups().families().len())
    }
}

struct Tree<'a> {
    cx: &'a Context<'a>,
    settings: &'a BranchAndBound,
    log: Option<&'a mut dyn Log>,
    /// What is left of the budget, in units of [`ENTRY_STEP`].
    work_left: u64,
    random: Xoshiro256PlusPlus,
    queens: Queens,
    nodes: u64,
}

impl Tree<'_> {
    /// Adds `missing` queens on the `free` squares of `node`, or says that they do not fit.
    fn fit(&mut self, node: &Node, free: Free<'_>, point: &Point, missing: usize) -> Attempt<bool> {
        let before = self.queens.len();
        let mut next = self.settle(node, free, point, missing)?;
        while let Some(node) = next {
            if node.board.add() == 0 {
                return Ok(true);
            }
            next = self.advance(&node)?;
        }
        self.queens.truncate(before);
        Ok(false)
    }

    /// Works on a node, and returns a smaller one that has a solution if this one has. `None` means
    /// that it has none.
    fn advance(&mut self, node: &Node) -> Attempt<Option<Node>> {
        let board = node.board.groups();
        let mut missing = node.board.add();
        let is_packing = node.board.has_only_groups();
        let sense = if is_packing { Sense::Most } else { self.settings.sense };
        let score = sense.score(missing);
        let mut relaxation = Relaxation::new(&node.board, sense, node.start.clone());
        let steps = if self.settings.leaves.is_some() { STEPS_ABOVE_LEAVES } else { STEPS };
        let weights = relaxation.seek_below(score..=score, steps, self.cx.stop);
        let work = (relaxation.steps() + OVERHEAD) * node.board.size() as u64;
        self.work_left = self.work_left.checked_sub(work).ok_or(Stopped)?;
        self.cx.stop.check()?;

        let mut free = node.free();
        let point = relaxation.point();
        let unit = i128::from(weights.unit);
        let spare = weights.total - score * unit;
        let of_squares = on_squares(&node.board, &weights.of_constraints, |weight| weight);
        for (square, weight) in (0..).zip(of_squares).take_while(|_| spare >= 0) {
            if i128::from(weight) > sense.score(1) * unit + spare {
                free.remove(square);
            }
        }
        if spare < 0 || !free.removed().is_empty() {
            self.say(|log| {
                let mut all = weights.of_constraints.iter().copied().enumerate();
                let others = all.clone().skip(board.count());
                let others = others.map(|(number, weight)| (node.board.label(number), weight));
                let others = others.chain([(Label::Board, weights.of_total(sense))]).collect_vec();
                log.weigh(board, &mut all.by_ref().take(board.count()), &others, weights.unit)
            })?;
            return if spare < 0 { Ok(None) } else { self.settle(node, free, point, missing) };
        }
        if let Some(leaves) = self.leaves_for(board)
            && let Some(packing) = node.board.as_packing()
        {
            let log = self.log.as_mut().map(|log| &mut **log as _);
            let Some(queens) = (leaves.solve)(self.cx, &packing, log)?.answer else {
                return Ok(None);
            };
            self.queens.extend(queens);
            return Ok(node.solved());
        }
        // Each small part gets as many queens as it can take, and the largest part is left for the
        // rest.
        let mut parts = if is_packing { board.parts() } else { Vec::new() };
        parts.pop();
        for part in &parts {
            missing -= self.fill(&node.part(&free, point, part, missing))?;
            part.iter().for_each(|&square| free.remove(square));
        }
        if parts.is_empty() {
            let square = self.choose(&node.board, point);
            let queen = board.squares()[square as usize];
            let mut with_queen = free.clone();
            with_queen.place(square);
            self.nodes += 1;
            self.say(|log| log.assume(queen))?;
            if self.fit(node, with_queen, point, missing - 1)? {
                self.queens.push(queen);
                return Ok(node.solved());
            }
            self.say(|log| log.refuted())?;
            free.remove(square);
        }
        self.settle(node, free, point, missing)
    }

    /// The engine for the leaves, if it takes this board. In a proof it can do so only where each
    /// spanning group needs a queen, as it takes that for granted.
    fn leaves_for(&self, board: &Groups) -> Option<Leaves> {
        let is_full =
            |log: &&mut dyn Log| (0..board.spanning().count()).all(|family| log.requires(family));
        let takes = |leaves: &Leaves| board.squares().len() <= leaves.max_squares;
        self.settings.leaves.filter(|leaves| takes(leaves) && self.log.as_ref().is_none_or(is_full))
    }

    /// Adds as many of the missing queens as fit on a part, and says how many.
    fn fill(&mut self, part: &Node) -> Attempt<usize> {
        // A proof needs only the failure with one queen too many, so that one is repeated for the
        // log.
        let log = self.log.take();
        let mut most = part.board.add().min(part.board.groups().capacity());
        while !self.fit(part, part.free(), &part.start, most)? {
            most -= 1;
        }
        self.log = log;
        if let Some(log) = &mut self.log {
            log.assume_more(part.board.squares(), most)?;
            self.fit(part, part.free(), &part.start, most + 1)?;
            self.say(|log| log.refuted())?;
        }
        Ok(most)
    }

    /// Makes the moves that need no branch, and returns what is left, or `None` at a dead end. A
    /// move needs no branch if it is forced, or if it is [safe](safe_square).
    fn settle(
        &mut self,
        node: &Node,
        mut free: Free<'_>,
        point: &Point,
        mut missing: usize,
    ) -> Attempt<Option<Node>> {
        let board = free.groups;
        let mut from = 0;
        loop {
            let before = free.len();
            if missing == 0 && !node.board.has_only_groups() {
                free.iter().collect_vec().into_iter().for_each(|square| free.remove(square));
            }
            let ControlFlow::Continue(needed) = enforce(&node.board, &mut free) else {
                return Ok(None);
            };
            if missing == 0 {
                return Ok(node.solved());
            }
            if let Some(family) = free.live().iter().position(|&live| live < missing) {
                self.count_groups(&free, family, None)?;
                return Ok(None);
            }
            let tight = (0..free.live().len()).filter(|&family| free.live()[family] == missing);
            let mut groups =
                tight.flat_map(|family| board.family(family).map(move |group| (family, group)));
            let square = if needed.is_some() {
                needed
            } else if let Some((family, group)) =
                groups.find(|&(_, group)| free.sizes()[group] == 1)
            {
                self.count_groups(&free, family, Some(group))?;
                free.members(group).next()
            } else if node.board.has_only_groups()
                && !free.live().contains(&missing)
                && let Some((square, group)) = safe_square(&free, from)
            {
                self.say(|log| log.spend(board, group))?;
                Some(square)
            } else {
                None
            };
            let Some(square) = square else {
                if free.len() < before {
                    continue;
                }
                return Ok(Some(node.part(&free, point, &free.iter().collect_vec(), missing)));
            };
            self.queens.push(board.squares()[square as usize]);
            free.place(square);
            missing -= 1;
            from = square;
            self.nodes += 1;
        }
    }

    /// Tells the log that the live groups of a family, leaving out the group `but`, are too few for
    /// the missing queens.
    fn count_groups(
        &mut self,
        free: &Free<'_>,
        family: usize,
        but: Option<usize>,
    ) -> io::Result<()> {
        let live = free
            .groups
            .family(family)
            .filter(|&group| free.sizes()[group] > 0 && Some(group) != but);
        self.say(|log| match log.requires(family) {
            true => Ok(()),
            false => log.weigh(free.groups, &mut live.map(|group| (group, 1)), &[], 1),
        })
    }

    fn say(&mut self, step: impl FnOnce(&mut dyn Log) -> io::Result<()>) -> io::Result<()> {
        self.log.as_mut().map_or(Ok(()), |log| step(*log))
    }

    /// The square to branch on. A value near one half shows that the linear program is in doubt.
    fn choose(&mut self, board: &Constraints, point: &Point) -> u32 {
        let doubt = |share: f32| share.clamp(0.0, 1.0) * (1.0 - share.clamp(0.0, 1.0));
        let doubts = on_squares(board, &point.weights, |weight| doubt(weight.abs()));
        let mut score = |(&queen, doubts): (&f32, f32)| match self.settings.aim {
            Aim::Find => queen * (1.0 + 0.05 * self.random.random::<f32>()),
            Aim::Refute => doubt(queen) * (doubts + 0.01),
        };
        let scores = point.queens.iter().zip(doubts).map(&mut score);
        (0..).zip(scores).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(square, _)| square)
    }
}

/// For each square, the sum over its constraints of the `value` of their `weights`.
fn on_squares<T: Copy + Default + AddAssign>(
    board: &Constraints,
    weights: &[T],
    value: impl Fn(T) -> T,
) -> Vec<T> {
    let mut sums = vec![T::default(); board.squares().len()];
    for (number, &weight) in weights.iter().enumerate() {
        let value = value(weight);
        board.get(number).squares.iter().for_each(|&square| sums[square as usize] += value);
    }
    sums
}

/// Empties each quota and side constraint that is full. Gives a square that must get a queen, as
/// one of them needs all its free squares, or breaks if one cannot be met.
fn enforce(board: &Constraints, free: &mut Free<'_>) -> ControlFlow<(), Option<u32>> {
    for constraint in board.counted() {
        let Standing { needed, room, free: size, first } = free.standing(constraint);
        if room < 0 || needed > size {
            return ControlFlow::Break(());
        }
        if needed > 0 && needed == size {
            return ControlFlow::Continue(Some(first));
        }
        if room == 0 {
            constraint.squares.iter().for_each(|&square| free.remove(square));
        }
    }
    ControlFlow::Continue(None)
}

/// Finds a square whose rivals are all in one group, and returns it with that group. Such a square
/// is *safe*: any solution can move one of its queens there. The search starts at the square
/// `from`.
fn safe_square(free: &Free<'_>, from: u32) -> Option<(u32, usize)> {
    let board = free.groups;
    let mut squares =
        (from..board.squares().len() as u32).chain(0..from).filter(|&square| free.contains(square));
    squares.find_map(|square| {
        let groups = board.of(square);
        let size = |group: u32| free.sizes()[group as usize];
        let widest = *groups.iter().rev().max_by_key(|&&group| size(group))?;
        let is_within = |&group: &u32| {
            group == widest
                || size(group) == 1
                || free.members(group as usize).all(|rival| board.of(rival).contains(&widest))
        };
        groups.iter().all(is_within).then_some((square, widest as usize))
    })
}
