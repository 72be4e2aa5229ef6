//! A problem as the meet-in-the-middle counter sees it.
//!
//! The open rows and columns are renumbered from 0 without gaps, and cut into four quadrants. A
//! diagonal whose free squares lie in more than one quadrant is *shared*, and gets a bit in the
//! 64-bit mask of a placement. The others need no bit, as a clash on them is seen while their
//! quadrant is listed. A shared diagonal that meets both the west and the east is *crossing*. Those
//! get the lowest bits, so that the matcher can ignore the rest.
//!
//! The layout also knows the problem's symmetries. Jobs that mirror each other have equally many
//! solutions, so only one of them is done, and its count is multiplied by a
//! [weight](Layout::weight).

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::board::{Line, Square, Symmetry};
use crate::model::{PlainBoard, symmetries};
use crate::runtime::Stop;

/// With more open rows than this, one job would need gigabytes.
const MAX_ROWS: usize = 27;

/// A set of squares in one half. Bit `col` of entry `row` stands for the square in that row and
/// column.
pub type Columns = [u16; 32];

#[derive(Clone, Copy)]
pub enum Side {
    West,
    East,
}

/// What a queen on one square takes from the rest of the board.
#[derive(Clone, Copy)]
pub struct Effect {
    /// The mask of the shared diagonals that the queen is on.
    pub diagonals: u64,
    /// The free squares of the queen's own half that it does not attack.
    pub spared: Columns,
}

pub struct Layout {
    /// The square of the board at each open row and open column, if it is free.
    squares: Vec<Vec<Option<Square>>>,
    /// The effect of a queen on each square, indexed by side, row, and column within the half.
    effects: [Vec<[Effect; 16]>; 2],
    crossing_bits: u32,
    /// The problem's symmetries that do not transpose the board, including the identity.
    flips: Vec<Symmetry>,
    /// Whether the problem has all eight symmetries of a square.
    has_every_symmetry: bool,
}

/// The free squares once the middle column of an odd board has its queen.
pub struct HalfBoards {
    /// The rows to share between the halves: all but that of the middle column's queen.
    pub rows: u32,
    /// The free squares of the west and of the east.
    pub free: [Columns; 2],
}

impl Layout {
    /// `None` unless the problem fills a square board of 2 to 27 open rows, whose quadrants share
    /// at most 64 diagonals.
    pub fn new(problem: PlainBoard<'_>) -> Option<Self> {
        let size = problem.to_fill();
        let is_filled = problem.shape().is_square() && problem.to_add() == size;
        if !is_filled || !(2..=MAX_ROWS).contains(&size) {
            return None;
        }
        let open = problem.open();
        let cols = open.cols().collect_vec();
        let if_free = |square: Square| open.admits(square).then_some(square);
        let in_row = |row| cols.iter().map(|&col| if_free(Square::new(row, col))).collect();
        let group = symmetries(&problem, &[], &Stop::default()).ok()?;
        let mut layout = Self {
            squares: open.rows().map(in_row).collect(),
            effects: Default::default(),
            crossing_bits: 0,
            has_every_symmetry: group.len() == 8,
            flips: group.into_iter().filter(|symmetry| !symmetry.transposes).collect(),
        };

        // For each diagonal, a bit for each quadrant that it meets. Bits 0 and 1 are the west, 2
        // and 3 the east.
        let mut quadrants: BTreeMap<Line, u8> = BTreeMap::new();
        for (side, row, col) in iproduct!([Side::West, Side::East], 0..size, 0..layout.half()) {
            let quadrant = 2 * side as u32 + (layout.north_rows() >> row & 1);
            for line in layout.square(side, row, col).into_iter().flat_map(Square::lines).skip(2) {
                *quadrants.entry(line).or_default() |= 1 << quadrant;
            }
        }
        let crosses = |met: u8| met & 0b0011 != 0 && met & 0b1100 != 0;
        let shared = quadrants.into_iter().filter(|&(_, met)| met.count_ones() > 1);
        let shared = shared.sorted_by_key(|&(_, met)| !crosses(met)).collect_vec();
        if shared.len() > 64 {
            return None;
        }
        layout.crossing_bits = shared.iter().filter(|&&(_, met)| crosses(met)).count() as u32;
        layout.effects = [Side::West, Side::East].map(|side| {
            let effect = |queen: Option<Square>| {
                let is_taken =
                    |line: &Line| queen.is_some_and(|queen| queen.lines().contains(line));
                let taken = shared.iter().positions(|(line, _)| is_taken(line));
                let diagonals = taken.fold(0, |bits, bit| bits | 1 << bit);
                Effect { diagonals, spared: layout.spared(side, queen) }
            };
            (0..size)
                .map(|row| std::array::from_fn(|col| effect(layout.square(side, row, col))))
                .collect()
        });
        Some(layout)
    }

    pub fn size(&self) -> usize {
        self.squares.len()
    }

