//! The bottom of the search on a full, dense board, 512 nodes at a time.
//!
//! One node at a time, most of the search's time goes on mispredicted branches and on waiting for
//! the last result. Here a node is just its open lines, in the numbering of its [`Subtree`].
//! The pending nodes wait on a [`Stack`]. A step takes a batch from the top and turns it on its side,
//! so that one plane says which nodes have a line open, and one AND finds a square's state in all of
//! them. Circuits then find each node's [`tightest`] line and give it the [`WeightTest`], and the
//! children of the survivors go back on the stack.
//!
//! The paths are not kept, so the batch search only counts solutions. The caller goes down to one that it
//! knows to be there.

mod planes;
mod stack;
mod subtree;
#[cfg(test)]
mod tests;
mod tightest;
mod weight_test;

use std::ops::{ControlFlow, RangeInclusive};

use planes::Planes;
use stack::Stack;
use subtree::Subtree;
use weight_test::WeightTest;

use crate::board::Direction;
use crate::model::Groups;
use crate::model::line_weights;
use crate::runtime::simd::{PLANE_WORDS, Plane, Simd};

/// The free squares of a subtree that suits the batch search. With fewer, its batches stay mostly empty.
/// With more, a step is slow, as it goes over all of them.
pub const SQUARES: RangeInclusive<u64> = 96..=planes::SQUARES as u64;
/// Cutting up a subtree with no more free squares leaves many batches half empty.
pub const GRAIN: u64 = 208;
/// The boards that suit it: with fewer squares in an average row, it pays more to learn from
/// failures, and with more lines, few subtrees are within the limits.
const MIN_SQUARES_IN_A_ROW: usize = 9;
const MAX_LINES: usize = 200;

/// Finding the line weights takes as long as a few hundred steps, which a short search never gets back.
const STEPS_BEFORE_WEIGHING: u64 = 8192;
/// Weighing pays if it ends one node in this many. Where it does not, it is tried now and then.
const NODES_FOR_EACH_CUT: u64 = 16;
const STEPS_FOR_EACH_TRIAL: u64 = 16;

/// What a step found.
#[derive(Clone, Copy)]
pub struct Step {
    pub nodes: u64,
    pub solutions: u64,
}

#[derive(Clone)]
pub struct BatchSearch<'a, S: Simd> {
    simd: S,
    board: &'a Groups,
    /// Made when it is first needed, as it takes longer than many a search.
    workspace: Option<Box<Workspace<S::Plane>>>,
    weights: Option<Vec<i32>>,
    record: Record,
}

#[derive(Clone)]
struct Workspace<P> {
    planes: Planes<P>,
    stack: Stack<P>,
    choices: [P; 64],
}

/// How much the weights have helped.
#[derive(Clone, Default)]
struct Record {
    steps: u64,
    weighed_steps: u64,
    weighed_nodes: u64,
    cuts: u64,
}

impl Record {
    fn calls_for_weighing(&self) -> bool {
        self.steps >= STEPS_BEFORE_WEIGHING
            && (self.cuts * NODES_FOR_EACH_CUT >= self.weighed_nodes
                || self.weighed_steps * STEPS_FOR_EACH_TRIAL < self.steps)
    }
}

impl<'a, S: Simd> BatchSearch<'a, S> {
    /// `None` unless every row and column of `board` must get a queen, and it is plain, small and dense.
    pub fn new(simd: S, board: &'a Groups, add: usize) -> Option<Self> {
        let suits = board.is_plain()
            && Direction::STRAIGHT.iter().all(|&direction| board.lines(direction).len() == add)
            && board.squares().len() >= MIN_SQUARES_IN_A_ROW * add
            && board.count() <= MAX_LINES;
        suits.then(|| Self {
            simd,
            board,
            workspace: None,
            weights: None,
            record: Record::default(),
        })
    }

    /// Goes through the ways to fill the rows and columns of the `free` squares, which must be equally
    /// many, until `report` breaks. `None` if the squares are past the limits of a [`Subtree`].
    pub fn explore<B>(
        &mut self,
        free: &[u32],
        report: &mut dyn FnMut(Step) -> ControlFlow<B>,
    ) -> Option<ControlFlow<B>> {
        let (simd, subtree) = (self.simd, Subtree::new(self.board, free)?);
        let none = simd.plane([0; PLANE_WORDS]);
        let workspace = self.workspace.get_or_insert_with(|| {
            Box::new(Workspace {
                planes: Planes::new(none),
                stack: Stack::new(none),
                choices: [none; 64],
            })
        });
        workspace.stack.restart();
        let mut weight_test = None;
        while !workspace.stack.is_empty() {
            let weight_test = self.record.calls_for_weighing().then(|| {
                &*weight_test.get_or_insert_with(|| {
                    WeightTest::new(
                        &subtree,
                        self.weights.get_or_insert_with(|| line_weights(self.board)),
                    )
                })
            });
            let flow = report(workspace.step(simd, &subtree, weight_test, &mut self.record));
            if flow.is_break() {
                return Some(flow);
            }
        }
        Some(ControlFlow::Continue(()))
    }
}

impl<P: Plane> Workspace<P> {
    fn step(
        &mut self,
        simd: impl Simd<Plane = P>,
        subtree: &Subtree,
        weight_test: Option<&WeightTest>,
        record: &mut Record,
    ) -> Step {
        let Self { planes, stack, choices } = self;
        simd.run(
            #[inline(always)]
            || {
                let mut alive = stack.take(planes);
                let nodes = alive.count();
                tightest::mark_free(subtree, planes);
                let widths = tightest::compare_lines(subtree, planes);
                tightest::write_choices(subtree, planes, choices);
                let solutions = (alive & widths.finished).count();
                record.steps += 1;
                if let Some(weight_test) = weight_test {
                    let parents = alive & (widths.one | widths.two | widths.three | widths.more);
                    alive = parents & weight_test.heavy_enough(planes);
                    record.weighed_steps += 1;
                    record.weighed_nodes += nodes;
                    record.cuts += (parents ^ alive).count();
                }
                stack.branch(alive, &widths, choices, &subtree.moves);
                Step { nodes, solutions }
            },
        )
    }
}
