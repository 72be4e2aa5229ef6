//! The eight symmetries of a square board, and which of them a problem has.

use itertools::{Itertools, iproduct};

use super::{Line, Problem, Square};

/// Transposes, then flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_cols: bool,
}

impl Symmetry {
    /// Those that take the fixed queens, the blocked squares and the excluded diagonals each to
    /// themselves. They form a group, and the identity comes first.
    pub fn of(problem: &Problem) -> Vec<Self> {
        let n = problem.n();
        let all = iproduct!([false, true], [false, true], [false, true]);
        all.map(|(transposes, flips_rows, flips_cols)| Self { transposes, flips_rows, flips_cols })
            .filter(|symmetry| {
                let keeps = |squares: &[Square]| {
                    squares
                        .iter()
                        .all(|&square| squares.binary_search(&symmetry.square(square, n)).is_ok())
                };
                let is_excluded = |&line: &Line| {
                    problem.excluded().binary_search(&symmetry.diagonal(line, n)).is_ok()
                };
                keeps(problem.queens())
                    && keeps(problem.blocked())
                    && problem.excluded().iter().all(is_excluded)
            })
            .collect()
    }

    pub fn square(self, Square { row, col }: Square, n: usize) -> Square {
        let (row, col) = if self.transposes { (col, row) } else { (row, col) };
        let flip = |i: usize, flips: bool| if flips { n - 1 - i } else { i };
        Square::new(flip(row, self.flips_rows), flip(col, self.flips_cols))
    }

    /// The image of a diagonal is the one, of the right direction, through the image of its end.
    fn diagonal(self, line: Line, n: usize) -> Line {
        let (end, is_sum) = match line {
            Line::Sum(sum) => (Square::new(sum.min(n - 1), sum - sum.min(n - 1)), true),
            _ => (
                Square::new(line.number().max(0) as usize, (-line.number()).max(0) as usize),
                false,
            ),
        };
        let [_, _, sum, difference] = self.square(end, n).lines();
        if is_sum == (self.flips_rows == self.flips_cols) { sum } else { difference }
    }

    /// Whether `queens` come first, in lexicographic order, among their images under `group`.
    pub fn is_first_of_class(group: &[Self], queens: &[Square], n: usize) -> bool {
        let own = queens.iter().copied().sorted_unstable().collect_vec();
        let image =
            |symmetry: &Self| own.iter().map(|&queen| symmetry.square(queen, n)).sorted_unstable();
        group.iter().skip(1).all(|symmetry| image(symmetry).ge(own.iter().copied()))
    }
}
