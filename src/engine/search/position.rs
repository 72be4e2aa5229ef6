//! What the search needs of a board, and the one depth-first walk over it.

use std::ops::ControlFlow;

use super::swarm::Yield;
use crate::engine::run::Ending;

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

    /// How many queens are still to add.
    fn missing(&self) -> usize;

    /// Moves that split the solutions between them: those of the tightest row or column. `salt`
    /// varies their order. A queen must be missing.
    fn choices(&mut self, salt: u32) -> Self::Choices;

    fn next(&self, choices: &mut Self::Choices) -> Option<Move>;

    fn free_squares(&self) -> u64;

    fn is_free(&self, square: u32) -> bool;

    /// Counts the solutions below this node in some faster way than by walking, if there is one.
    /// With `any`, the count may stop short once it is above zero.
    fn shortcut(&mut self, _any: bool) -> Option<Yield> {
        None
    }

    /// Appends the number of each square that has a queen.
    fn queens(&self, squares: &mut Vec<u32>);

    /// A pause every so many nodes, in which to update the branching heuristic.
    fn learn(&mut self);

    /// How many nodes take about a tenth of a millisecond.
    fn pace(&self) -> u64;

    /// Calls `work`, compiled for this position's instruction set.
    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R;
}

/// Takes the squares of a solution by their numbers.
pub type Found<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// One thread's walk, and its tally.
pub struct Walk<'a> {
    /// Without a visitor, solutions are only counted.
    pub visit: Option<Found<'a>>,
    pub solutions: u128,
    /// Whether the visitor wants just one solution, so that it pays to ask first if there is any.
    wants_one: bool,
    nodes: u64,
    /// The placements of shortcuts.
    swarmed: u64,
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
            swarmed: 0,
            salt,
            must_stop,
            next_pause: 0,
            squares: Vec::new(),
        }
    }

    pub fn for_one(self) -> Self {
        Self { wants_one: true, ..self }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes + self.swarmed
    }

    /// The work so far, in the nodes of [`Position::pace`] and of budgets.
    #[inline(always)]
    pub fn effort(&self) -> u64 {
        self.nodes + self.swarmed / 16
    }

    /// Goes through every solution below `position`, for at most `budget` nodes, and leaves the
    /// position as it was.
    pub fn explore<P: Position>(&mut self, position: &mut P, budget: u64) -> Ending {
        let last_node = self.effort().saturating_add(budget);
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
        self.pause_if_due(position, last_node)?;
        if self.is_settled_by_shortcut(position) {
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
            self.nodes += 1;
            self.pause_if_due(position, last_node)?;
            if !position.play(step) {
                continue;
            }
            if self.is_leaf(position) {
                let flow = self.record(position);
                position.undo();
                flow?;
            } else if self.is_settled_by_shortcut(position) {
                position.undo();
            } else {
                above.push(choices);
                choices = position.choices(self.salt.wrapping_mul(self.nodes as u32 | 1));
            }
        }
    }

    #[inline(always)]
    fn pause_if_due(
        &mut self,
        position: &mut impl Position,
        last_node: u64,
    ) -> ControlFlow<Ending> {
        let effort = self.effort();
        if effort > self.next_pause {
            if effort > last_node || (self.must_stop)(effort) {
                return ControlFlow::Break(Ending::Stopped);
            }
            self.next_pause = last_node.min(effort + position.pace());
            position.learn();
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn is_settled_by_shortcut(&mut self, position: &mut impl Position) -> bool {
        let counting = self.visit.is_none();
        if !counting && !self.wants_one {
            return false;
        }
        let Some(Yield { solutions, placements }) = position.shortcut(!counting) else {
            return false;
        };
        self.swarmed += placements;
        self.solutions += u128::from(solutions);
        counting || solutions == 0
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
