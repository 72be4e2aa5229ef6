//! What the search needs of a board.

use crate::context::Flow;

/// A branch of the search. A number below the number of squares puts a queen on that square. The
/// higher ones leave a line or a square empty, and each [`Position`] numbers those in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub u32);

/// A board part-way through the search. Every forced queen has been placed, and one more queen on
/// any free square would break no constraint. Each thread works on its own clone.
pub trait Position: Clone + Send + Sync {
    /// The moves of one node that are still to try.
    type Choices;

    /// Makes a move and all that it forces. At a dead end, changes nothing and gives `false`.
    fn play(&mut self, step: Move) -> bool;

    /// Takes back the last move that [`Self::play`] made.
    fn undo(&mut self);

    /// The queens that have been placed, by choice or by force, and whether or not they have
    /// stayed.
    fn nodes(&mut self) -> &mut u64;

    /// How many queens are still to add.
    fn missing(&self) -> usize;

    /// Moves such that each solution follows from exactly one of them: usually the squares of the
    /// tightest line. Only the last move may be other than a queen. `salt` varies their order. At
    /// least one queen must be missing.
    fn choices(&mut self, salt: u32) -> Self::Choices;

    fn next(&self, choices: &mut Self::Choices) -> Option<Move>;

    fn free_squares(&self) -> u64;

    fn is_free(&self, square: u32) -> bool;

    /// Counts the solutions below this node in a faster way than by walking, for as long as
    /// `report` lets it. Returns `None` if there is no such way for this node. The shortcut of a
    /// packed position is the [batch search](super::batch), and that of a wide one is a formula for
    /// the last two queens.
    fn shortcut(&mut self, _report: OnStep<'_>) -> Option<Flow> {
        None
    }

    /// A subtree with at most this many free squares should not be cut into smaller tasks.
    fn grain(&self) -> u64 {
        0
    }

    /// Appends the number of each square that has a queen.
    fn queens(&self, squares: &mut Vec<u32>);

    /// Updates the branching heuristic. The walk calls this at each pause.
    fn learn(&mut self);

    /// The number of branches between two pauses, which take about a tenth of a millisecond.
    fn pace(&self) -> u64;

    /// Calls `work`, compiled for this position's instruction set.
    fn run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R;
}

/// What one step of a [shortcut](Position::shortcut) went through.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub nodes: u64,
    pub solutions: u64,
}

/// Hears of each step of a shortcut, and breaks to end it.
pub type OnStep<'a> = &'a mut dyn FnMut(Step) -> Flow;
