//! Branch and bound, for boards that are about as full as they can be.
//!
//! Each node gets weights from the linear program, by a few steps from where its parent's ended. They
//! are checked in integers, and either end the node or remove the squares that would waste more weight
//! than there is to spare. Parts of the board that share no group are solved apart. The branch is on
//! one square: it has a queen, or it has none.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Algorithm, Context, Job, Queens, Scope};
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
        let board = model.groups(cx.stop)?;
        cx.stage(Method::Branch, |stage| {
            let mut tree = Tree {
                cx,
                model,
                settings: self,
                work_left: self.ticks.saturating_mul(SQUARES_IN_A_TICK),
                random: Xoshiro256PlusPlus::seed_from_u64(cx.seed ^ self.ticks),
                queens: Vec::new(),
                nodes: 0,
            };
            let fits =
                tree.fit(Free::new(board, board.families().len()), &Point::new(board), model.add());
            stage.add_nodes(tree.nodes);
            Ok(match fits {
                Ok(true) => Verdict::Solved(tree.queens),
                Ok(false) => Verdict::Impossible,
                Err(Stopped) => Verdict::Unknown,
            })
        })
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
    work_left: u64,
    random: Xoshiro256PlusPlus,
    queens: Queens,
    nodes: u64,
}

impl Tree<'_> {
    /// Adds `missing` queens on the free squares, or says that they do not fit.
    fn fit(&mut self, free: Free<'_>, point: &Point, missing: usize) -> Result<bool, Stopped> {
        let before = self.queens.len();
        let mut next = self.settle(free, point, missing);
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
    fn advance(&mut self, node: &Node) -> Result<Option<Node>, Stopped> {
        let (board, mut missing) = (&node.board, node.missing);
        let mut relaxation = Relaxation::new(board, node.start.clone());
        let steps = if self.settings.leaves.is_some() { STEPS_ABOVE_LEAVES } else { STEPS };
        let weights = relaxation.seek_below(missing, steps, self.cx.stop);
        let work = (relaxation.steps() + OVERHEAD) * board.squares().len() as u64;
        self.work_left = self.work_left.checked_sub(work).ok_or(Stopped)?;
        self.cx.stop.check()?;

        let Some(spare) = weights.iter().sum::<u64>().checked_sub(missing as u64 * UNIT) else {
            return Ok(None);
        };
        let (mut free, point) = (node.free(), relaxation.point());
        for (square, groups) in (0..).zip(board.memberships()) {
            if groups.iter().map(|&group| weights[group as usize]).sum::<u64>() > UNIT + spare {
                free.remove(square);
            }
        }
        if !free.removed().is_empty() {
            return Ok(self.settle(free, point, missing));
        }
        if let Some((engine, _)) =
            self.settings.leaves.filter(|&(_, most)| board.squares().len() <= most)
        {
            let leaf = self.model.narrowed(board.clone()).adding(missing);
            let queens = match engine.solve(self.cx, &leaf) {
                Ok(Verdict::Solved(queens)) => queens,
                Ok(Verdict::Impossible) => return Ok(None),
                Ok(Verdict::Unknown) | Err(_) => return Err(Stopped),
            };
            self.queens.extend(queens);
            return Ok(self.settle(free, point, 0));
        }
        let mut parts = board.parts();
        parts.pop();
        for part in &parts {
            missing -= self.fill(&Node::new(board, point, part, missing))?;
            part.iter().for_each(|&square| free.remove(square));
        }
        if parts.is_empty() {
            let square = self.choose(board, point);
            let mut with_queen = free.clone();
            with_queen.place(square);
            self.nodes += 1;
            if self.fit(with_queen, point, missing - 1)? {
                self.queens.push(board.squares()[square as usize]);
                missing = 0;
            }
            free.remove(square);
        }
        Ok(self.settle(free, point, missing))
    }

    /// Adds as many of the missing queens as fit on a part, and says how many.
    fn fill(&mut self, part: &Node) -> Result<usize, Stopped> {
        let mut most = part.missing.min(part.board.capacity());
        while !self.fit(part.free(), &part.start, most)? {
            most -= 1;
        }
        Ok(most)
    }

    /// Makes the moves that need no branch. `None` at a dead end.
    fn settle(&mut self, mut free: Free<'_>, point: &Point, mut missing: usize) -> Option<Node> {
        let (board, mut from) = (free.groups, 0);
        while missing > 0 {
            if free.live().iter().any(|&live| live < missing) {
                return None;
            }
            let tight = board.families().zip(free.live()).filter(|&(_, &live)| live == missing);
            let forced =
                tight.flat_map(|(family, _)| family).find(|&group| free.sizes()[group] == 1);
            // A square whose rivals are all in one group is as good as any of them.
            let is_safe = |&square: &u32| {
                let shared =
                    board.of(square).iter().filter(|&&group| free.sizes()[group as usize] > 1);
                free.contains(square) && shared.count() <= 1
            };
            let safe = || (from..board.squares().len() as u32).chain(0..from).find(is_safe);
            let square = match forced {
                Some(group) => free.members(group).next(),
                None if free.live().contains(&missing) => None,
                None => safe(),
            };
            let Some(square) = square else {
                return Some(Node::new(board, point, &free.iter().collect::<Vec<_>>(), missing));
            };
            self.queens.push(board.squares()[square as usize]);
            free.place(square);
            (missing, from) = (missing - 1, square);
        }
        Some(Node::new(board, point, &[], 0))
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
