//! Counting on a board with rows to spare: row by row on bit masks, but for the last two queens.
//!
//! Those take any two of the free squares that are left, unless the two share a line. So a sweep down
//! the remaining rows keeps, for each square, how many free squares above it are on its lines, in
//! binary with one mask to a digit. A board that is its own mirror image is counted by half.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::masks::{self, Attacks, MAX_SIDE, Row};
use super::{Algorithm, Context, JOURNAL_TASKS, Job, Scope, count_of};
use crate::board::ones;
use crate::error::{Attempt, Error};
use crate::model::Model;
use crate::result::{Count, Method};
use crate::runtime::simd::{Simd, Vectorised};
use crate::runtime::{Stop, on_threads};

const TASKS_FOR_EACH_THREAD: usize = 128;
/// A board with no more open rows is counted before a thread has started.
pub const TINY: usize = 9;
const BATCH: usize = 512;

pub struct Sweep;

impl Algorithm for Sweep {
    fn scope(&self) -> Scope {
        Scope { jobs: &[Job::Count], threaded: true, seeded: false, ..Scope::USUAL }
    }

    fn admit(&self, _cx: &Context<'_>, model: &Model<'_>) -> Attempt<()> {
        if !masks::fits(model.problem) || model.add() == 0 || model.is_overfull() {
            Err(Error::Options(
                "the sweep needs queens that fit a plain board of side 64".to_owned(),
            ))?;
        }
        Ok(())
    }

    fn count(&self, cx: &Context<'_>, model: &Model<'_>) -> Attempt<Count> {
        let rows = &masks::rows(model.problem)[..masks::open_rows(model.problem)];
        let root = Node { at: 0, missing: model.add(), attacks: Attacks::default() };
        cx.stage(Method::Sweep, |stage| {
            if model.problem.open_side() <= TINY && !cx.is_journaled() {
                let mut walk = Walk { rows, root, stop: cx.stop, count: 0, nodes: 0 };
                let flow = (&mut walk).dispatch();
                stage.add_nodes(walk.nodes);
                return Ok(if flow.is_break() { Count::Unknown } else { Count::Complete }(
                    walk.count,
                ));
            }
            let wanted =
                if cx.is_journaled() { JOURNAL_TASKS } else { TASKS_FOR_EACH_THREAD * cx.threads };
            let tasks = tasks(rows, model.problem.shape().width, root, wanted);
            let numbers =
                |(node, weight): &(Node, u64)| [node.at as u64, node.attacks.any(), *weight];
            let queue = cx.queue(tasks.len(), tasks.iter().flat_map(numbers))?;
            let (stop, nodes) = (cx.stop, AtomicU64::new(0));
            let work = || {
                queue.work(|task| {
                    let (root, weight) = tasks[task];
                    let mut walk = Walk { rows, root, stop, count: 0, nodes: 0 };
                    let flow = (&mut walk).dispatch();
                    nodes.fetch_add(walk.nodes, Ordering::Relaxed);
                    let count = walk.count * u128::from(weight);
                    flow.map_break(|()| count).map_continue(|()| count)
                });
            };
            on_threads(cx.threads - 1, work, |_| work());
            stage.add_nodes(nodes.into_inner());
            Ok(count_of(&queue))
        })
    }
}

/// The queens that are `missing` go in the rows from `at` on.
#[derive(Clone, Copy)]
struct Node {
    at: usize,
    missing: usize,
    attacks: Attacks,
}

impl Node {
    /// With `queen`, which is one bit or none, in the first of its rows.
    fn next(self, row: Row, queen: u64) -> Self {
        let missing = self.missing - usize::from(queen != 0);
        Self { at: self.at + 1, missing, attacks: self.attacks.below(queen, row.gap) }
    }
}

