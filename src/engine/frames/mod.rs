//! Dominates a board by settling the lines before the queens.
//!
//! All that matters for the cover is which lines are occupied, and very few sets of lines cover the
//! board. So this searches the lines of each [box](crate::model::Domination), and looks for queens
//! only once it has such a set. The lines say nothing of where the box stands, so one search serves
//! all its positions.
//!
//! The box and the counts on its sides are those of "Hint and Conquer" (TahaRostami/Gamma, 2026)
//! and of Jason Davies, "The queen domination number γ(Q35) = 19" (2026), who give them to a SAT
//! solver.
//!
//! | File | Job |
//! |---|---|
//! | [`boxes`] | The tasks |
//! | [`walk`] | The first stage: which lines are occupied |
//! | [`lines`], [`waste`], [`needs`] | The deductions of that stage |
//! | [`loads`] | The second stage: how many queens each line has |
//! | [`queens`] | The third stage: their squares |
//! | [`meter`] | Budgets and stopping |

mod boxes;
mod lines;
mod loads;
mod meter;
mod needs;
mod queens;
mod walk;
mod waste;

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use boxes::Boxes;
use itertools::Itertools;
use lines::Lines;
use meter::Meter;
use queens::Placer;
use walk::Walk;

use crate::board::{Square, Symmetry};
use crate::context::{
    Context, Counting, Credited, Flow, Listing, Queens, Solving, Visit, break_if, ended,
};
use crate::error::Attempt;
use crate::model::Domination;
use crate::result::Method;
use crate::runtime::simd::Vectorised;
use crate::runtime::{Budget, Stop, Stopped};
use crate::share::{Sink, TaskQueue};

/// With fewer queens than this, the search is over before a thread has started.
const THREADED_QUEENS: usize = 6;

pub fn solve(cx: &Context<'_>, board: Domination<'_>) -> Solving {
    in_tasks(cx, board, |search, queue, threads| {
        queue.find(threads, &|task, stop| search.first(task, &Meter::new(stop, Budget::UNLIMITED)))
    })
}

/// Looks for a solution in each lattice, with a `budget` for each. It ends as [`Stopped`] if it
/// finds none, as that shows nothing.
pub fn on_lattices(
    cx: &Context<'_>,
    board: Domination<'_>,
    budget: Budget,
) -> Attempt<Credited<Queens>> {
    cx.answer(Method::Frames, |stage| {
        let search = Search::new(board);
        let mut tasks = (0..search.boxes.lattices()).take_while(|_| !cx.stop.is_due());
        let found = tasks.find_map(|task| search.first(task, &Meter::new(cx.stop, budget)).ok()?);
        stage.add_nodes(search.steps.into_inner());
        Ok(found.ok_or(Stopped)?)
    })
}

pub fn list(cx: &Context<'_>, board: Domination<'_>, visit: Visit<'_>) -> Listing {
    in_tasks(cx, board, |search, queue, threads| {
        let list_task = |task: usize, stop: &Stop, sink: Sink<'_, Queens>| {
            let meter = &Meter::new(stop, Budget::UNLIMITED);
            let flow = search.walk(task, meter, &mut |queens, images| {
                search
                    .solutions(queens, images)
                    .try_for_each(&mut *sink)
                    .map_break(|()| Err(Stopped))
            });
            ended(flow).map(drop)
        };
        queue.list(threads, &list_task, &mut |queens| visit(&queens))
    })
}

pub fn count(cx: &Context<'_>, board: Domination<'_>, found: &mut u128) -> Counting {
    let counted = in_tasks(cx, board, |search, queue, threads| {
        queue.count(threads, found, &|task, stop, count| {
            let meter = &Meter::new(stop, Budget::UNLIMITED);
            let flow = search.walk(task, meter, &mut |queens, images| {
                *count += match board.is_bare() {
                    true => images.len(),
                    false => search.solutions(queens, images).count(),
                } as u128;
                ControlFlow::Continue(())
            });
            ended(flow).map(drop)
        })
    });
    Ok(counted?.method)
}

/// Has `job` go through this run's tasks, on so many threads.
fn in_tasks<T>(
    cx: &Context<'_>,
    board: Domination<'_>,
    job: impl FnOnce(&Search<'_>, &TaskQueue<'_>, usize) -> Attempt<T>,
) -> Attempt<Credited<T>> {
    cx.answer(Method::Frames, |stage| {
        let search = Search::new(board);
        let tasks = search.boxes.len() as u64;
        cx.share.describe([tasks, search.boxes.lattices() as u64]);
        let queue = cx.deal(tasks)?;
        let is_short = board.queens < THREADED_QUEENS || tasks == 0;
        let result = job(&search, &queue, if is_short { 1 } else { cx.threads });
        stage.add_nodes(search.steps.into_inner());
        result
    })
}

/// Takes dominating queens, with the symmetries that make all the placements that they stand for.
type Found<'a> = &'a mut dyn FnMut(&[Square], &[Symmetry]) -> Flow;

struct Search<'a> {
    board: Domination<'a>,
    boxes: Boxes,
    steps: AtomicU64,
}

impl<'a> Search<'a> {
    fn new(board: Domination<'a>) -> Self {
        Self { board, boxes: Boxes::new(board), steps: 0.into() }
    }

    /// Takes one task through the three stages.
    ///
    /// Of the patterns of empty rows and columns that are images of each other, only one is
    /// searched. So a placement stands for one more with each of the other patterns.
    fn walk(&self, task: usize, meter: &Meter<'_>, found: Found<'_>) -> Flow {
        let board = self.board;
        let Some(root) = self.boxes.get(task) else { return ControlFlow::Continue(()) };
        let at_leaf = &mut |lines: &Lines| {
            if task >= self.boxes.lattices() && lines.is_in_lattice() {
                return ControlFlow::Continue(());
            }
            let images = LazyCell::new(|| {
                board.symmetries().unique_by(|&symmetry| lines.pattern(symmetry)).collect_vec()
            });
            loads::deal(lines, board, meter, &mut |loads| {
                Placer::new(board.shape, loads, meter).place(&mut |queens| found(queens, &images))
            })
        };
        let flow = Walk { board, root, meter, at_leaf }.dispatch();
        self.steps.fetch_add(meter.steps.get(), Ordering::Relaxed);
        flow
    }

    fn first(&self, task: usize, meter: &Meter<'_>) -> Attempt<Option<Queens>> {
        let mut first = None;
        let flow = self.walk(task, meter, &mut |queens, images| {
            first = self.solutions(queens, images).next();
            break_if(first.is_some()).map_break(Ok)
        });
        ended(flow).map(|_| first)
    }

    /// The `images` of `queens` that solve the problem.
    fn solutions(&self, queens: &[Square], images: &[Symmetry]) -> impl Iterator<Item = Queens> {
        let board = self.board;
        images.iter().filter_map(move |image| board.solution(image.squares(queens, board.shape)))
    }
}
