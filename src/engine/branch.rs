//! Branch and bound, for boards that are about as full as they can be.
//!
//! Each node gets weights from the linear program, by a few steps from where its parent's ended. They
//! are checked in integers, and either end the node or remove the squares that would waste more weight
//! than there is to spare. Parts of the board that share no group are solved apart. The branch is on
//! one square: it has a queen, or it has none.

use std::io;

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Algorithm, Context, Job, Log, Queens, Scope};
use crate::error::{Attempt, Error};
use crate::model::{Free, Groups, Model, Point, Relaxation, UNIT};
use crate::result::{Method, Verdict};
use crate::runtime::Stopped;

/// Each node on the path keeps its own board.
const MAX_SQUARES: usize = 1 << 16;
/// Squares stepped over in about a tenth of a millisecond.
const SQUARES_IN_A_TICK: u64 = 12_000;
/// The rest of a node's work, in steps.
const OVERHEAD: u64 = 24;
/// The steps of the linear program at a node; and where subtrees go to another engine, and are costly.
const STEPS: u64 = 64;
const STEPS_ABOVE_LEAVES: u64 = 256;

/// What the branches are chosen for. Either aim comes to the right verdict in the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// The square that holds most of a fractional queen, with some chance in it.
    Find,
    /// The square on which the linear program is most divided.
    Refute,
}

/// An engine for every node with no more than so many squares.
pub type Leaves<'a> = (&'a dyn Algorithm, usize);

pub struct BranchAndBound<'a> {
    pub aim: Aim,
    /// It gives up after so many tenths of a millisecond, as its own work is reckoned.
    pub ticks: u64,
    pub leaves: Option<Leaves<'a>>,
}

impl BranchAndBound<'_> {
    pub fn new(aim: Aim, ticks: u64) -> Self {
        Self { aim, ticks, leaves: None }
    }

    fn run(
        &self,
        cx: &Context<'_>,
        model: &Model<'_>,
        log: Option<&mut dyn Log>,
    ) -> Attempt<Verdict<Queens>> {
        let board = model.groups(cx.stop)?;
        cx.stage(Method::Branch, |stage| {
            let mut tree = Tree {
                cx,
                model,
                settings: self,
                log: log.map(|log| log as _),
                work_left: self.ticks.saturating_mul(SQUARES_IN_A_TICK),
                random: Xoshiro256PlusPlus::seed_from_u64(cx.seed ^ self.ticks),
                queens: Vec::new(),
                nodes: 0,
            };
            let fits =
                tree.fit(Free::new(board, board.families().len()), &Point::new(board), model.add());
            stage.add_nodes(tree.nodes);
            let verdict = fits
                .map(|fits| if fits { Verdict::Solved(tree.queens) } else { Verdict::Impossible });
            Ok(verdict.or_else(|halt| halt.or(Verdict::Unknown))?)
        })
    }
}

impl Algorithm for BranchAndBound<'_> {
    fn scope(&self) -> Scope {
        Scope { jobs: &[Job::Solve, Job::Maximize], ..Scope::USUAL }
    }

    fn admit(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<()> {
        if model.groups(cx.stop)?.squares().len() > MAX_SQUARES {
            Err(Error::TooLarge(format!("branch and bound takes {MAX_SQUARES} free squares")))?;
        }
        Ok(())
    }

    fn solve(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Verdict<Queens>> {
        self.run(cx, model, None)
    }

    fn refute(
        &self,
        cx: &Context<'_>,
        model: &Model<'_>,
        log: &mut dyn Log,
    ) -> Attempt<Verdict<Queens>> {
        self.run(cx, model, Some(log))
    }
}

/// A board of its own, with no forced move left.
struct Node {
    board: Groups,
    start: Point,
    missing: usize,
}

impl Node {
    /// The squares `kept` of a board, with what `point` says of them.
    fn new(whole: &Groups, point: &Point, kept: &[u32], missing: usize) -> Self {
        let board = whole.subset(kept);
        let mut weights = vec![0.0; board.count()];
        for (groups, &square) in board.memberships().zip(kept) {
            for (&new, &old) in groups.iter().zip(whole.of(square)) {
                weights[new as usize] = point.weights[old as usize];
            }
        }
        let queens = kept.iter().map(|&square| point.queens[square as usize]).collect();
        Self { board, start: Point { queens, weights }, missing }
    }

    fn free(&self) -> Free<'_> {
        Free::new(&self.board, self.board.families().len())
    }
}

