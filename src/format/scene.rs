//! What a picture of a board shows, whichever format draws it.

use crate::board::{Line, Problem, Square};
use crate::outcome::Answer;

/// A board to draw. Everything is on the board, but the queens may attack each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'a> {
    pub n: usize,
    pub fixed: &'a [Square],
    pub added: &'a [Square],
    pub blocked: &'a [Square],
    pub excluded: &'a [Line],
    pub highlight: Highlight<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Highlight<'a> {
    Nothing,
    /// Two queens that clash; or the same one twice, if it is somewhere it may not be.
    Fault(Square, Square),
    /// The part of the problem that is impossible by itself.
    Core(&'a Problem),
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
            highlight: Highlight::Nothing,
        }
    }

    pub fn of_answer(problem: &'a Problem, answer: &'a Answer) -> Self {
        let highlight = answer
            .explanation
            .as_ref()
            .map_or(Highlight::Nothing, |why| Highlight::Core(&why.core));
        Self {
            highlight,
            ..Self::new(problem, answer.outcome.placement().map_or(&[], |added| added.squares()))
        }
    }

    pub fn highlighted_squares(&self) -> Vec<Square> {
        match self.highlight {
            Highlight::Nothing => Vec::new(),
            Highlight::Fault(first, second) => vec![first, second],
            Highlight::Core(core) => [core.queens(), core.blocked()].concat(),
        }
    }

    pub fn highlights(&self, line: Line) -> bool {
        matches!(self.highlight, Highlight::Core(core) if core.excluded().binary_search(&line).is_ok())
    }

    /// Where a diagonal meets the edge of the board: x and y twice, in squares from the top left.
    pub fn ends(&self, line: Line) -> [f64; 4] {
        let (n, number) = (self.n as f64, line.number() as f64);
        if let Line::Sum(_) = line {
            let (low, high) = ((number + 1.0 - n).max(0.0), (number + 1.0).min(n));
            [low, high, high, low]
        } else {
            let (x, y) = (0.0_f64.max(0.0 - number), number.max(0.0));
            [x, y, n - y, n - x]
        }
    }

    /// The squares of a row. Every list must be sorted.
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
