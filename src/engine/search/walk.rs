//! The one depth-first walk, over any [`Position`].
//!
//! The walk pauses about every tenth of a millisecond. In a pause it asks whether to stop, and lets
//! the position update its branching heuristic.

use std::ops::ControlFlow;

use super::position::Position;
use crate::context::Flow;
use crate::runtime::simd::vectorised;
use crate::runtime::{Budget, Stopped};

/// The cost of the work between two pauses.
pub const PAUSE: Budget = Budget::microseconds(100);

/// Takes the squares of a solution by their numbers, and breaks when it has had enough.
pub type Found<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// About this many steps of a shortcut fit between two pauses.
const STEPS_IN_A_PAUSE: u64 = 32;

/// One thread's walk, and what it has found.
pub struct Walk<'a> {
    /// Without a visitor, solutions are only counted.
    pub visit: Option<Found<'a>>,
    pub solutions: u128,
    /// Whether the visitor wants just one solution, so that it pays to ask first if there is any.
    wants_one: bool,
    /// The nodes of the shortcuts. The position counts the others.
    pub nodes: u64,
    /// The work so far, counted in branches.
    pub effort: u64,
    /// Varies the order in which the squares of a line are tried. With 0, they go from the first.
    pub salt: u32,
    /// Is given the effort so far at each pause, and says whether to stop.
    pub must_stop: &'a dyn Fn(u64) -> bool,
    next_pause: u64,
    squares: Vec<u32>,
}

impl<'a> Walk<'a> {
    pub fn new(visit: Option<Found<'a>>, salt: u32, must_stop: &'a dyn Fn(u64) -> bool) -> Self {
        Self {
            visit,
            solutions: 0,
            wants_one: false,
            nodes: 0,
            effort: 0,
            salt,
            must_stop,
            next_pause: 0,
            squares: Vec::new(),
        }
    }

    pub fn for_one(self) -> Self {
        Self { wants_one: true, ..self }
    }

    /// Goes through every solution below `position`, for at most `budget` branches, and leaves the
    /// position as it was.
    pub fn explore<P: Position>(&mut self, position: &mut P, budget: u64) -> Flow {
        let last_node = self.effort.saturating_add(budget);
        self.next_pause = self.next_pause.min(last_node);
        vectorised!(position, |position| {
            // The choices of the nodes above the current one.
            let mut above = Vec::new();
            let flow = self.descend(position, &mut above, last_node);
            above.iter().for_each(|_| position.undo());
            flow
        })
    }

    #[inline(always)]
    fn descend<P: Position>(
        &mut self,
        position: &mut P,
        above: &mut Vec<P::Choices>,
        last_node: u64,
    ) -> Flow {
        if self.is_leaf(position) {
            return self.record(position);
        }
        self.pause_and_learn(position, last_node)?;
        if self.is_settled_by_shortcut(position, last_node)? {
            return ControlFlow::Continue(());
        }
        let mut choices = position.choices(self.salt);
        loop {
            let Some(step) = position.next(&mut choices) else {
                let Some(parent) = above.pop() else { return ControlFlow::Continue(()) };
                position.undo();
                choices = parent;
                continue;
            };
            self.effort += 1;
            self.pause_and_learn(position, last_node)?;
            if !position.play(step) {
                continue;
            }
            if self.is_leaf(position) {
                let flow = self.record(position);
                position.undo();
                flow?;
                continue;
            }
            let settled = self.is_settled_by_shortcut(position, last_node);
            if settled == ControlFlow::Continue(false) {
                above.push(choices);
                choices = position.choices(self.salt.wrapping_mul(self.effort as u32 | 1));
            } else {
                position.undo();
                settled?;
            }
        }
    }

    #[inline(always)]
    fn pause_and_learn(&mut self, position: &mut impl Position, last_node: u64) -> Flow {
        if self.pause_if_due(position.pace(), last_node)? {
            position.learn();
        }
        ControlFlow::Continue(())
    }

    /// Pauses if it is time to, and says whether it was.
    #[inline(always)]
    fn pause_if_due(&mut self, pace: u64, last_node: u64) -> Flow<bool> {
        let is_due = self.effort > self.next_pause;
        if is_due {
            if self.effort > last_node || (self.must_stop)(self.effort) {
                return ControlFlow::Break(Err(Stopped));
            }
            self.next_pause = last_node.min(self.effort + pace);
        }
        ControlFlow::Continue(is_due)
    }

    /// Takes the position's [shortcut](Position::shortcut), such as the batch search, if it has
    /// one. Says whether that has dealt with the whole subtree. A shortcut only counts, so it is of
    /// no use to a walk that lists.
    #[inline(always)]
    fn is_settled_by_shortcut(
        &mut self,
        position: &mut impl Position,
        last_node: u64,
    ) -> Flow<bool> {
        // A search for one solution takes no shortcut before its first pause. A batch goes through
        // thousands of nodes side by side, and an easy problem needs only a few.
        let pace = position.pace();
        if self.visit.is_some() && (!self.wants_one || self.effort < pace) {
            return ControlFlow::Continue(false);
        }
        let flow = position.shortcut(&mut |step| {
            self.nodes += step.nodes;
            self.effort += pace.div_ceil(STEPS_IN_A_PAUSE);
            if self.wants_one && step.solutions > 0 {
                return ControlFlow::Break(Ok(()));
            }
            self.solutions += u128::from(step.solutions);
            self.pause_if_due(pace, last_node).map_continue(|_| ())
        });
        match flow {
            // A shortcut that has seen a solution cannot name it, so the walk goes on down to fetch
            // it. It takes the shortcut again at each child, and so enters only those that have a
            // solution.
            None | Some(ControlFlow::Break(Ok(()))) => ControlFlow::Continue(false),
            Some(flow) => flow.map_continue(|()| true),
        }
    }

    /// Whether there is nothing to branch on. A count stops one queen early, as each free square is
    /// then one solution.
    #[inline(always)]
    fn is_leaf(&self, position: &impl Position) -> bool {
        position.missing() <= usize::from(self.visit.is_none())
    }

    #[inline(always)]
    fn record(&mut self, position: &impl Position) -> Flow {
        let Some(visit) = &mut self.visit else {
            self.solutions +=
                u128::from(if position.missing() == 0 { 1 } else { position.free_squares() });
            return ControlFlow::Continue(());
        };
        self.squares.clear();
        position.queens(&mut self.squares);
        visit(&self.squares).map_break(Ok)
    }
}
