//! What the search needs of a board, and the one depth-first walk over it.

use std::ops::ControlFlow;

use super::batch::Step;
use crate::engine::Ending;

/// A branch: a queen on a square, or a line left empty. Each [`Position`] numbers its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub u32);

/// A board part-way through the search. A line that must hold a queen and has one square left has
/// always been given it. Each thread works on its own clone.
pub trait Position: Clone + Send + Sync {
    /// The moves of one node that are still to try.
    type Choices;

    /// Makes a move and all that it forces. At a dead end, changes nothing and gives `false`.
    fn play(&mut self, step: Move) -> bool;

    /// Takes back the last move that [`Self::play`] made.
    fn undo(&mut self);

    /// The queens that have been placed, by choice or by force, and whether or not they have stayed.
    fn nodes(&mut self) -> &mut u64;

    /// How many queens are still to add.
    fn missing(&self) -> usize;

    /// Moves that split the solutions between them: those of the tightest row or column. `salt`
    /// varies their order. A queen must be missing.
    fn choices(&mut self, salt: u32) -> Self::Choices;

    fn next(&self, choices: &mut Self::Choices) -> Option<Move>;

    fn free_squares(&self) -> u64;

    fn is_free(&self, square: u32) -> bool;

    /// Counts the solutions below this node in some faster way than by walking, if there is one, for
    /// as long as `report` lets it.
    fn shortcut(&mut self, _report: OnStep<'_>) -> Option<ControlFlow<Ending>> {
        None
    }

    /// A subtree with no more free squares than this is quickest to search whole.
    fn grain(&self) -> u64 {
        0
    }

    /// Appends the number of each square that has a queen.
    fn queens(&self, squares: &mut Vec<u32>);

    /// A pause every so many nodes, in which to update the branching heuristic.
    fn learn(&mut self);

    /// How many branches take about a tenth of a millisecond.
    fn pace(&self) -> u64;

    /// Calls `work`, compiled for this position's instruction set.
    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R;
}

/// Takes the squares of a solution by their numbers.
pub type Found<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// Hears of each step of a shortcut.
pub type OnStep<'a> = &'a mut dyn FnMut(Step) -> ControlFlow<Ending>;

/// What a search, or a part of one, came to.
#[derive(Clone, Copy, Debug)]
pub struct Explored {
    pub ending: Ending,
    /// If they were counted.
    pub solutions: u128,
    pub nodes: u64,
}

impl Explored {
    pub const fn ending(ending: Ending) -> Self {
        Self { ending, solutions: 0, nodes: 0 }
    }
}

/// A step of a shortcut takes about as long as this many nodes.
const EFFORT_OF_A_STEP: u64 = 32;

/// A batch goes through thousands of nodes side by side, where an easy problem needs a few.
const PLAIN_EFFORT: u64 = 1024;

/// One thread's walk, and what it has found.
pub struct Walk<'a> {
    /// Without a visitor, solutions are only counted.
    pub visit: Option<Found<'a>>,
    pub solutions: u128,
    /// Whether the visitor wants just one solution, so that it pays to ask first if there is any.
    wants_one: bool,
    /// The nodes of the shortcuts. The position counts the others.
    pub nodes: u64,
    /// The work so far, in the branches of [`Position::pace`] and of budgets.
    pub effort: u64,
    pub salt: u32,
    /// Is given the effort so far at each pause, and says whether to stop.
    pub must_stop: &'a dyn Fn(u64) -> bool,
    next_pause: u64,
    squares: Vec<u32>,
}

impl<'a> Walk<'a> {
    pub fn new(visit: Option<Found<'a>>, salt: u32, must_stop: &'a dyn Fn(u64) -> bool) -> Self {
        let (solutions, wants_one, nodes, effort, next_pause, squares) = Default::default();
        Self { visit, solutions, wants_one, nodes, effort, salt, must_stop, next_pause, squares }
    }

    pub fn for_one(self) -> Self {
        Self { wants_one: true, ..self }
    }

    /// Goes through every solution below `position`, for at most `budget` nodes, and leaves the
    /// position as it was.
    pub fn explore<P: Position>(&mut self, position: &mut P, budget: u64) -> Ending {
        let last_node = self.effort.saturating_add(budget);
        self.next_pause = self.next_pause.min(last_node);
        position.run(
            #[inline(always)]
            |position| {
                // The choices of the nodes above the current one.
                let mut above = Vec::new();
                let flow = self.descend(position, &mut above, last_node);
                above.iter().for_each(|_| position.undo());
                flow.break_value().unwrap_or(Ending::Exhausted)
            },
        )
    }

    #[inline(always)]
    fn descend<P: Position>(
        &mut self,
        position: &mut P,
        above: &mut Vec<P::Choices>,
        last_node: u64,
    ) -> ControlFlow<Ending> {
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
    fn pause_and_learn(
        &mut self,
        position: &mut impl Position,
        last_node: u64,
    ) -> ControlFlow<Ending> {
        if self.pause_if_due(position.pace(), last_node)? {
            position.learn();
        }
        ControlFlow::Continue(())
    }

    /// Says whether it was due.
    #[inline(always)]
    fn pause_if_due(&mut self, pace: u64, last_node: u64) -> ControlFlow<Ending, bool> {
        let is_due = self.effort > self.next_pause;
        if is_due {
            if self.effort > last_node || (self.must_stop)(self.effort) {
                return ControlFlow::Break(Ending::Stopped);
            }
            self.next_pause = last_node.min(self.effort + pace);
        }
        ControlFlow::Continue(is_due)
    }

    #[inline(always)]
    fn is_settled_by_shortcut(
        &mut self,
        position: &mut impl Position,
        last_node: u64,
    ) -> ControlFlow<Ending, bool> {
        if self.visit.is_some() && (!self.wants_one || self.effort < PLAIN_EFFORT) {
            return ControlFlow::Continue(false);
        }
        let pace = position.pace();
        let flow = position.shortcut(&mut |step| {
            (self.nodes, self.effort) = (self.nodes + step.nodes, self.effort + EFFORT_OF_A_STEP);
            if self.wants_one && step.solutions > 0 {
                return ControlFlow::Break(Ending::Declined);
            }
            self.solutions += u128::from(step.solutions);
            self.pause_if_due(pace, last_node).map_continue(|_| ())
        });
        match flow {
            // To get a solution that is known to be there, the walk goes on down.
            None | Some(ControlFlow::Break(Ending::Declined)) => ControlFlow::Continue(false),
            Some(flow) => flow.map_continue(|()| true),
        }
    }

    /// When counting, the last queen may go on any free square.
    #[inline(always)]
    fn is_leaf(&self, position: &impl Position) -> bool {
        position.missing() <= usize::from(self.visit.is_none())
    }

    #[inline(always)]
    fn record(&mut self, position: &impl Position) -> ControlFlow<Ending> {
        let Some(visit) = &mut self.visit else {
            self.solutions +=
                u128::from(if position.missing() == 0 { 1 } else { position.free_squares() });
            return ControlFlow::Continue(());
        };
        self.squares.clear();
        position.queens(&mut self.squares);
        visit(&self.squares).map_break(|()| Ending::Declined)
    }
}