struct Tree<'a> {
    cx: &'a Context<'a>,
    model: &'a Model<'a>,
    settings: &'a BranchAndBound<'a>,
    log: Option<&'a mut dyn Log>,
    work_left: u64,
    random: Xoshiro256PlusPlus,
    queens: Queens,
    nodes: u64,
}

impl Tree<'_> {
    /// Adds `missing` queens on the free squares, or says that they do not fit.
    fn fit(&mut self, free: Free<'_>, point: &Point, missing: usize) -> Attempt<bool> {
        let before = self.queens.len();
        let mut next = self.settle(free, point, missing)?;
        while let Some(node) = next {
            if node.missing == 0 {
                return Ok(true);
            }
            next = self.advance(&node)?;
        }
        self.queens.truncate(before);
        Ok(false)
    }

    /// A smaller node that has a solution if this one has. `None` if it has none.
    fn advance(&mut self, node: &Node) -> Attempt<Option<Node>> {
        let (board, mut missing) = (&node.board, node.missing);
        let mut relaxation = Relaxation::new(board, node.start.clone());
        let steps = if self.settings.leaves.is_some() { STEPS_ABOVE_LEAVES } else { STEPS };
        let weights = relaxation.seek_below(missing, steps, self.cx.stop);
        let work = (relaxation.steps() + OVERHEAD) * board.squares().len() as u64;
        self.work_left = self.work_left.checked_sub(work).ok_or(Stopped)?;
        self.cx.stop.check()?;

        let (mut free, point) = (node.free(), relaxation.point());
        let spare = weights.iter().sum::<u64>().checked_sub(missing as u64 * UNIT);
        for (square, groups) in (0..).zip(board.memberships()) {
            let weight: u64 = groups.iter().map(|&group| weights[group as usize]).sum();
            if spare.is_some_and(|spare| weight > UNIT + spare) {
                free.remove(square);
            }
        }
        if spare.is_none() || !free.removed().is_empty() {
            self.say(|log| log.weigh(board, &mut weights.into_iter().enumerate(), UNIT))?;
            return spare.map_or(Ok(None), |_| self.settle(free, point, missing));
        } else if let Some(verdict) = self.hand_over(node) {
            let Verdict::Solved(queens) = verdict? else { return Ok(None) };
            self.queens.extend(queens);
            return self.settle(free, point, 0);
        }
        let mut parts = board.parts();
        parts.pop();
        for part in &parts {
            missing -= self.fill(&Node::new(board, point, part, missing))?;
            part.iter().for_each(|&square| free.remove(square));
        }
        if parts.is_empty() {
            let square = self.choose(board, point);
            let (queen, mut with_queen) = (board.squares()[square as usize], free.clone());
            with_queen.place(square);
            self.nodes += 1;
            self.say(|log| log.assume(queen))?;
            if self.fit(with_queen, point, missing - 1)? {
                self.queens.push(queen);
                return self.settle(free, point, 0);
            }
            self.say(|log| log.refuted())?;
            free.remove(square);
        }
        self.settle(free, point, missing)
    }

    /// The verdict of the engine for the leaves, if this node is one. It is never "unknown".
    fn hand_over(
        &mut self,
        Node { board, missing, .. }: &Node,
    ) -> Option<Attempt<Verdict<Queens>>> {
        let (engine, _) =
            self.settings.leaves.filter(|&(_, most)| board.squares().len() <= most)?;
        let leaf = || self.model.narrowed(board.clone()).adding(*missing);
        let verdict = match &mut self.log {
            None => engine.solve(self.cx, &leaf()),
            Some(log) if (0..board.spanning().count()).all(|family| log.requires(family)) => {
                engine.refute(self.cx, &leaf(), *log)
            }
            Some(_) => return None,
        };
        Some(if matches!(verdict, Ok(Verdict::Unknown)) { Err(Stopped.into()) } else { verdict })
    }

    /// Adds as many of the missing queens as fit on a part, and says how many.
    fn fill(&mut self, part: &Node) -> Attempt<usize> {
        // Only the last of the failures belongs in a proof.
        let (log, mut most) = (self.log.take(), part.missing.min(part.board.capacity()));
        while !self.fit(part.free(), &part.start, most)? {
            most -= 1;
        }
        self.log = log;
        if let Some(log) = &mut self.log {
            log.assume_more(part.board.squares(), most)?;
            self.fit(part.free(), &part.start, most + 1)?;
            self.say(|log| log.refuted())?;
        }
        Ok(most)
    }

    /// Makes the moves that need no branch. `None` at a dead end.
    fn settle(
        &mut self,
        mut free: Free<'_>,
        point: &Point,
        mut missing: usize,
    ) -> Attempt<Option<Node>> {
        let (board, mut from) = (free.groups, 0);
        while missing > 0 {
            if let Some(family) = free.live().iter().position(|&live| live < missing) {
                self.count_groups(&free, family, None)?;
                return Ok(None);
            }
            let tight = (0..free.live().len()).filter(|&family| free.live()[family] == missing);
            let mut groups =
                tight.flat_map(|family| board.family(family).map(move |group| (family, group)));
            let square = if let Some((family, group)) =
                groups.find(|&(_, group)| free.sizes()[group] == 1)
            {
                self.count_groups(&free, family, Some(group))?;
                free.members(group).next()
            } else if !free.live().contains(&missing)
                && let Some((square, group)) = safe_square(&free, from)
            {
                self.say(|log| log.spend(board, group))?;
                Some(square)
            } else {
                None
            };
            let Some(square) = square else {
                return Ok(Some(Node::new(
                    board,
                    point,
                    &free.iter().collect::<Vec<_>>(),
                    missing,
                )));
            };
            self.queens.push(board.squares()[square as usize]);
            free.place(square);
            (missing, from, self.nodes) = (missing - 1, square, self.nodes + 1);
        }
        Ok(Some(Node::new(board, point, &[], 0)))
    }

    /// Tells the log that the groups of a family that have a free square, but for one, are too few.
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
            false => log.weigh(free.groups, &mut live.map(|group| (group, 1)), 1),
        })
    }

    fn say(&mut self, step: impl FnOnce(&mut dyn Log) -> io::Result<()>) -> io::Result<()> {
        self.log.as_mut().map_or(Ok(()), |log| step(*log))
    }

    fn choose(&mut self, board: &Groups, point: &Point) -> u32 {
        let doubt = |share: f32| share.clamp(0.0, 1.0) * (1.0 - share.clamp(0.0, 1.0));

        let mut score = |(&queen, groups): (&f32, &[u32])| match self.settings.aim {
            Aim::Find => queen * (1.0 + 0.05 * self.random.random::<f32>()),
            Aim::Refute => {
                let weights = groups.iter().map(|&group| doubt(point.weights[group as usize]));
                doubt(queen) * (weights.sum::<f32>() + 0.01)
            }
        };
        let scores = point.queens.iter().zip(board.memberships()).map(&mut score);
        (0..).zip(scores).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(square, _)| square)
    }
}

/// A square whose rivals are all in one group is as good as any of them. Gives the next from `from`
/// on, with that group.
fn safe_square(free: &Free<'_>, from: u32) -> Option<(u32, usize)> {
    let board = free.groups;
    let mut squares =
        (from..board.squares().len() as u32).chain(0..from).filter(|&square| free.contains(square));
    squares.find_map(|square| {
        let groups = board.of(square);
        let shared =
            groups.iter().filter(|&&group| free.sizes()[group as usize] > 1).at_most_one().ok()?;
        Some((square, *shared.unwrap_or(&groups[0]) as usize))
    })
}
