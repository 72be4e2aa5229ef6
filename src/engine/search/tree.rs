//! Running a search: a few quick restarts, and then the whole tree, in tasks that the threads
//! share.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cursor::Cursor;
use super::parallel::ParallelSearch;
use super::refutation::Refutation;
use super::split::{self, Path};
use super::walk::{Found, PAUSE, Walk};
use crate::board::Square;
use crate::context::{Context, Flow, Visit, ended};
use crate::engine::log::Log;
use crate::error::Attempt;
use crate::model::Constraints;
use crate::runtime::{Budget, Stopped};
use crate::share::CHECKPOINT_TASKS;

/// The short searches that come before the complete one. On a roomy board a bad early choice can
/// cost hours, while a fresh start is usually done at once.
const RESTARTS: usize = 4;
/// The branches that the first restart may use for each missing queen. Each later one gets twice as
/// many.
const RESTART_BRANCHES: u64 = 8;
/// With this many tasks, the last one to finish leaves the other threads idle only briefly.
const TASKS_FOR_EACH_THREAD: usize = 128;
/// This many tasks are made even if they are then smaller than the position's grain.
const MIN_TASKS_FOR_EACH_THREAD: usize = 12;
/// With this many tasks in a shard, their sizes, which vary widely, even out.
const TASKS_FOR_EACH_SHARD: usize = 64;
const MIN_SHARED_TASKS: usize = 8192;
/// Every shard holds the whole list before it takes its share, so the list must stay small.
const MAX_SHARED_TASKS: usize = 1 << 19;
/// A board with at most this many free squares is searched faster than a thread starts. On one
/// thread, its solutions also come in the same order every time.
const TINY: usize = 121;
/// The same limit for the first few solutions under another rule, as when a puzzle is asked to be
/// unique.
const TINY_PUZZLE: usize = 400;

