//! A board of side 64 or less, on which each row is one machine word with a bit for each column.

use crate::model::PlainBoard;

pub const MAX_SIDE: usize = 64;

/// A row that has no queen yet.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub index: usize,
    /// Its free squares. Column 0 is the lowest bit.
    pub free: u64,
    /// The distance to the next open row.
    pub gap: u32,
}

/// A plain board as bit masks, with room for the queens that it asks for.
pub struct Masks {
    /// The open rows, and after them rows with no free square.
    pub rows: [Row; MAX_SIDE + 1],
    pub open_rows: usize,
    /// The open rows, or the open columns if they are more.
    pub open_side: usize,
    pub width: usize,
    /// From 1 to `open_rows`.
    pub add: usize,
}

impl Masks {
    /// `None` if the board is too large, or if it asks for no queens or for too many.
    pub fn new(board: PlainBoard<'_>) -> Option<Self> {
        if board.n() > MAX_SIDE || board.to_add() == 0 || board.is_overfull() {
            return None;
        }
        let open = board.open();
        let mut rows = [Row::default(); MAX_SIDE + 1];
        for (at, index) in open.rows().enumerate() {
            rows[at] = Row { index, free: open.free_word(index, 0), gap: 0 };
            if at > 0 {
                rows[at - 1].gap = (index - rows[at - 1].index) as u32;
            }
        }
        let open_rows = open.rows().count();
        let open_side = board.open_side();
        Some(Self { rows, open_rows, open_side, width: board.shape().width, add: board.to_add() })
    }
}

/// The squares of the current row that are attacked from above: down a column, and down each kind
/// of diagonal.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    straight: u64,
    rightward: u64,
    leftward: u64,
}

impl Attacks {
    /// The attacks `gap` rows further down, if this row has `queen`, which is one bit or none.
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
