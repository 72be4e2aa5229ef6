//! What an engine says of its reasoning, so that a proof can be written from it.

use std::io;

use crate::board::Square;
use crate::model::Groups;

/// The log keeps a *target*, "so many queens are on these squares", and the queens that are assumed.
/// Whatever follows from them and from the earlier steps by unit propagation needs no step.
///
/// A `board` is any subset of the problem's own.
pub trait Log {
    /// Whether propagation alone sees that every group of a family must get a queen.
    fn requires(&self, family: usize) -> bool;

    /// Supposes that `square` has a queen.
    fn assume(&mut self, square: Square) -> io::Result<()>;

    /// Supposes that more than `most` queens are on `part`, which is then the target.
    fn assume_more(&mut self, part: &[Square], most: usize) -> io::Result<()>;

    /// Propagation now contradicts the last assumption. A part, and the queens that it may have, are
    /// then taken out of the target.
    fn refuted(&mut self) -> io::Result<()>;

    /// Takes a group, and one queen, out of the target.
    fn spend(&mut self, board: &Groups, group: usize) -> io::Result<()>;

    /// Sets the target, `unit` times over, against groups with these weights.
    fn weigh(
        &mut self,
        board: &Groups,
        weights: &mut dyn Iterator<Item = (usize, u64)>,
        unit: u64,
    ) -> io::Result<()>;
}