    /// The number of columns in each half.
    pub fn half(&self) -> usize {
        self.size() / 2
    }

    /// About how many jobs are run, once those that mirror others are left out.
    pub fn jobs(&self) -> f64 {
        let half = self.half();
        let ways: f64 = (1..=half).map(|row| (half + row) as f64 / row as f64).product();
        let has_middle = self.size() % 2 == 1;
        let middles = (0..self.size()).filter(|&row| self.squares[row][half].is_some()).count();
        ways * if has_middle { middles as f64 } else { 1.0 } / self.flips.len() as f64
    }

    /// Whether the steps of a job take so long that a worker should check between them whether to
    /// stop.
    pub fn is_large(&self) -> bool {
        self.size() > 20
    }

    /// The mask of the northern rows: the upper half, and the middle row of an odd board.
    pub fn north_rows(&self) -> u32 {
        (1 << self.size().div_ceil(2)) - 1
    }

    /// The number of diagonals that meet both halves. They have the lowest bits of a mask.
    pub fn crossing_bits(&self) -> u32 {
        self.crossing_bits
    }

    #[inline(always)]
    pub fn effects(&self, side: Side) -> &[[Effect; 16]] {
        &self.effects[side as usize]
    }

    /// The rows to try for the queen of the middle column, or just `None` on an even board. If a
    /// symmetry flips the rows, those below the centre are left out, as [`Self::weight`] accounts
    /// for them.
    pub fn middles(&self) -> Vec<Option<usize>> {
        if self.size().is_multiple_of(2) {
            return vec![None];
        }
        let mirrored = self.flips.iter().any(|flip| flip.flips_rows);
        let rows = 0..if mirrored { self.half() + 1 } else { self.size() };
        rows.filter(|&row| self.squares[row][self.half()].is_some()).map(Some).collect()
    }

    /// The squares that are left for the halves when the middle column has its queen in the row
    /// `middle`.
    pub fn half_boards(&self, middle: Option<usize>) -> HalfBoards {
        let size = self.size();
        let half = self.half();
        let mut free = [Side::West, Side::East]
            .map(|side| self.spared(side, middle.and_then(|row| self.squares[row][half])));
        if let Some(row) = middle.filter(|_| self.has_every_symmetry) {
            // Transposing swaps the queens of the middle row and the middle column. Unless they are
            // one queen on the centre, they are not equally far from it, or they would share a
            // diagonal. So only the boards where the middle row's queen is the nearer one are
            // counted, and `weight` doubles them.
            let nearer = row.abs_diff(half).saturating_sub(1);
            free[0][half] &= !0 << (half - nearer);
            free[1][half] &= (1 << nearer) - 1;
        }
        HalfBoards { rows: ((1 << size) - 1) & !middle.map_or(0, |row| 1 << row), free }
    }

    /// How many jobs are counted by the one that gives the west the rows `west`, or 0 if it is to
    /// be skipped.
    ///
    /// Flipping the rows reverses the west's set of rows, and flipping the columns hands that set
    /// to the east. Of the jobs that the flips map to each other, an *orbit*, the least is done and
    /// weighs as much as all. For example, on an empty 4x4 board the job with the rows 0 and 1
    /// weighs 2, and that with 2 and 3 weighs 0. The weight is doubled where [`Self::half_boards`]
    /// has left out the transposed boards.
    pub fn weight(&self, middle: Option<usize>, west: u32) -> u32 {
        let size = self.size();
        let east = ((1 << size) - 1) & !west & !middle.map_or(0, |row| 1 << row);
        let mut stabilisers = 0;
        for flip in &self.flips {
            let rows = if flip.flips_cols { east } else { west };
            let flipped = (middle.map(|row| size - 1 - row), rows.reverse_bits() >> (32 - size));
            let image = if flip.flips_rows { flipped } else { (middle, rows) };
            if image < (middle, west) {
                return 0;
            }
            stabilisers += u32::from(image == (middle, west));
        }
        let transposed = self.has_every_symmetry && middle.is_some_and(|row| row != self.half());
        (self.flips.len() as u32 / stabilisers) << u32::from(transposed)
    }

    /// The square at `row` and at column `col` of one half, if there is one and it is free.
    fn square(&self, side: Side, row: usize, col: usize) -> Option<Square> {
        let first = side as usize * (self.size() - self.half());
        self.squares[row][first..][..self.half()].get(col).copied().flatten()
    }

    /// The free squares of one half that `queen`, if there is one, does not attack.
    fn spared(&self, side: Side, queen: Option<Square>) -> Columns {
        let taken = queen.into_iter().flat_map(Square::lines).collect_vec();
        let attacked = |square: Square| taken.iter().any(|line| square.lines().contains(line));
        let mut spared = Columns::default();
        for (row, col) in iproduct!(0..self.size(), 0..self.half()) {
            spared[row] |=
                u16::from(self.square(side, row, col).is_some_and(|square| !attacked(square)))
                    << col;
        }
        spared
    }
}
