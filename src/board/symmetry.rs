//! The turns and reflections of a board, and which of them a problem has.

use itertools::{Itertools, iproduct};

use super::{Line, Open, Problem, Rule, Shape, Square};

/// Transposes, then flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_cols: bool,
}

impl Symmetry {
    /// Those that take fixed queens to fixed queens and free squares to free squares, however the
    /// other squares came to be closed, and keep which free squares attack each other. They form a group, and the identity comes first.
    pub fn of(problem: &Problem) -> Vec<Self> {
        let (shape, open) = (problem.shape(), Open::new(problem));
        let keeps = |symmetry: &Self| {
            let is_fixed = |&queen: &Square| {
                problem.queens().binary_search(&symmetry.square(queen, shape)).is_ok()
            };
            let stays_closed = |square: Square| !open.is_free(symmetry.square(square, shape));
            let line_stays_closed = |&line: &Line| {
                problem.excluded().binary_search(&symmetry.diagonal(line, shape)).is_ok()
                    || line.squares(shape).all(stays_closed)
            };
            (shape.is_square() || !symmetry.transposes)
                && problem.queens().iter().all(is_fixed)
                && problem.blocked().iter().copied().all(stays_closed)
                && problem.excluded().iter().all(line_stays_closed)
                && symmetry.keeps_attacks(problem, &open)
        };
        Self::all().filter(keeps).collect()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let all = iproduct!([false, true], [false, true], [false, true]);
        all.map(|(transposes, flips_rows, flips_cols)| Self { transposes, flips_rows, flips_cols })
    }

    pub fn square(self, Square { row, col }: Square, shape: Shape) -> Square {
        let (row, col) = if self.transposes { (col, row) } else { (row, col) };
        let flip = |i: usize, side: usize, flips: bool| if flips { side - 1 - i } else { i };
        Square::new(
            flip(row, shape.height, self.flips_rows),
            flip(col, shape.width, self.flips_cols),
        )
    }

    /// Only walls and regions can make a difference.
    fn keeps_attacks(self, problem: &Problem, open: &Open<'_>) -> bool {
        let (board, blocked) = (problem.board(), problem.blocked());
        let image = |square| self.square(square, board.shape);
        let keeps_walls = board.rule() != Rule::Walls
            || blocked.iter().all(|&wall| blocked.binary_search(&image(wall)).is_ok());
        let renaming = || {
            board
                .shape
                .squares()
                .map(|square| (board.region(square), board.region(image(square))))
                .unique()
        };
        if keeps_walls
            && (board.regions.is_empty() || renaming().map(|(region, _)| region).all_unique())
        {
            return true;
        }
        // They may differ only where no queen can go.
        let free = board.shape.squares().filter(|&square| open.is_free(square)).collect_vec();
        let attacks = |a, b| board.attack(a, b, blocked).is_some();
        free.iter().all(|&square| open.is_free(image(square)))
            && free.iter().enumerate().all(|(at, &a)| {
                free[..at].iter().all(|&b| attacks(a, b) == attacks(image(a), image(b)))
            })
    }

    /// The image of a diagonal is the one, of the right direction, through the image of its end.
    fn diagonal(self, line: Line, shape: Shape) -> Line {
        let Some(end) = line.squares(shape).next() else { return line };
        let is_sum = matches!(line, Line::Sum(_));
        let [_, _, sum, difference] = self.square(end, shape).lines();
        if is_sum == (self.flips_rows == self.flips_cols) { sum } else { difference }
    }

    /// The first in lexicographic order of the images of `queens` under `group`, sorted.
    pub fn first_of_class(group: &[Self], queens: &[Square], shape: Shape) -> Vec<Square> {
        let image = |symmetry: &Self| {
            queens
                .iter()
                .map(|&queen| symmetry.square(queen, shape))
                .sorted_unstable()
                .collect_vec()
        };
        group.iter().map(image).min().unwrap_or_default()
    }
}
