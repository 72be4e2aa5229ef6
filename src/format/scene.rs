//! What a picture of a board shows, whichever format draws it.

use crate::board::{Line, Problem, Square};

/// A board to draw. Every list is sorted and on the board; the queens may attack each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'a> {
    pub n: usize,
    pub fixed: &'a [Square],
    pub added: &'a [Square],
    pub blocked: &'a [Square],
    pub excluded: &'a [Line],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Free,
    Fixed,
    Added,
    Blocked,
    /// On an excluded sum, an excluded difference, or both.
    Excluded {
        sum: bool,
        difference: bool,
    },
}

impl Cell {
    pub fn is_queen(self) -> bool {
        matches!(self, Self::Fixed | Self::Added)
    }
}

impl<'a> Scene<'a> {
    pub fn new(problem: &'a Problem, added: &'a [Square]) -> Self {
        Self {
            n: problem.n(),
            fixed: problem.queens(),
            added,
            blocked: problem.blocked(),
            excluded: problem.excluded(),
        }
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = vec![Cell::Free; self.n];
        if !self.excluded.is_empty() {
            for (col, cell) in cells.iter_mut().enumerate() {
                let lines = Square::new(row, col).lines();
                let [_, _, sum, difference] =
                    lines.map(|line| self.excluded.binary_search(&line).is_ok());
                if sum || difference {
                    *cell = Cell::Excluded { sum, difference };
                }
            }
        }
        for (squares, cell) in
            [(self.blocked, Cell::Blocked), (self.fixed, Cell::Fixed), (self.added, Cell::Added)]
        {
            let from_row = &squares[squares.partition_point(|square| square.row < row)..];
            from_row
                .iter()
                .take_while(|square| square.row == row)
                .for_each(|square| cells[square.col] = cell);
        }
        cells
    }
}
