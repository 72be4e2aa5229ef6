//! The bottom of the search on a full, dense board, 512 nodes at a time.
//!
//! One node at a time, most of the search's time goes on mispredicted branches and on waiting for
//! the last result. Here a node is just its open lines, in the numbering of its subtree's [`Frame`].
//! The pending nodes wait on a [`Stack`]. A step takes a batch from the top and turns it on its side,
//! so that one plane says which nodes have a line open, and one AND finds a square's state in all of
//! them. Circuits then find each node's [`tightest`] line and weigh it on the [`Scales`], and the
//! children of the survivors go back on the stack.
//!
//! The paths are not kept, so the swarm only counts solutions. The caller goes down to one that it
//! knows to be there.

mod frame;
mod scales;
mod slate;
mod stack;
#[cfg(test)]
mod tests;
mod tightest;

use std::ops::{ControlFlow, RangeInclusive};

use frame::Frame;
use scales::Scales;
use slate::Slate;
use stack::Stack;

use crate::board::{Direction, Incidence};
use crate::engine::bound::line_weights;
use crate::engine::simd::{PLANE_WORDS, Plane, Simd};

/// The free squares of a subtree that suits the swarm. With fewer, its batches stay mostly empty.
/// With more, a step is slow, as it goes over all of them.
pub const SQUARES: RangeInclusive<u64> = 96..=slate::SQUARES as u64;
/// Cutting up a subtree with no more free squares leaves many batches half empty.
pub const GRAIN: u64 = 208;
/// The boards that suit it: with fewer squares in an average row, it pays more to learn from
/// failures, and with more lines, few subtrees fit a frame.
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
pub struct Swarm<'a, S: Simd> {
    simd: S,
    board: &'a Incidence,
    /// Made when it is first needed, as it takes longer than many a search.
    room: Option<Box<Room<S::Plane>>>,
    weights: Option<Vec<i32>>,
    record: Record,
}

#[derive(Clone)]
struct Room<P> {
    slate: Slate<P>,
    stack: Stack<P>,
    choices: [P; 64],
}

/// How much the scales have helped.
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

impl<'a, S: Simd> Swarm<'a, S> {
    /// `None` unless every row and column of `board` must get a queen, and it is small and dense.
    pub fn new(simd: S, board: &'a Incidence, add: usize) -> Option<Self> {
        let suits =
            Direction::STRAIGHT.iter().all(|&direction| board.lines(direction).len() == add)
                && board.squares().len() >= MIN_SQUARES_IN_A_ROW * add
                && board.line_count() <= MAX_LINES;
        suits.then(|| Self { simd, board, room: None, weights: None, record: Record::default() })
    }

    /// Goes through the ways to fill the rows and columns of the `free` squares, which must be equally
    /// many, until `report` breaks. `None` if the squares do not fit a frame.
    pub fn explore<B>(
        &mut self,
        free: &[u32],
        report: &mut dyn FnMut(Step) -> ControlFlow<B>,
    ) -> Option<ControlFlow<B>> {
        let (simd, frame) = (self.simd, Frame::new(self.board, free)?);
        let none = simd.plane([0; PLANE_WORDS]);
        let room = self.room.get_or_insert_with(|| {
            Box::new(Room { slate: Slate::new(none), stack: Stack::new(none), choices: [none; 64] })
        });
        room.stack.restart();
        let mut scales = None;
        while !room.stack.is_empty() {
            let scales = self.record.calls_for_weighing().then(|| {
                &*scales.get_or_insert_with(|| {
                    Scales::new(
                        &frame,
                        self.weights.get_or_insert_with(|| line_weights(self.board)),
                    )
                })
            });
            let flow = report(room.step(simd, &frame, scales, &mut self.record));
            if flow.is_break() {
                return Some(flow);
            }
        }
        Some(ControlFlow::Continue(()))
    }
}

impl<P: Plane> Room<P> {
    fn step(
        &mut self,
        simd: impl Simd<Plane = P>,
        frame: &Frame,
        scales: Option<&Scales>,
        record: &mut Record,
    ) -> Step {
        let Self { slate, stack, choices } = self;
        simd.run(
            #[inline(always)]
            || {
                let mut alive = stack.take(slate);
                let nodes = alive.count();
                tightest::mark_free(frame, slate);
                let widths = tightest::compare_lines(frame, slate);
                tightest::write_choices(frame, slate, choices);
                let solutions = (alive & widths.finished).count();
                record.steps += 1;
                if let Some(scales) = scales {
                    let parents = alive & (widths.one | widths.two | widths.three | widths.more);
                    alive = parents & scales.heavy_enough(slate);
                    record.weighed_steps += 1;
                    record.weighed_nodes += nodes;
                    record.cuts += (parents ^ alive).count();
                }
                stack.branch(alive, &widths, choices, &frame.moves);
                Step { nodes, solutions }
            },
        )
    }
}