pub enum Goal<'a> {
    /// Passes on one solution, unless the budget runs out.
    Any(Visit<'a>, Budget),
    /// Passes on every solution.
    All(Visit<'a>),
    /// Passes on every solution in the order of the tree, unless the budget runs out.
    InOrder(Visit<'a>, Budget),
    /// Adds the number of solutions to this.
    Count(&'a mut u128),
    /// Explains that there is no solution, or passes on the one that it comes across.
    Refute(Visit<'a>, &'a mut dyn Log),
}

pub struct Tree<'a> {
    cx: &'a Context<'a>,
    constraints: &'a Constraints,
    root: &'a mut dyn Cursor,
    random: Xoshiro256PlusPlus,
}

impl<'a> Tree<'a> {
    pub fn new(
        cx: &'a Context<'a>,
        constraints: &'a Constraints,
        root: &'a mut dyn Cursor,
    ) -> Self {
        Self { cx, constraints, root, random: Xoshiro256PlusPlus::seed_from_u64(cx.seed) }
    }

    pub fn nodes(&mut self) -> u64 {
        *self.root.nodes()
    }

    pub fn search(&mut self, goal: Goal<'_>) -> Attempt<ControlFlow<()>> {
        let share = self.share()?;
        let squares = self.constraints.squares();
        let stop = self.cx.stop;
        ended(match goal {
            Goal::Count(found) => self.in_tasks(share, |parallel| parallel.count(found))?,
            Goal::All(visit) => {
                self.in_tasks(share, |parallel| parallel.list(&mut on_squares(squares, visit)))?
            }
            Goal::InOrder(visit, budget) => {
                let branches = budget.steps(PAUSE).saturating_mul(self.root.pace());
                let found = &mut on_squares(squares, visit);
                self.root.explore(&mut Walk::new(Some(found), 0, &|_| stop.is_due()), branches)
            }
            Goal::Any(visit, budget) => {
                let found = &mut on_squares(squares, visit);
                let max_pauses = budget.steps(PAUSE);
                // A guided dive starts at the root, and would stray into other shards.
                let packing =
                    self.constraints.as_packing().filter(|_| self.cx.share.own().count() == 1);
                let guided = packing.as_ref().and_then(|packing| packing.as_lines());
                // The restarts learn at random where to branch. The tasks of a checkpoint must be
                // the same in every run, so there they learn on a copy.
                let restarted = match self.cx.share.checkpoint {
                    Some(_) => Tree::new(self.cx, self.constraints, &mut *self.root.fork())
                        .restart(&share, found, max_pauses),
                    None => self.restart(&share, found, max_pauses),
                };
                match restarted {
                    (ControlFlow::Break(Err(Stopped)), effort)
                        if effort / self.root.pace() < max_pauses =>
                    {
                        self.in_tasks(share, |parallel| parallel.find(found, max_pauses, guided))?
                    }
                    (flow, _) => flow,
                }
            }
            Goal::Refute(visit, log) => {
                let found = &mut on_squares(squares, visit);
                Refutation { squares, log, found, stop, branches: 0 }.walk(self.root)?.map_break(Ok)
            }
        })
    }

    /// The subtrees that are this shard's to search. Nothing has been learned yet and nothing is
    /// drawn at random, so every shard cuts the tree in the same places.
    fn share(&mut self) -> Result<Vec<Path>, Stopped> {
        let shard = self.cx.share.own();
        let wanted = if shard.count() == 1 {
            1
        } else {
            (TASKS_FOR_EACH_SHARD * shard.count() as usize)
                .clamp(MIN_SHARED_TASKS, MAX_SHARED_TASKS)
        };
        let paths = split::deepen(self.root, vec![Path::new()], wanted, 0, 0, self.cx.stop)?;
        self.cx.share.describe(numbers(&paths));
        Ok((0..).zip(paths).filter(|&(task, _)| shard.owns(task)).map(|(_, path)| path).collect())
    }

    /// Makes the short searches, each in a new random order, and also returns the branches that
    /// they took. They end as stopped unless one finds a solution or gets through the whole tree.
    fn restart(&mut self, share: &[Path], found: Found<'_>, max_pauses: u64) -> (Flow, u64) {
        let must_stop = |_| self.cx.stop.is_due();
        let mut walk = Walk::new(Some(found), 0, &must_stop);
        for (round, path) in share.iter().cycle().take(RESTARTS).enumerate() {
            walk.salt = self.random.random::<u32>() | 1;
            let branches = (RESTART_BRANCHES * self.root.missing() as u64) << round;
            // Where branches are slow, even these few may be past the budget.
            let branches = branches.min(max_pauses.saturating_mul(self.root.pace()) / 8 + 1);
            match split::at(self.root, path, |here| here.explore(&mut walk, branches)) {
                Some(flow @ ControlFlow::Break(Ok(()))) => return (flow, walk.effort),
                Some(flow @ ControlFlow::Continue(())) if share.len() == 1 => {
                    return (flow, walk.effort);
                }
                _ if self.cx.stop.is_due() => break,
                _ => self.root.learn(),
            }
        }
        (ControlFlow::Break(Err(Stopped)), walk.effort)
    }

    /// Cuts `share` into tasks for the threads, and has `job` go through them.
    fn in_tasks(
        &mut self,
        share: Vec<Path>,
        job: impl FnOnce(&ParallelSearch<'_>) -> Flow,
    ) -> Attempt<Flow> {
        let cx = self.cx;
        let groups = self.constraints.groups();
        let is_tiny = groups.squares().len()
            <= if cx.wants_few && !groups.are_lines() { TINY_PUZZLE } else { TINY };
        let threads = if is_tiny { 1 } else { cx.threads };
        let salt = self.random.random::<u32>() | 1;
        let grain = self.root.grain();
        let mut deepen = |tasks, wanted, grain, salt| {
            split::deepen(self.root, tasks, wanted, grain, salt, cx.stop)
        };
        let tasks = if cx.share.checkpoint.is_some() {
            // A later run must make the same tasks, so they must not depend on the threads or the
            // seed.
            deepen(share, CHECKPOINT_TASKS / cx.share.own().count() as usize, 0, 0)?
        } else if is_tiny {
            share
        } else {
            let tasks = deepen(share, MIN_TASKS_FOR_EACH_THREAD * threads, 0, salt)?;
            deepen(tasks, TASKS_FOR_EACH_THREAD * threads, grain, salt)?
        };
        let queue = cx.queue(tasks.len(), numbers(&tasks))?;
        // Each thread counts the nodes of its own copy of the root, so the copies must start
        // from 0.
        let nodes = &AtomicU64::new(take(self.root.nodes()));
        let root = &*self.root;
        let tasks = &tasks;
        let flow = job(&ParallelSearch { root, tasks, queue, threads, salt, nodes });
        *self.root.nodes() = nodes.load(Ordering::Relaxed);
        Ok(flow)
    }
}

/// The tasks as one list of numbers, for their fingerprint.
fn numbers(paths: &[Path]) -> impl Iterator<Item = u64> {
    paths.iter().flat_map(|path| path.iter().map(|step| step.0).chain([u32::MAX])).map(u64::from)
}

/// Turns a visitor of squares into one of their numbers.
fn on_squares(squares: &[Square], visit: Visit<'_>) -> impl FnMut(&[u32]) -> ControlFlow<()> {
    let mut queens: Vec<Square> = Vec::new();
    move |numbers| {
        queens.clear();
        queens.extend(numbers.iter().map(|&number| squares[number as usize]));
        visit(&queens)
    }
}
