//! A board of side 64 or less, row by row as bit masks.

use crate::board::{Open, Problem};

pub const MAX_SIDE: usize = 64;

pub fn fits(problem: &Problem) -> bool {
    problem.board().is_plain() && problem.n() <= MAX_SIDE
}

pub fn open_rows(problem: &Problem) -> usize {
    problem.shape().height - problem.queens().len()
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub index: usize,
    pub free: u64,
    /// The distance to the next open row.
    pub gap: u32,
}

/// The open rows, followed by rows with no free square.
pub fn rows(problem: &Problem) -> [Row; MAX_SIDE + 1] {
    let (open, mut rows) = (Open::new(problem), [Row::default(); MAX_SIDE + 1]);
    for (at, index) in open.rows().enumerate() {
        rows[at] = Row { index, free: open.free_word(index, 0), gap: 0 };
        if at > 0 {
            rows[at - 1].gap = (index - rows[at - 1].index) as u32;
        }
    }
    rows
}

/// The squares of the current row that are attacked from above.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    straight: u64,
    rightward: u64,
    leftward: u64,
}

impl Attacks {
    #[inline]
    pub fn below(self, queen: u64, gap: u32) -> Self {
        Self {
            straight: self.straight | queen,
            rightward: (self.rightward | queen) << gap,
            leftward: (self.leftward | queen) >> gap,
        }
    }

    #[inline]
    pub fn any(self) -> u64 {
        self.straight | self.rightward | self.leftward
    }
}
