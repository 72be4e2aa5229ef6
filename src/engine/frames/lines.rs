//! What is known of the lines of one box, and the deductions that need no more than counting.

use crate::board::{Shape, Symmetry};
use crate::model::Domination;
use crate::runtime::ones;

/// The lines with an odd number.
const ODD: u64 = !(u64::MAX / 3);

/// Two sets of parallel lines, with a bit for each line. One that is in neither is undecided.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Known<T> {
    pub occupied: T,
    pub empty: T,
}

/// The lines that meet a box, numbered as if the box were the whole board. Its square `row,col` is
/// on the sum `row + col`, and on the difference `col - row + height - 1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lines {
    pub shape: Shape,
    pub rows: Known<u64>,
    pub cols: Known<u64>,
    pub sums: Known<u128>,
    pub differences: Known<u128>,
}

/// The first `count` lines, of which there must be one at least.
#[inline(always)]
pub fn first(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The same lines, numbered from the other end.
#[inline(always)]
fn reversed(lines: u64, count: usize) -> u64 {
    lines.reverse_bits() >> (64 - count)
}

impl Lines {
    /// A box of which it is known only that its four sides are empty.
    pub fn new(shape: Shape) -> Self {
        let sides = |count: usize| Known { occupied: 0, empty: 1 | 1 << (count - 1) };
        let (rows, cols) = (sides(shape.height), sides(shape.width));
        Self { shape, rows, cols, sums: Known::default(), differences: Known::default() }
    }

    /// The *lattice* of a box with odd sides: every second row and column is occupied. The needy
    /// squares then lie on every second diagonal, which is how the best placements are made.
    pub fn lattice(shape: Shape) -> Option<Self> {
        let mut lines = Self::new(shape);
        lines.rows.occupied = ODD & first(shape.height);
        lines.cols.occupied = ODD & first(shape.width);
        lines.is_consistent().then_some(lines)
    }

    pub fn is_in_lattice(&self) -> bool {
        ODD & (self.rows.empty | self.cols.empty) == 0
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let Shape { height, width } = self.shape;
        let turned = |lines: u128| lines.reverse_bits() >> (129 - height - width);
        let Known { occupied, empty } = self.differences;
        Self {
            shape: Shape { height: width, width: height },
            rows: self.cols,
            cols: self.rows,
            sums: self.sums,
            differences: Known { occupied: turned(occupied), empty: turned(empty) },
        }
    }

    #[inline(always)]
    pub fn undecided_rows(&self) -> u64 {
        first(self.shape.height) & !(self.rows.occupied | self.rows.empty)
    }

    #[inline(always)]
    pub fn undecided_cols(&self) -> u64 {
        first(self.shape.width) & !(self.cols.occupied | self.cols.empty)
    }

    /// The difference of the first square of a row.
    #[inline(always)]
    pub fn rise(&self, row: usize) -> usize {
        self.shape.height - 1 - row
    }

    /// The squares of a row whose column and diagonals are not known to be occupied.
    #[inline(always)]
    pub fn uncovered(&self, row: usize) -> u64 {
        let diagonals = self.sums.occupied >> row | self.differences.occupied >> self.rise(row);
        first(self.shape.width) & !(diagonals as u64 | self.cols.occupied)
    }

    /// How many more diagonals can be occupied, as each queen occupies two.
    #[inline(always)]
    pub fn diagonals_left(&self, queens: usize) -> i32 {
        let occupied = self.sums.occupied.count_ones() + self.differences.occupied.count_ones();
        2 * queens as i32 - occupied as i32
    }

    /// Whether no line has been found to be both occupied and empty.
    #[inline(always)]
    pub fn is_consistent(&self) -> bool {
        let Self { rows, cols, sums, differences, .. } = self;
        rows.occupied & rows.empty | cols.occupied & cols.empty == 0
            && sums.occupied & sums.empty | differences.occupied & differences.empty == 0
    }

    /// Occupies the fourth line of each square whose other three are empty.
    #[inline(always)]
    pub fn cover(&mut self) {
        for row in ones(first(self.shape.height) & !self.rows.occupied) {
            let uncovered = self.uncovered(row);
            let without_sum = uncovered & (self.sums.empty >> row) as u64;
            let without_difference = uncovered & (self.differences.empty >> self.rise(row)) as u64;
            let without_diagonal = without_sum & without_difference;
            if self.rows.empty >> row & 1 == 1 {
                self.cols.occupied |= without_diagonal;
                self.sums.occupied |= u128::from(without_difference & self.cols.empty) << row;
                self.differences.occupied |=
                    u128::from(without_sum & self.cols.empty) << self.rise(row);
            } else if without_diagonal & self.cols.empty != 0 {
                self.rows.occupied |= 1 << row;
            }
        }
    }

    /// Holds each family to one line for each queen at most. `None` means a contradiction.
    #[inline(always)]
    pub fn count(&mut self, board: Domination<'_>) -> Option<()> {
        count_straight(&mut self.rows, self.shape.height, board.shape.height, board)?;
        count_straight(&mut self.cols, self.shape.width, board.shape.width, board)?;

        // The two diagonals of a queen have the colour of its square. So each colour has as many
        // queens as it has occupied sums, or occupied differences if those are more.
        const EVEN: u128 = u128::MAX / 3;
        let like_even_sums = if self.shape.height % 2 == 1 { EVEN } else { !EVEN };
        let mut queens = 0;
        let (mut full_sums, mut full_differences) = (0, 0);
        for (of_sums, of_differences) in [(EVEN, like_even_sums), (!EVEN, !like_even_sums)] {
            let sums = (self.sums.occupied & of_sums).count_ones();
            let differences = (self.differences.occupied & of_differences).count_ones();
            queens += sums.max(differences) as usize;
            full_sums |= if sums >= differences { of_sums } else { 0 };
            full_differences |= if differences >= sums { of_differences } else { 0 };
        }
        if queens == board.queens {
            self.sums.empty |= full_sums & self.diagonals() & !self.sums.occupied;
            self.differences.empty |=
                full_differences & self.diagonals() & !self.differences.occupied;
        }
        (queens <= board.queens).then_some(())
    }

    /// All the sums, which are as many as the differences.
    #[inline(always)]
    pub fn diagonals(&self) -> u128 {
        (1 << (self.shape.height + self.shape.width - 1)) - 1
    }

    /// The empty rows and the empty columns, once `symmetry` has moved the box.
    pub fn pattern(&self, symmetry: Symmetry) -> [u64; 2] {
        let Self { shape, rows, cols, .. } =
            if symmetry.transposes { self.transposed() } else { *self };
        let flipped = |lines, count, flips| if flips { reversed(lines, count) } else { lines };
        [
            flipped(rows.empty, shape.height, symmetry.flips_rows),
            flipped(cols.empty, shape.width, symmetry.flips_cols),
        ]
    }

    /// Whether the pattern may still turn out to be the first of its class. That is the one whose
    /// rows come no later read from the top than from the bottom, and likewise its columns. In a
    /// square box on a square board, its rows also come no later than its columns.
    #[inline(always)]
    pub fn may_be_first(&self, board: Domination<'_>) -> bool {
        let Shape { height, width } = self.shape;
        let turned = |Known { occupied, empty }, count| Known {
            occupied: reversed(occupied, count),
            empty: reversed(empty, count),
        };
        let (from_bottom, from_right) = (turned(self.rows, height), turned(self.cols, width));
        if compare(self.rows, from_bottom).1 || compare(self.cols, from_right).1 {
            return false;
        }
        if !(board.shape.is_square() && self.shape.is_square()) {
            return true;
        }

        // Both are read from the outside in, which is the order in which they are decided.
        let (near, far) = (compare(self.rows, self.cols), compare(from_bottom, from_right));
        !if near.0 <= far.0 { near.1 } else { far.1 }
    }
}

/// How many of their first lines two families are known to agree on, and whether the first family
/// is then known to come later. An occupied line comes before an empty one.
#[inline(always)]
fn compare(first: Known<u64>, second: Known<u64>) -> (u32, bool) {
    let agreed = (first.occupied & second.occupied | first.empty & second.empty).trailing_ones();
    (agreed, (first.empty & second.occupied).unbounded_shr(agreed) & 1 == 1)
}

/// Counts the rows or the columns, of which the box has `count` and the board `side`.
#[inline(always)]
fn count_straight(
    lines: &mut Known<u64>,
    count: usize,
    side: usize,
    board: Domination<'_>,
) -> Option<()> {
    let occupied = side - count + lines.occupied.count_ones() as usize;
    let available = side - lines.empty.count_ones() as usize;
    if occupied == board.queens {
        lines.empty |= first(count) & !lines.occupied;
    } else if board.is_independent && available == board.queens {
        lines.occupied |= first(count) & !lines.empty;
    }
    let is_short = board.is_independent && available < board.queens;
    (occupied <= board.queens && !is_short).then_some(())
}