/// Subtrees, each with how many it stands for.
fn tasks(rows: &[Row], width: usize, root: Node, wanted: usize) -> Vec<(Node, u64)> {
    let mirrored = |free: u64| free.reverse_bits() >> (MAX_SIDE - width);
    let is_symmetric = rows.iter().all(|row| mirrored(row.free) == row.free);
    let (mut tasks, mut pending) = (Vec::new(), std::collections::VecDeque::from([(root, 1)]));
    while tasks.len() + pending.len() < wanted
        && let Some((node, weight)) = pending.pop_front()
    {
        if node.missing <= 2 {
            tasks.push((node, weight));
            continue;
        }
        // Only the first queen off the middle column has a mirror image to stand for.
        let (row, halves) = (rows[node.at], is_symmetric && weight == 1);
        for queen in ones(row.free & !node.attacks.any()).map(|col| 1 << col) {
            if !halves || queen <= mirrored(queen) {
                let images = if halves && queen < mirrored(queen) { 2 } else { weight };
                pending.push_back((node.next(row, queen), images));
            }
        }
        // Rows that stay empty make the largest tasks, so they are split first.
        if rows.len() - node.at > node.missing {
            pending.push_front((node.next(row, 0), weight));
        }
    }
    pending.into_iter().chain(tasks).collect()
}

struct Walk<'a> {
    rows: &'a [Row],
    root: Node,
    stop: &'a Stop,
    count: u128,
    nodes: u64,
}

impl Vectorised for &mut Walk<'_> {
    type Output = ControlFlow<()>;

    /// All that it needs of the instruction set is a population count.
    fn with(self, simd: impl Simd) -> ControlFlow<()> {
        let Node { at, missing, attacks } = self.root;
        self.descend(simd, at, missing, &mut [attacks])
    }
}

impl Walk<'_> {
    /// Goes below a batch of nodes that differ only in their attacks. They take their squares side by
    /// side, so that no branch of the processor depends on one node's luck.
    fn descend(
        &mut self,
        simd: impl Simd,
        top: usize,
        missing: usize,
        batch: &mut [Attacks],
    ) -> ControlFlow<()> {
        simd.run(
            #[inline(always)]
            || {
                let rows = &self.rows[top..];
                if missing <= 2 {
                    self.count += u128::from(match rows.len() {
                        0..=2 => sweep::<1>(rows, missing, batch),
                        3..=4 => sweep::<2>(rows, missing, batch),
                        5..=16 => sweep::<4>(rows, missing, batch),
                        _ => sweep::<6>(rows, missing, batch),
                    });
                    return ControlFlow::Continue(());
                }
                let mut untried = vec![(Attacks::default(), 0); batch.len()];
                let mut children = Vec::with_capacity(BATCH + batch.len());
                for (at, row) in (top..).zip(&rows[..=rows.len() - missing]) {
                    let mut live = 0;
                    for attacks in &mut *batch {
                        let free = row.free & !attacks.any();
                        untried[live] = (*attacks, free);
                        live += usize::from(free != 0);
                        *attacks = attacks.below(0, row.gap);
                    }
                    while live > 0 {
                        let lowest = |&(attacks, free): &(Attacks, u64)| {
                            attacks.below(free & free.wrapping_neg(), row.gap)
                        };
                        children.extend(untried[..live].iter().map(lowest));
                        for parent in 0..std::mem::take(&mut live) {
                            let (attacks, free) = untried[parent];
                            untried[live] = (attacks, free & (free - 1));
                            live += usize::from(free & (free - 1) != 0);
                        }
                        if children.len() >= BATCH || live == 0 {
                            self.nodes += children.len() as u64;
                            if children.len() >= BATCH && self.stop.is_due() {
                                return ControlFlow::Break(());
                            }
                            self.descend(simd, at + 1, missing - 1, &mut children)?;
                            children.clear();
                        }
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }
}

/// The ways to place the last queen, or the last two. `DIGITS` must be enough to count all of `rows`
/// but the last.
#[inline(always)]
fn sweep<const DIGITS: usize>(rows: &[Row], missing: usize, batch: &[Attacks]) -> u64 {
    let mut ways = 0;
    for &(mut attacks) in batch {
        let mut above = [[0_u64; DIGITS]; 3];
        let (mut squares, mut pairs) = (0, 0);
        for row in rows {
            let free = row.free & !attacks.any();
            pairs += squares * u64::from(free.count_ones());
            squares += u64::from(free.count_ones());
            for (direction, digits) in above.iter_mut().enumerate() {
                let mut carry = free;
                for (place, digit) in digits.iter_mut().enumerate() {
                    pairs -= u64::from((free & *digit).count_ones()) << place;
                    let sum = *digit ^ carry;
                    carry &= *digit;
                    *digit = [sum, sum << row.gap, sum >> row.gap][direction];
                }
            }
            attacks = attacks.below(0, row.gap);
        }
        ways += if missing == 1 { squares } else { pairs };
    }
    ways
}
