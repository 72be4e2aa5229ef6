//! Running a search: quick restarts, then the whole tree in tasks, on as many threads as are given.

use std::mem::take;
use std::ops::ControlFlow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::parallel::ParallelSearch;
use super::position::{Explored, Found, Position, Walk};
use super::refutation::Refutation;
use super::split::{self, Path};
use crate::board::Square;
use crate::engine::{Context, Ending, JOURNAL_TASKS, Log, Visit};
use crate::error::Attempt;
use crate::model::Groups;
use crate::runtime::Stopped;

/// Restarts before the complete search, and the branches that the first may use for each missing queen.
/// On a roomy board a bad early choice can cost hours, and a fresh start is usually done at once.
/// Each gets twice as many as the last, so that they cost a small tree no more than its own size.
const DIVES: usize = 4;
const DIVE_NODES: u64 = 8;
/// Enough that the last task to finish leaves the other threads idle only briefly.
const TASKS_FOR_EACH_THREAD: usize = 128;
/// Worth having even if they are smaller than suits the position.
const MIN_TASKS_FOR_EACH_THREAD: usize = 12;
/// Enough that the sizes of the subtrees, which vary widely, even out.
const TASKS_FOR_EACH_SHARD: usize = 64;
const MIN_SHARED_TASKS: usize = 8192;
/// Every shard holds the whole list before it takes its share.
const MAX_SHARED_TASKS: usize = 1 << 19;
/// A board with no more free squares is done before a thread has started, and on one thread its
/// solutions always come in the same order.
const TINY: usize = 121;

/// So is a puzzle with no more, when only its first solutions are wanted.
const TINY_PUZZLE: usize = 400;

pub enum Goal<'a> {
    /// Passes on one solution, or stops after `max_pauses` on each thread.
    Any {
        visit: Visit<'a>,
        max_pauses: u64,
    },
    /// Passes on every solution.
    All(Visit<'a>),
    Count,
    /// Explains that there is no solution.
    Refute(&'a mut dyn Log),
}

pub struct Tree<'a, P> {
    cx: &'a Context<'a>,
    board: &'a Groups,
    add: usize,
    root: P,
    random: Xoshiro256PlusPlus,
}

impl<'a, P: Position> Tree<'a, P> {
    pub fn new(cx: &'a Context<'a>, board: &'a Groups, add: usize, root: P) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(cx.seed);
        Self { cx, board, add, root, random }
    }

    pub fn search(mut self, goal: Goal<'_>) -> Attempt<Explored> {
        let share = self.share().ok_or(Stopped)?;
        let (board, add) = (self.board, self.add);
        let explored = match goal {
            Goal::Count => self.in_tasks(share, |parallel| parallel.count())?,
            Goal::All(visit) => {
                self.in_tasks(share, |parallel| parallel.list(&mut on_squares(board, visit)))?
            }
            Goal::Any { visit, max_pauses } => {
                let found = &mut on_squares(board, visit);
                // A guided dive starts at the root, and would stray into other shards.
                let guided =
                    (self.cx.shard.count() == 1 && board.is_plain()).then_some((board, add));
                match self.dive(&share, found) {
                    (Ending::Stopped, effort) if effort / self.root.pace() < max_pauses => {
                        self.in_tasks(share, |parallel| parallel.find(found, max_pauses, guided))?
                    }
                    (ending, _) => Explored::ending(ending),
                }
            }
            Goal::Refute(log) => {
                let mut refutation = Refutation { board, log, stop: self.cx.stop, branches: 0 };
                Explored::ending(refutation.walk(&mut self.root)?)
            }
        };
        Ok(Explored { nodes: explored.nodes + *self.root.nodes(), ..explored })
    }

    /// The subtrees that are this run's to search. Nothing has been learned yet and nothing is drawn
    /// at random, so every shard cuts the tree in the same places.
    fn share(&mut self) -> Option<Vec<Path>> {
        let shard = self.cx.shard;
        let wanted = if shard.count() == 1 {
            1
        } else {
            (TASKS_FOR_EACH_SHARD * shard.count() as usize)
                .clamp(MIN_SHARED_TASKS, MAX_SHARED_TASKS)
        };
        let paths = split::deepen(&mut self.root, vec![Path::new()], wanted, 0, 0, self.cx.stop)?;
        self.cx.record_division(numbers(&paths));
        Some((0..).zip(paths).filter(|&(task, _)| shard.owns(task)).map(|(_, path)| path).collect())
    }

    fn dive(&mut self, share: &[Path], found: Found<'_>) -> (Ending, u64) {
        let must_stop = |_| self.cx.stop.is_due();
        let mut walk = Walk::new(Some(found), 0, &must_stop);
        let mut budget = DIVE_NODES * self.root.missing() as u64;
        let mut ending = Ending::Stopped;
        for path in share.iter().cycle().take(DIVES) {
            walk.salt = self.random.random::<u32>() | 1;
            match split::at(&mut self.root, path, |here| walk.explore(here, budget)) {
                Some(Ending::Declined) => ending = Ending::Declined,
                Some(Ending::Exhausted) if share.len() == 1 => ending = Ending::Exhausted,
                _ => self.root.learn(),
            }
            budget *= 2;
            if ending != Ending::Stopped || self.cx.stop.is_due() {
                break;
            }
        }
        (ending, walk.effort)
    }

    fn in_tasks(
        &mut self,
        share: Vec<Path>,
        job: impl FnOnce(ParallelSearch<'_, P>) -> Explored,
    ) -> Attempt<Explored> {
        let (cx, is_tiny) = (
            self.cx,
            self.board.squares().len()
                <= if self.cx.wants_few && !self.board.is_plain() { TINY_PUZZLE } else { TINY },
        );
        let threads = if is_tiny { 1 } else { cx.threads };
        let salt = self.random.random::<u32>() | 1;
        let grain = self.root.grain();
        let mut deepen = |tasks, wanted, grain, salt| {
            split::deepen(&mut self.root, tasks, wanted, grain, salt, cx.stop).ok_or(Stopped)
        };
        let tasks = if cx.is_journaled() {
            // The division must not depend on the threads or the seed.
            deepen(share, JOURNAL_TASKS / cx.shard.count() as usize, 0, 0)?
        } else if is_tiny {
            share
        } else {
            let tasks = deepen(share, MIN_TASKS_FOR_EACH_THREAD * threads, 0, salt)?;
            deepen(tasks, TASKS_FOR_EACH_THREAD * threads, grain, salt)?
        };
        let queue = cx.queue(tasks.len(), numbers(&tasks))?;
        // Each thread counts the nodes of its own copy.
        let before = take(self.root.nodes());
        let explored = job(ParallelSearch::new(queue, &self.root, &tasks, threads, salt));
        Ok(Explored { nodes: before + explored.nodes, ..explored })
    }
}

fn numbers(paths: &[Path]) -> impl Iterator<Item = u64> {
    paths.iter().flat_map(|path| path.iter().map(|step| step.0).chain([u32::MAX])).map(u64::from)
}

/// Turns a visitor of squares into one of their numbers.
fn on_squares(board: &Groups, visit: Visit<'_>) -> impl FnMut(&[u32]) -> ControlFlow<()> {
    let mut queens: Vec<Square> = Vec::new();
    move |numbers| {
        queens.clear();
        queens.extend(numbers.iter().map(|&number| board.squares()[number as usize]));
        visit(&queens)
    }
}
