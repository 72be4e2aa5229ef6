//! Coordinates.

use std::fmt;

/// A square of the board: 0-based, with row 0 at the top. Squares sort by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub col: usize,
}

impl Square {
    /// The square in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The four lines through a square of a board, in the order of [`Direction::ALL`].
    pub(crate) fn lines(self) -> [Line; 4] {
        [
            Line::Row(self.row),
            Line::Column(self.col),
            Line::Sum(self.row + self.col),
            Line::Difference(self.row as isize - self.col as isize),
        ]
    }

    pub(crate) fn is_on_board(self, n: usize) -> bool {
        self.row < n && self.col < n
    }

    pub(crate) fn attacks(self, other: Self) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        down == 0 || across == 0 || down == across
    }
}

impl From<(usize, usize)> for Square {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A line along which queens attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    /// The squares with this row.
    Row(usize),
    /// The squares with this column.
    Column(usize),
    /// The diagonal on which `row + col` has this value.
    Sum(usize),
    /// The diagonal on which `row - col` has this value.
    Difference(isize),
}

impl Line {
    pub(crate) fn direction(self) -> Direction {
        match self {
            Self::Row(_) => Direction::Row,
            Self::Column(_) => Direction::Column,
            Self::Sum(_) => Direction::Sum,
            Self::Difference(_) => Direction::Difference,
        }
    }

    /// The row, column, sum or difference that names a line of a board.
    pub(crate) fn number(self) -> isize {
        match self {
            Self::Row(i) | Self::Column(i) | Self::Sum(i) => i as isize,
            Self::Difference(d) => d,
        }
    }

    /// The squares of a line of a board, from the top or the left.
    pub(crate) fn squares(self, n: usize) -> impl ExactSizeIterator<Item = Square> {
        let steps = match self {
            Self::Row(_) | Self::Column(_) => 0..n,
            Self::Sum(sum) => (sum + 1).saturating_sub(n)..n.min(sum + 1),
            Self::Difference(d) => d.max(0) as usize..n.saturating_add_signed(d.min(0)),
        };
        steps.map(move |i| match self {
            Self::Row(row) => Square::new(row, i),
            Self::Column(col) => Square::new(i, col),
            Self::Sum(sum) => Square::new(i, sum - i),
            Self::Difference(d) => Square::new(i, i.wrapping_add_signed(-d)),
        })
    }

    pub(crate) fn is_on_board(self, n: usize) -> bool {
        match self {
            Self::Row(i) | Self::Column(i) => i < n,
            Self::Sum(sum) => sum < 2 * n - 1,
            Self::Difference(d) => d.unsigned_abs() < n,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(col) => write!(f, "column {col}"),
            Self::Sum(sum) => write!(f, "the diagonal row+col={sum}"),
            Self::Difference(d) => write!(f, "the diagonal row-col={d}"),
        }
    }
}

/// One of the four families of parallel lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Row,
    Column,
    Sum,
    Difference,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Sum, Self::Difference];
    /// The directions whose every line holds a queen on a full board.
    pub const STRAIGHT: [Self; 2] = [Self::Row, Self::Column];

    /// The lines of a board in this direction.
    pub fn lines(self, n: usize) -> impl Iterator<Item = Line> {
        let count = if Self::STRAIGHT.contains(&self) { n } else { 2 * n - 1 };
        (0..count).map(move |i| match self {
            Self::Row => Line::Row(i),
            Self::Column => Line::Column(i),
            Self::Sum => Line::Sum(i),
            Self::Difference => Line::Difference(i as isize + 1 - n as isize),
        })
    }
}
