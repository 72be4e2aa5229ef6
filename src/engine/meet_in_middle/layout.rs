//! A problem as the counter sees it: open rows and columns numbered densely and cut into quadrants,
//! a bit for each diagonal that two quadrants share, and the symmetries that save work.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::board::{Line, Square, Symmetry};
use crate::model::{PlainBoard, symmetries};
use crate::runtime::Stop;

/// With more open rows than this, one job would need gigabytes.
const MAX_ROWS: usize = 27;

/// For each row, some columns of one half as bits.
pub type Columns = [u16; 32];

#[derive(Clone, Copy)]
pub enum Side {
    West,
    East,
}

/// What a queen on a square does.
#[derive(Clone, Copy)]
pub struct Effect {
    /// The shared diagonals that it takes.
    pub diagonals: u64,
    /// The squares of its own half that it leaves free.
    pub spared: Columns,
}

pub struct Layout {
    /// The square of the board at each open row and open column, if it is free.
    squares: Vec<Vec<Option<Square>>>,
    /// By side, row and column of the half.
    effects: [Vec<[Effect; 16]>; 2],
    crossing_bits: u32,
    /// Those that keep rows rows.
    flips: Vec<Symmetry>,
    has_every_symmetry: bool,
}

/// The free squares once the middle column of an odd board has its queen.
pub struct HalfBoards {
    /// The rows that the halves share.
    pub rows: u32,
    /// West and east.
    pub free: [Columns; 2],
}

impl Layout {
    /// `None` unless the problem fills a square board of 2 to 27 open rows, whose quadrants share at most
    /// 64 diagonals.
    pub fn new(problem: PlainBoard<'_>) -> Option<Self> {
        let size = problem.to_fill();
        if !problem.shape().is_square()
            || problem.to_add() != size
            || !(2..=MAX_ROWS).contains(&size)
        {
            return None;
        }
        let open = problem.open();
        let cols = open.cols().collect_vec();
        let in_row = |row| {
            cols.iter()
                .map(|&col| Some(Square::new(row, col)).filter(|&square| open.admits(square)))
                .collect()
        };
        let group = symmetries(&problem, &[], &Stop::default()).ok()?;
        let mut layout = Self {
            squares: open.rows().map(in_row).collect(),
            effects: Default::default(),
            crossing_bits: 0,
            has_every_symmetry: group.len() == 8,
            flips: group.into_iter().filter(|symmetry| !symmetry.transposes).collect(),
        };

        // For each diagonal, the quadrants that it meets: two bits for the west, two for the east.
        let mut quadrants: BTreeMap<Line, u8> = BTreeMap::new();
        for (side, row, col) in iproduct!([Side::West, Side::East], 0..size, 0..layout.half()) {
            let quadrant = 2 * side as u32 + (layout.north_rows() >> row & 1);
            for line in layout.square(side, row, col).into_iter().flat_map(Square::lines).skip(2) {
                *quadrants.entry(line).or_default() |= 1 << quadrant;
            }
        }
        let crosses = |met: u8| met & 0b0011 != 0 && met & 0b1100 != 0;
        let shared = quadrants
            .into_iter()
            .filter(|&(_, met)| met.count_ones() > 1)
            .sorted_by_key(|&(_, met)| !crosses(met))
            .collect_vec();
        if shared.len() > 64 {
            return None;
        }
        layout.crossing_bits = shared.iter().filter(|&&(_, met)| crosses(met)).count() as u32;
        layout.effects = [Side::West, Side::East].map(|side| {
            let effect = |queen: Option<Square>| {
                let taken = shared
                    .iter()
                    .positions(|(line, _)| queen.is_some_and(|queen| queen.lines().contains(line)));
                Effect {
                    diagonals: taken.fold(0, |bits, bit| bits | 1 << bit),
                    spared: layout.spared(side, queen),
                }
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

    /// Whether the steps of a job take long enough to look at the clock between them.
    pub fn is_large(&self) -> bool {
        self.size() > 20
    }

    pub fn north_rows(&self) -> u32 {
        (1 << self.size().div_ceil(2)) - 1
    }

    /// The diagonals that both halves meet are this many of the lowest bits.
    pub fn crossing_bits(&self) -> u32 {
        self.crossing_bits
    }

    #[inline(always)]
    pub fn effects(&self, side: Side) -> &[[Effect; 16]] {
        &self.effects[side as usize]
    }

    /// The rows in which the middle column may have its queen, or just `None` on an even board.
    pub fn middles(&self) -> Vec<Option<usize>> {
        if self.size().is_multiple_of(2) {
            return vec![None];
        }
        let mirrored = self.flips.iter().any(|flip| flip.flips_rows);
        let rows = 0..if mirrored { self.half() + 1 } else { self.size() };
        rows.filter(|&row| self.squares[row][self.half()].is_some()).map(Some).collect()
    }

    pub fn half_boards(&self, middle: Option<usize>) -> HalfBoards {
        let (size, half) = (self.size(), self.half());
        let mut free = [Side::West, Side::East]
            .map(|side| self.spared(side, middle.and_then(|row| self.squares[row][half])));
        if let Some(row) = middle.filter(|_| self.has_every_symmetry) {
            // Transposing swaps the queens of the middle row and the middle column, and they are
            // never equally far from the centre. Only the boards with the row's nearer are counted.
            let nearer = row.abs_diff(half).saturating_sub(1);
            free[0][half] &= !0 << (half - nearer);
            free[1][half] &= (1 << nearer) - 1;
        }
        HalfBoards { rows: ((1 << size) - 1) & !middle.map_or(0, |row| 1 << row), free }
    }

    /// How many jobs this one stands for, or 0 if another stands for it. Flipping the rows reverses
    /// the west's set of rows, and flipping the columns hands it to the east.
    pub fn weight(&self, middle: Option<usize>, west: u32) -> u32 {
        let size = self.size();
        let east = ((1 << size) - 1) & !west & !middle.map_or(0, |row| 1 << row);
        let mut stabilisers = 0;
        for flip in &self.flips {
            let rows = if flip.flips_cols { east } else { west };
            let image = if flip.flips_rows {
                (middle.map(|row| size - 1 - row), rows.reverse_bits() >> (32 - size))
            } else {
                (middle, rows)
            };
            if image < (middle, west) {
                return 0;
            }
            stabilisers += u32::from(image == (middle, west));
        }
        let transposed = self.has_every_symmetry && middle.is_some_and(|row| row != self.half());
        (self.flips.len() as u32 / stabilisers) << u32::from(transposed)
    }

    fn square(&self, side: Side, row: usize, col: usize) -> Option<Square> {
        let first = side as usize * (self.size() - self.half());
        self.squares[row][first..][..self.half()].get(col).copied().flatten()
    }

    /// The free squares of one half that `queen`, if there is one, does not attack.
    fn spared(&self, side: Side, queen: Option<Square>) -> Columns {
        let attacked = |square: Square| {
            queen
                .is_some_and(|queen| queen.lines().iter().any(|line| square.lines().contains(line)))
        };
        let mut spared = Columns::default();
        for (row, col) in iproduct!(0..self.size(), 0..self.half()) {
            spared[row] |=
                u16::from(self.square(side, row, col).is_some_and(|square| !attacked(square)))
                    << col;
        }
        spared
    }
}
