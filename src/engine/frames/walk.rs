//! The search over the lines of one box. It ends a branch once every row and column is decided and
//! every needy square is covered.

use std::ops::ControlFlow;

use super::lines::Lines;
use super::meter::Meter;
use super::needs::{Diagonal, Matching, Needs};
use super::waste;
use crate::context::Flow;
use crate::model::Domination;
use crate::runtime::simd::{Simd, Vectorised, vectorised};

pub(super) struct Walk<'a> {
    pub board: Domination<'a>,
    pub root: Lines,
    pub meter: &'a Meter<'a>,
    pub at_leaf: &'a mut dyn FnMut(&Lines) -> Flow,
}

/// The walk has no vectors, but gains a third from the instructions that count bits.
impl Vectorised for Walk<'_> {
    type Output = Flow;

    fn with(self, simd: impl Simd) -> Flow {
        vectorised!(simd, || self.run())
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn run(self) -> Flow {
        let board = self.board;
        let mut matching = Matching::new();
        let mut pending = vec![self.root];
        while let Some(mut lines) = pending.pop() {
            self.meter.step()?;
            if propagate(&mut lines, board).is_none() || !lines.may_be_first(board) {
                continue;
            }
            let needs = Needs::of(&lines);
            if !needs.may_do_with(lines.diagonals_left(board.queens), &lines, &mut matching) {
                continue;
            }
            match branches(&lines, &needs, board) {
                Some(both) => pending.extend(both),
                None => (self.at_leaf)(&lines)?,
            }
        }
        ControlFlow::Continue(())
    }
}

/// Makes deductions until none is left. `None` means a contradiction.
#[inline(always)]
fn propagate(lines: &mut Lines, board: Domination<'_>) -> Option<()> {
    loop {
        let before = *lines;
        lines.count(board)?;
        lines.cover();
        lines.is_consistent().then_some(())?;
        waste::limit(lines, board.queens, board.shape.width)?;
        let mut transposed = lines.transposed();
        waste::limit(&mut transposed, board.queens, board.shape.height)?;
        *lines = transposed.transposed();
        lines.is_consistent().then_some(())?;
        if *lines == before {
            return Some(());
        }
    }
}

/// The node with one more line empty, and with that line occupied. A leaf has none.
///
/// The line is the outermost undecided row or column, as the squares near the border have the
/// fewest diagonals to share. But a diagonal that would cover several needy squares goes first,
/// since leaving it empty would force a diagonal through each of them.
#[inline(always)]
fn branches(lines: &Lines, needs: &Needs, board: Domination<'_>) -> Option<[Lines; 2]> {
    // Where little may be wasted, a diagonal is soon refuted either way, so two squares are enough.
    let several = if 2 * board.slack() < board.queens as isize { 2 } else { 4 };
    let row = outermost(lines.undecided_rows(), lines.shape.height);
    let col = outermost(lines.undecided_cols(), lines.shape.width);
    let (squares, diagonal) = needs.fullest();

    let (mut empty, mut occupied) = (*lines, *lines);
    if squares >= several || squares > 0 && row.or(col).is_none() {
        match diagonal {
            Diagonal::Sum(sum) => {
                empty.sums.empty |= 1 << sum;
                occupied.sums.occupied |= 1 << sum;
            }
            Diagonal::Difference(difference) => {
                empty.differences.empty |= 1 << difference;
                occupied.differences.occupied |= 1 << difference;
            }
        }
    } else if let Some((_, row)) = row.filter(|row| col.is_none_or(|col| row.0 <= col.0)) {
        empty.rows.empty |= 1 << row;
        occupied.rows.occupied |= 1 << row;
    } else {
        let (_, col) = col?;
        empty.cols.empty |= 1 << col;
        occupied.cols.occupied |= 1 << col;
    }
    Some([empty, occupied])
}

/// Among some of `count` parallel lines, the least distance to a side of the box, and that line.
#[inline(always)]
fn outermost(lines: u64, count: usize) -> Option<(usize, usize)> {
    let last = lines.checked_ilog2()? as usize;
    let first = lines.trailing_zeros() as usize;
    Some((first, first).min((count - 1 - last, last)))
}
