//! The bottom of the search on a full, dense board, 512 nodes at a time.
//!
//! One node at a time, most of the search's time goes on mispredicted jumps and on waiting for the
//! last result. So a small subtree is searched in batches, by code whose jumps do not depend on the
//! nodes.
//!
//! A *node* here is a mask of 128 bits, with a bit for each line of the [`Subtree`] that is still
//! open. That is all that the search needs, as a square of the subtree is still free just when its
//! four lines are open. The nodes that are still to visit wait on a [`Stack`], and each step does
//! this:
//!
//! 1. It takes up to 512 nodes from the top and *bit-slices* them, which is to transpose them as a
//!    matrix of bits. The result is one 512-bit word, a *plane*, for each line. Bit `i` of a plane
//!    belongs to node `i`.
//! 2. It ANDs the planes of each square's four lines, which says in which nodes that square is
//!    free.
//! 3. It adds up the planes of the squares of each row and column, as a hardware adder would, and
//!    so finds the [`tightest`] open line of every node at once.
//! 4. It transposes each node's chosen line back. For each free square there, it pushes a child:
//!    the node without the four lines of that square.
//!
//! A node whose tightest line has no free square gets no child, and a node with no open row or
//! column is a solution. For example, take three nodes in which row 0 is open in the first two, and
//! column 0 in the last two. Their planes are `110` and `011`, so with open diagonals the square
//! 0,0 has the plane `010`.
//!
//! In a long search, a [`weight_test`] before step 4 ends some more nodes by a counting argument.
//!
//! A node does not remember its queens, so the batch search can only count solutions. The ordinary
//! [walk](super::walk) reaches it through `Packed::shortcut`, which calls [`BatchSearch::explore`].
//! When that reports a solution and the queens are wanted, the walk goes one level down and asks
//! again for each child.

mod planes;
mod stack;
mod subtree;
#[cfg(test)]
mod tests;
mod tightest;
mod weight_test;

use std::ops::ControlFlow;
use std::ops::RangeInclusive;

use planes::Planes;
use stack::Stack;
use subtree::Subtree;
use weight_test::{WeightTest, line_weights};

use super::position::{OnStep, Step};
use crate::board::Direction;
use crate::context::Flow;
use crate::model::Lines;
use crate::runtime::simd::{PLANE_WORDS, Plane, Simd, vectorised};

/// The numbers of free squares for which a subtree suits the batch search. With fewer, its batches
/// stay mostly empty. With more, a step is slow, as it goes over all of them.
pub const SQUARES: RangeInclusive<u64> = 96..=planes::SQUARES as u64;
/// A subtree with at most this many free squares is not cut into tasks, as that would leave many
/// batches half empty.
pub const GRAIN: u64 = 208;
/// With fewer squares than this in an average row, it pays more to learn from failures, node by
/// node.
const MIN_SQUARES_IN_A_ROW: usize = 9;
/// On a board with more lines than this, few subtrees are within the limits of a [`Subtree`].
const MAX_LINES: usize = 200;

/// Finding the line weights takes as long as a few hundred steps, which only a long search gets
/// back.
const STEPS_BEFORE_WEIGHING: u64 = 8192;
/// The weight test pays if it ends one node in this many.
const NODES_FOR_EACH_CUT: i64 = 16;
/// While it does not pay, it is still tried in one step of this many.
const STEPS_FOR_EACH_TRIAL: u64 = 16;

#[derive(Clone)]
pub struct BatchSearch<'a, S: Simd> {
    simd: S,
    board: Lines<'a>,
    /// It is made when it is first needed, as that takes longer than many a search.
    workspace: Option<Box<Workspace<S::Plane>>>,
    /// The weight of each line of the board, once the search has run long enough to want them.
    weights: Option<Vec<i32>>,
    steps: u64,
}

#[derive(Clone)]
struct Workspace<P> {
    planes: Planes<P>,
    stack: Stack<P>,
    /// One word for each node of the batch: the line that it branches on, and that line's free
    /// squares.
    choices: [P; 64],
    /// What the weight test has saved so far, less what it has cost, in nodes that it has tested.
    profit: i64,
}

impl<'a, S: Simd> BatchSearch<'a, S> {
    /// `None` unless every row and column of `board` must get a queen, and it is small and dense.
    pub fn new(simd: S, board: Lines<'a>) -> Option<Self> {
        let suits = Direction::STRAIGHT
            .iter()
            .all(|&direction| board.along(direction).len() == board.add())
            && board.squares().len() >= MIN_SQUARES_IN_A_ROW * board.add()
            && board.groups().count() <= MAX_LINES;
        suits.then_some(Self { simd, board, workspace: None, weights: None, steps: 0 })
    }

    /// Goes through the ways to fill the rows and columns of the `free` squares, which must be
    /// equally many, until `report` breaks. `None` if the squares are past the limits of a
    /// [`Subtree`].
    pub fn explore(&mut self, free: &[u32], report: OnStep<'_>) -> Option<Flow> {
        let simd = self.simd;
        let subtree = Subtree::new(self.board, free)?;
        let none = simd.plane([0; PLANE_WORDS]);
        let workspace = self.workspace.get_or_insert_with(|| {
            let planes = Planes::new(none);
            let stack = Stack::new(none);
            Box::new(Workspace { planes, stack, choices: [none; 64], profit: 0 })
        });
        workspace.stack.restart();
        let mut flow = ControlFlow::Continue(());
        let mut test = None;
        while flow.is_continue() && !workspace.stack.is_empty() {
            self.steps += 1;
            let pays = workspace.profit >= 0 || self.steps.is_multiple_of(STEPS_FOR_EACH_TRIAL);
            let test = (pays && self.steps > STEPS_BEFORE_WEIGHING).then(|| {
                let weights = self.weights.get_or_insert_with(|| line_weights(self.board));
                &*test.get_or_insert_with(|| WeightTest::new(&subtree, weights))
            });
            flow = report(workspace.step(simd, &subtree, test));
        }
        Some(flow)
    }
}

impl<P: Plane> Workspace<P> {
    /// Replaces the batch on top of the stack by its children.
    fn step(&mut self, simd: impl Simd, subtree: &Subtree, test: Option<&WeightTest>) -> Step {
        let Self { planes, stack, choices, profit } = self;
        vectorised!(simd, || {
            let taken = stack.take(planes);
            tightest::mark_free(subtree, planes);
            let widths = tightest::compare_lines(subtree, planes);
            tightest::write_choices(subtree, planes, choices);
            let mut parents = taken & (widths.one | widths.two | widths.three | widths.more);
            if let Some(test) = test {
                let cut = parents & test.heavy_enough(planes).not();
                *profit += NODES_FOR_EACH_CUT * cut.count() as i64 - taken.count() as i64;
                parents = parents ^ cut;
            }
            stack.branch(parents, &widths, choices, &subtree.moves);
            Step { nodes: taken.count(), solutions: (taken & widths.finished).count() }
        })
    }
}
