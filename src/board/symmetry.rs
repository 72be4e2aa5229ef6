//! The turns and reflections of a board. `model::symmetries` finds those that a problem has.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::square::{Line, Shape, Square};

/// One of the eight turns and reflections of a square board. It transposes the board, if it does,
/// and then flips the order of the rows or of the columns. The default is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_cols: bool,
}

impl Symmetry {
    /// All eight, with the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        let all = iproduct!([false, true], [false, true], [false, true]);
        all.map(|(transposes, flips_rows, flips_cols)| Self { transposes, flips_rows, flips_cols })
    }

    /// Those that a board of this shape has, with the identity first.
    pub fn of(shape: Shape) -> impl Iterator<Item = Self> {
        Self::all().filter(move |symmetry| shape.is_square() || !symmetry.transposes)
    }

    /// The image of a square. Only a square board can be transposed.
    pub fn square(self, Square { row, col }: Square, shape: Shape) -> Square {
        let (row, col) = if self.transposes { (col, row) } else { (row, col) };
        let flip = |i: usize, side: usize, flips: bool| if flips { side - 1 - i } else { i };
        let Shape { height, width } = shape;
        Square::new(flip(row, height, self.flips_rows), flip(col, width, self.flips_cols))
    }

    /// The images of some squares, sorted.
    pub fn squares(self, squares: &[Square], shape: Shape) -> Vec<Square> {
        squares.iter().map(|&square| self.square(square, shape)).sorted_unstable().collect()
    }

    /// The image of a diagonal. It passes through the image of the diagonal's end, and changes its
    /// direction if the board is flipped just once.
    pub fn diagonal(self, line: Line, shape: Shape) -> Line {
        let Some(end) = line.squares(shape).next() else { return line };
        let is_sum = matches!(line, Line::Sum(_));
        let [_, _, sum, difference] = self.square(end, shape).lines();
        if is_sum == (self.flips_rows == self.flips_cols) { sum } else { difference }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.transposes, self.flips_rows, self.flips_cols) {
            (false, false, false) => "the identity",
            (false, false, true) => "the reflection from left to right",
            (false, true, false) => "the reflection from top to bottom",
            (false, true, true) => "the half turn",
            (true, false, false) => "the reflection that keeps the top left corner",
            (true, false, true) => "the quarter turn to the right",
            (true, true, false) => "the quarter turn to the left",
            (true, true, true) => "the reflection that keeps the top right corner",
        })
    }
}
