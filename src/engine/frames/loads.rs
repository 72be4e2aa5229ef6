//! From the occupied lines to the *load* of each line, which is its number of queens.
//!
//! A family with fewer occupied lines than there are queens has *spare* queens, which are dealt to
//! its lines in every way. Few of the ways pass this test, which needs no square. Let a queen have
//! the row r, the column c, the sum s = c + r and the difference d = c - r. Then over all the
//! queens
//!
//! ```text
//! Σs = Σc + Σr        Σd = Σc - Σr        Σs² + Σd² = 2 (Σr² + Σc²)
//! ```
//!
//! and as many of the sums as of the differences are odd.

use std::ops::ControlFlow;

use itertools::iproduct;

use super::lines::{Lines, first};
use super::meter::Meter;
use crate::board::Shape;
use crate::context::Flow;
use crate::model::Domination;
use crate::runtime::{ones, wide_ones};

/// A set of lines of the board for each family: the rows, the columns, the sums and the
/// differences. They are numbered as those of a box are.
pub type Families = [u128; 4];

/// The queens on each line of each family.
pub type Loads = [[u8; 128]; 4];

/// Passes `visit` each set of loads that agrees with a leaf of the walk, wherever its box stands.
pub fn deal(
    lines: &Lines,
    board: Domination<'_>,
    meter: &Meter<'_>,
    visit: &mut dyn FnMut(&Loads) -> Flow,
) -> Flow {
    let Shape { height, width } = board.shape;
    let (rows_outside, cols_outside) = (height - lines.shape.height, width - lines.shape.width);
    for (top, left) in iproduct!(0..=rows_outside, 0..=cols_outside) {
        let rows = u128::from(first(height) & !(lines.rows.empty << top));
        let cols = u128::from(first(width) & !(lines.cols.empty << left));
        let (to_sum, to_difference) = (top + left, rows_outside - top + left);
        let Lines { sums, differences, .. } = lines;
        let occupied = [rows, cols, sums.occupied << to_sum, differences.occupied << to_difference];
        let spare = occupied.map(|own| board.queens - own.count_ones() as usize);

        let mut allowed =
            [rows, cols, !(sums.empty << to_sum), !(differences.empty << to_difference)];
        for family in (2..4).filter(|&family| spare[family] == 0) {
            allowed[family] = occupied[family];
        }
        let mut takers = with_a_square(allowed, height);
        if (0..4).any(|family| occupied[family] & !takers[family] != 0) {
            continue;
        }
        if board.is_independent {
            (0..4).for_each(|family| takers[family] &= !occupied[family]);
        }

        let mut dealer = Dealer {
            board,
            takers,
            spare,
            loads: [[0; 128]; 4],
            moments: Default::default(),
            meter,
            visit,
        };
        for (family, own) in occupied.into_iter().enumerate() {
            wide_ones(own).for_each(|line| dealer.change(family, line, 1));
        }
        dealer.deal(0, takers[0], spare[0])?;
    }
    ControlFlow::Continue(())
}

/// The lines through the squares whose four lines are all `allowed`.
fn with_a_square([rows, cols, sums, differences]: Families, height: usize) -> Families {
    let mut found = [0; 4];
    for row in ones(rows as u64) {
        let rise = height - 1 - row;
        let squares = cols & sums >> row & differences >> rise;
        found[0] |= u128::from(squares != 0) << row;
        found[1] |= squares;
        found[2] |= squares << row;
        found[3] |= squares << rise;
    }
    found
}

/// Totals over the queens of their coordinate in one family.
#[derive(Clone, Copy, Default)]
struct Moments {
    sum: i32,
    squares: i32,
    odd: i32,
}

struct Dealer<'a> {
    board: Domination<'a>,
    /// The lines that may take a spare queen.
    takers: Families,
    spare: [usize; 4],
    loads: Loads,
    moments: [Moments; 4],
    meter: &'a Meter<'a>,
    visit: &'a mut dyn FnMut(&Loads) -> Flow,
}

impl Dealer<'_> {
    /// Deals the `left` spare queens of a family to `takers`, and then those of the later families.
    fn deal(&mut self, family: usize, mut takers: u128, left: usize) -> Flow {
        let [rows, cols, sums, differences] = self.moments;
        let lack = match family {
            2 => Some(cols.sum + rows.sum - sums.sum),
            3 => Some(cols.sum - rows.sum - differences.sum),
            _ => None,
        };
        if left == 0 {
            let is_balanced = sums.odd == differences.odd
                && sums.squares + differences.squares == 2 * (rows.squares + cols.squares);
            return match family + 1 {
                _ if lack.is_some_and(|lack| lack != 0) => ControlFlow::Continue(()),
                next @ ..4 => self.deal(next, self.takers[next], self.spare[next]),
                _ if is_balanced => (self.visit)(&self.loads),
                _ => ControlFlow::Continue(()),
            };
        }

        self.meter.step()?;

        // The last diagonal has to make up just what is lacking.
        if let Some(lack) = lack.filter(|_| left == 1) {
            takers &= 1_u128.unbounded_shl((lack + self.origin(family)) as u32);
        }
        for line in wide_ones(takers) {
            let from = line + usize::from(self.board.is_independent);
            self.change(family, line, 1);
            self.deal(family, takers & u128::MAX << from, left - 1)?;
            self.change(family, line, -1);
        }
        ControlFlow::Continue(())
    }

    /// The number of the line whose coordinate is 0.
    fn origin(&self, family: usize) -> i32 {
        if family == 3 { self.board.shape.height as i32 - 1 } else { 0 }
    }

    fn change(&mut self, family: usize, line: usize, by: i8) {
        let coordinate = line as i32 - self.origin(family);
        let load = &mut self.loads[family][line];
        *load = load.wrapping_add_signed(by);
        let moments = &mut self.moments[family];
        moments.sum += i32::from(by) * coordinate;
        moments.squares += i32::from(by) * coordinate * coordinate;
        moments.odd += i32::from(by) * (coordinate & 1);
    }
}
