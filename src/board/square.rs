//! Coordinates: squares, the shape of a board, and the lines along which queens attack.

use std::str::FromStr;

use derive_more::{Display, From};
use serde::{Deserialize, Serialize};

/// The longest side of a board. Its lines take 40 MB as bits, and a full placement 800 MB.
pub(crate) const MAX_N: usize = 50_000_000;

/// A square of the board: 0-based, with row 0 at the top. Squares sort by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, From)]
#[display("{row},{col}")]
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

    /// The line through this square in one direction.
    pub(crate) fn line(self, direction: Direction) -> Line {
        self.lines()[direction as usize]
    }

    pub(crate) fn is_on_board(self, shape: Shape) -> bool {
        self.row < shape.height && self.col < shape.width
    }
}

/// The size of a board. It is displayed as `4x8`, and parses from that or from one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display("{height}x{width}")]
pub struct Shape {
    /// The number of rows.
    pub height: usize,
    /// The number of columns.
    pub width: usize,
}

impl Shape {
    /// A board of `n` rows and `n` columns.
    pub const fn square(n: usize) -> Self {
        Self { height: n, width: n }
    }

    pub(crate) fn is_square(self) -> bool {
        self.height == self.width
    }

    pub(crate) fn shorter(self) -> usize {
        self.height.min(self.width)
    }

    pub(crate) fn longer(self) -> usize {
        self.height.max(self.width)
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        itertools::iproduct!(0..self.height, 0..self.width).map(Square::from)
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (height, width) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let expected = "expected a side such as 8, or ROWSxCOLUMNS such as 4x8";
        let side = |side: &str| side.trim().parse().map_err(|_| expected);
        Ok(Self { height: side(height)?, width: side(width)? })
    }
}

/// A line along which queens attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub enum Line {
    /// The squares with this row.
    #[display("row {_0}")]
    Row(usize),
    /// The squares with this column.
    #[display("column {_0}")]
    Column(usize),
    /// The diagonal on which `row + col` has this value.
    #[display("the diagonal row+col={_0}")]
    Sum(usize),
    /// The diagonal on which `row - col` has this value.
    #[display("the diagonal row-col={_0}")]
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
    pub(crate) fn squares(
        self,
        Shape { height, width }: Shape,
    ) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator {
        let steps = match self {
            Self::Row(_) => 0..width,
            Self::Column(_) => 0..height,
            Self::Sum(sum) => (sum + 1).saturating_sub(width)..height.min(sum + 1),
            Self::Difference(d) => d.max(0) as usize..height.min(width.saturating_add_signed(d)),
        };
        steps.map(move |i| match self {
            Self::Row(row) => Square::new(row, i),
            Self::Column(col) => Square::new(i, col),
            Self::Sum(sum) => Square::new(i, sum - i),
            Self::Difference(d) => Square::new(i, i.wrapping_add_signed(-d)),
        })
    }

    pub(crate) fn is_on_board(self, Shape { height, width }: Shape) -> bool {
        match self {
            Self::Row(row) => row < height,
            Self::Column(col) => col < width,
            Self::Sum(sum) => sum < height + width - 1,
            Self::Difference(d) => d.unsigned_abs() < if d < 0 { width } else { height },
        }
    }
}

/// One of the four families of parallel lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    pub fn lines(self, Shape { height, width }: Shape) -> impl Iterator<Item = Line> {
        let count = [height, width].get(self as usize).copied().unwrap_or(height + width - 1);
        (0..count).map(move |i| match self {
            Self::Row => Line::Row(i),
            Self::Column => Line::Column(i),
            Self::Sum => Line::Sum(i),
            Self::Difference => Line::Difference(i as isize + 1 - width as isize),
        })
    }
}
