//! The eight symmetries of a square board, and which of them a problem has.

use itertools::{Itertools, iproduct};

use super::{Line, Open, Problem, Square};

/// Transposes, then flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_cols: bool,
}

impl Symmetry {
    /// Those that take fixed queens to fixed queens and free squares to free squares, however the
    /// other squares came to be closed. They form a group, and the identity comes first.
    pub fn of(problem: &Problem) -> Vec<Self> {
        let (n, open) = (problem.n(), Open::new(problem));
        let keeps = |symmetry: &Self| {
            let is_fixed = |&queen: &Square| {
                problem.queens().binary_search(&symmetry.square(queen, n)).is_ok()
            };
            let stays_closed = |square: Square| !open.is_free(symmetry.square(square, n));
            let line_stays_closed = |&line: &Line| {
                problem.excluded().binary_search(&symmetry.diagonal(line, n)).is_ok()
                    || line.squares(n).all(stays_closed)
            };
            problem.queens().iter().all(is_fixed)
                && problem.blocked().iter().copied().all(stays_closed)
                && problem.excluded().iter().all(line_stays_closed)
        };
        let all = iproduct!([false, true], [false, true], [false, true]);
        all.map(|(transposes, flips_rows, flips_cols)| Self { transposes, flips_rows, flips_cols })
            .filter(keeps)
            .collect()
    }

    pub fn square(self, Square { row, col }: Square, n: usize) -> Square {
        let (row, col) = if self.transposes { (col, row) } else { (row, col) };
        let flip = |i: usize, flips: bool| if flips { n - 1 - i } else { i };
        Square::new(flip(row, self.flips_rows), flip(col, self.flips_cols))
    }

    /// The image of a diagonal is the one, of the right direction, through the image of its end.
    fn diagonal(self, line: Line, n: usize) -> Line {
        let Some(end) = line.squares(n).next() else { return line };
        let is_sum = matches!(line, Line::Sum(_));
        let [_, _, sum, difference] = self.square(end, n).lines();
        if is_sum == (self.flips_rows == self.flips_cols) { sum } else { difference }
    }

    /// The first in lexicographic order of the images of `queens` under `group`, sorted.
    pub fn first_of_class(group: &[Self], queens: &[Square], n: usize) -> Vec<Square> {
        let image = |symmetry: &Self| {
            queens.iter().map(|&queen| symmetry.square(queen, n)).sorted_unstable().collect_vec()
        };
        group.iter().map(image).min().unwrap_or_default()
    }
}
