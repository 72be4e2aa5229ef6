//! What an engine says of its reasoning, so that a proof can be written from it.

use std::io;

use crate::board::Square;
use crate::model::Groups;

/// Takes the steps of a refutation.
///
/// The log keeps the queens that are assumed, and a *target*: a claim that some squares hold so many queens.
/// At first the target is the problem's own, that all the free squares hold `add`. Whatever follows from
/// these and from earlier steps by unit propagation needs no step.
///
/// A `board` below is any subset of the problem's own squares and groups.
pub trait Log {
    /// Whether propagation alone sees that every group of a family must get a queen.
    fn requires(&self, family: usize) -> bool;

    /// Supposes that `square` has a queen.
    fn assume(&mut self, square: Square) -> io::Result<()>;

    /// Supposes that more than `most` queens are on `part`, which becomes the target.
    fn assume_more(&mut self, part: &[Square], most: usize) -> io::Result<()>;

    /// Says that propagation now contradicts the last assumption. If that was about a part, the part and
    /// the queens that it may have are then taken out of the earlier target.
    fn refuted(&mut self) -> io::Result<()>;

    /// Takes a group, and one queen, out of the target.
    fn spend(&mut self, board: &Groups, group: usize) -> io::Result<()>;

    /// Adds "at most one queen" for each of these groups, times its weight, to `unit` times the target.
    /// What is left either is a contradiction, or rules out the squares whose groups weigh too much.
    fn weigh(
        &mut self,
        board: &Groups,
        weights: &mut dyn Iterator<Item = (usize, i64)>,
        unit: i64,
    ) -> io::Result<()>;
}
