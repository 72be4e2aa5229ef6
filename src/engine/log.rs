//! The interface through which an engine explains a refutation, so that a proof can be written from
//! it. The engine speaks of squares and groups, and needs to know no proof format.

use std::io;

use crate::board::{Label, Square};
use crate::model::Groups;

/// Receives the steps of a refutation.
///
/// The log keeps a stack of assumptions, and a *target*: the claim to refute, which is that some
/// squares hold at least so many queens. At first the target is the problem's own, that the free
/// squares hold all the queens to add. Whatever follows from these and from earlier steps by unit
/// propagation needs no step.
///
/// For example, to refute a row with two free squares, an engine calls [`Self::assume`] for the
/// first, explains why that fails, and calls [`Self::refuted`]. If the row needs a queen,
/// propagation then puts it on the second.
///
/// A `board` argument may be any subset of the problem's own squares and groups.
pub trait Log {
    /// Whether unit propagation alone sees that every group of `family` must get a queen.
    fn requires(&self, family: usize) -> bool;

    /// Supposes that `square` has a queen.
    fn assume(&mut self, square: Square) -> io::Result<()>;

    /// Supposes that more than `most` queens are on `part`, which becomes the target.
    fn assume_more(&mut self, part: &[Square], most: usize) -> io::Result<()>;

    /// Says that propagation contradicts the last assumption, which is withdrawn and its negation
    /// learned. If it came from [`Self::assume_more`], the earlier target returns, less the squares
    /// of `part` and `most` queens.
    fn refuted(&mut self) -> io::Result<()>;

    /// Takes the squares of `group` out of the target, and with them the one queen that they can
    /// hold. For example, "these squares hold 5 queens" becomes "those outside row 0 hold 4".
    fn spend(&mut self, board: &Groups, group: usize) -> io::Result<()>;

    /// Derives a linear combination: `unit` times the target, plus "at most one queen" for each of
    /// these groups times its weight, plus the `others` as a certificate weighs them. The sum is
    /// either a contradiction, or rules out by propagation the squares whose groups together weigh
    /// too much.
    fn weigh(
        &mut self,
        board: &Groups,
        weights: &mut dyn Iterator<Item = (usize, i64)>,
        others: &[(Label, i64)],
        unit: i64,
    ) -> io::Result<()>;
}
