//! Places the queens so that each line gets just its load. That is an exact cover with
//! multiplicities.

use std::ops::ControlFlow;

use super::loads::{Families, Loads};
use super::meter::Meter;
use crate::board::{Shape, Square};
use crate::context::{Flow, Queens};
use crate::runtime::ones;

pub struct Placer<'a> {
    height: usize,
    /// The queens that each line still lacks, and the lines that lack any.
    loads: Loads,
    open: Families,
    /// For each row, the squares that have been tried on the path to this node.
    tried: [u64; 64],
    queens: Queens,
    meter: &'a Meter<'a>,
}

impl<'a> Placer<'a> {
    pub fn new(shape: Shape, loads: &Loads, meter: &'a Meter<'a>) -> Self {
        let open = loads.each_ref().map(|loads| {
            let lines = loads[..shape.height + shape.width - 1].iter().rev();
            lines.fold(0, |open, &load| open << 1 | u128::from(load > 0))
        });
        Self {
            height: shape.height,
            loads: *loads,
            open,
            tried: [0; 64],
            queens: Vec::new(),
            meter,
        }
    }

    /// Passes `visit` each way to place the remaining queens.
    pub fn place(&mut self, visit: &mut dyn FnMut(&[Square]) -> Flow) -> Flow {
        if self.open[0] == 0 {
            return visit(&self.queens);
        }
        self.meter.step()?;
        let Some((square, is_forced)) = self.choose() else { return ControlFlow::Continue(()) };

        self.tried[square.row] ^= 1 << square.col;
        self.change(square, -1);
        self.queens.push(square);
        self.place(visit)?;
        self.queens.pop();
        self.change(square, 1);
        if !is_forced {
            self.place(visit)?;
        }
        self.tried[square.row] ^= 1 << square.col;
        ControlFlow::Continue(())
    }

    /// The free squares of a row, as a set of columns.
    fn free(&self, row: usize) -> u64 {
        let [_, cols, sums, differences] = self.open;
        (cols & sums >> row & differences >> (self.height - 1 - row)) as u64 & !self.tried[row]
    }

    /// The only free square of some open line, or else one of the row that has the fewest, and
    /// whether it must get a queen. `None` means that an open line has no free square.
    fn choose(&self) -> Option<(Square, bool)> {
        let rows = || ones(self.open[0] as u64);
        let shifts = |row: usize| [(1, 0), (2, row), (3, self.height - 1 - row)];
        let mut once: Families = [0; 4];
        let mut twice: Families = [0; 4];
        let mut tightest = (u32::MAX, 0);
        for row in rows() {
            let free = self.free(row);
            tightest = tightest.min((free.count_ones(), row));
            for (family, shift) in shifts(row) {
                twice[family] |= once[family] & u128::from(free) << shift;
                once[family] |= u128::from(free) << shift;
            }
        }
        if tightest.0 == 0 || once[1..] != self.open[1..] {
            return None;
        }

        let forced = rows().find_map(|row| {
            let lonely = shifts(row).map(|(family, shift)| (!twice[family] >> shift) as u64);
            let col = ones(self.free(row) & (lonely[0] | lonely[1] | lonely[2])).next()?;
            Some((Square::new(row, col), true))
        });
        let (size, row) = tightest;
        forced.or(Some((Square::new(row, self.free(row).trailing_zeros() as usize), size == 1)))
    }

    fn change(&mut self, Square { row, col }: Square, by: i8) {
        let lines = [row, col, row + col, col + self.height - 1 - row];
        for (family, line) in lines.into_iter().enumerate() {
            let load = &mut self.loads[family][line];
            *load = load.wrapping_add_signed(by);
            self.open[family] = self.open[family] & !(1 << line) | u128::from(*load > 0) << line;
        }
    }
}
