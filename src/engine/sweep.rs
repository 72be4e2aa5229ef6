//! Counting on a board with rows to spare. All but the last two queens are placed row by row on bit
//! masks.
//!
//! The last two take any two of the free squares that are left, unless those share a line. So one
//! sweep down the remaining rows counts them: each free square makes a pair with every free square
//! above it, except those on its own three lines. The sweep keeps the numbers for all the columns
//! at once, in binary, with one mask for each digit.
//!
//! A board that is its own mirror image is counted by half.

use std::sync::atomic::{AtomicU64, Ordering};

use super::masks::{Attacks, MAX_SIDE, Masks, Row};
use crate::context::{Context, Counting};
use crate::result::Method;
use crate::runtime::simd::{Simd, Vectorised, vectorised};
use crate::runtime::{Stop, Stopped, on_threads, ones};
use crate::share::CHECKPOINT_TASKS;

const TASKS_FOR_EACH_THREAD: usize = 128;
/// A board with no more open rows or columns than this is counted faster than a thread starts.
pub const TINY: usize = 9;
/// About this many nodes go down the tree side by side.
const BATCH: usize = 512;

pub fn count(cx: &Context<'_>, board: &Masks, found: &mut u128) -> Counting {
    let rows = &board.rows[..board.open_rows];
    let stop = cx.stop;
    let nodes = AtomicU64::new(0);
    let root = Node { at: 0, missing: board.add, attacks: Attacks::default() };
    let walk = |(root, weight): (Node, u64), found: &mut u128| {
        let mut walk = Walk { rows, root, stop, count: 0, nodes: 0 };
        let ending = (&mut walk).dispatch();
        nodes.fetch_add(walk.nodes, Ordering::Relaxed);
        *found += walk.count * u128::from(weight);
        ending
    };
    cx.stage(Method::Sweep, |stage| {
        let ending = if board.open_side <= TINY && cx.share.checkpoint.is_none() {
            walk((root, 1), found)
        } else {
            let wanted = cx
                .share
                .checkpoint
                .map_or(TASKS_FOR_EACH_THREAD * cx.threads, |_| CHECKPOINT_TASKS);
            let tasks = tasks(rows, board.width, root, wanted);
            let numbers =
                |(node, weight): &(Node, u64)| [node.at as u64, node.attacks.any(), *weight];
            let queue = cx.queue(tasks.len(), tasks.iter().flat_map(numbers))?;
            let work = || queue.work(|task, found| walk(tasks[task], found));
            on_threads(cx.threads - 1, work, |_| work());
            queue.total(found)
        };
        stage.add_nodes(nodes.load(Ordering::Relaxed));
        Ok(ending.map(|()| Method::Sweep)?)
    })
}

/// A subtree: the queens that are `missing` go in the rows from `at` on.
#[derive(Clone, Copy)]
struct Node {
    at: usize,
    missing: usize,
    attacks: Attacks,
}

impl Node {
    /// The node below, after the first row has got `queen`, which is one bit or none.
    fn next(self, row: Row, queen: u64) -> Self {
        let missing = self.missing - usize::from(queen != 0);
        Self { at: self.at + 1, missing, attacks: self.attacks.below(queen, row.gap) }
    }
}

/// Cuts the tree into about `wanted` subtrees. Each has a weight, which is 2 if it also stands for
/// its mirror image.
fn tasks(rows: &[Row], width: usize, root: Node, wanted: usize) -> Vec<(Node, u64)> {
    let mirrored = |free: u64| free.reverse_bits() >> (MAX_SIDE - width);
    let is_symmetric = rows.iter().all(|row| mirrored(row.free) == row.free);
    let mut tasks = Vec::new();
    let mut pending = std::collections::VecDeque::from([(root, 1)]);
    while tasks.len() + pending.len() < wanted
        && let Some((node, weight)) = pending.pop_front()
    {
        if node.missing <= 2 {
            tasks.push((node, weight));
            continue;
        }
        // Only the first queen off the middle column has a mirror image to stand for.
        let row = rows[node.at];
        let halves = is_symmetric && weight == 1;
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

/// The count of one subtree.
struct Walk<'a> {
    rows: &'a [Row],
    root: Node,
    stop: &'a Stop,
    count: u128,
    nodes: u64,
}

impl Vectorised for &mut Walk<'_> {
    type Output = Result<(), Stopped>;

    /// The instruction set matters here only for its population count.
    fn with(self, simd: impl Simd) -> Result<(), Stopped> {
        let Node { at, missing, attacks } = self.root;
        self.descend(simd, at, missing, &mut [attacks])
    }
}

impl Walk<'_> {
    /// Counts below a batch of nodes that differ only in their attacks. In each pass, every node of
    /// the batch takes its next free square. The loops then have no jump that depends on one node,
    /// which the processor would mispredict.
    fn descend(
        &mut self,
        simd: impl Simd,
        top: usize,
        missing: usize,
        batch: &mut [Attacks],
    ) -> Result<(), Stopped> {
        vectorised!(simd, || {
            let rows = &self.rows[top..];
            if missing <= 2 {
                self.count += u128::from(match rows.len() {
                    0..=2 => sweep::<1>(rows, missing, batch),
                    3..=4 => sweep::<2>(rows, missing, batch),
                    5..=16 => sweep::<4>(rows, missing, batch),
                    _ => sweep::<6>(rows, missing, batch),
                });
                return Ok(());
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
                            return Err(Stopped);
                        }
                        self.descend(simd, at + 1, missing - 1, &mut children)?;
                        children.clear();
                    }
                }
            }
            Ok(())
        })
    }
}

/// The ways to place the last queen, or the last two, summed over `batch`. `DIGITS` binary digits
/// must be enough to count all of `rows` but the last.
#[inline(always)]
fn sweep<const DIGITS: usize>(rows: &[Row], missing: usize, batch: &[Attacks]) -> u64 {
    let mut ways = 0;
    for &(mut attacks) in batch {
        // For each of the three directions: how many free squares lie above each square of this
        // row.
        let mut above = [[0_u64; DIGITS]; 3];
        let mut squares = 0;
        let mut pairs = 0;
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
