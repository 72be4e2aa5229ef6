//! Writes the problems and the answers of TopCoder's "SixteenQueens".

use std::io::{self, Write};

use itertools::Itertools;

use crate::board::Square;

pub fn coordinates(queens: &[Square]) -> impl Iterator<Item = usize> {
    queens.iter().flat_map(|queen| [queen.row, queen.col])
}

pub fn write(out: &mut impl Write, added: &[Square]) -> io::Result<()> {
    writeln!(out, "{{{}}}", coordinates(added).format(", "))
}

pub fn write_problem(out: &mut impl Write, queens: &[Square], add: usize) -> io::Result<()> {
    let (rows, cols) = (queens.iter().map(|queen| queen.row), queens.iter().map(|queen| queen.col));
    writeln!(out, "{{{}}}\n{{{}}}\n{add}", rows.format(", "), cols.format(", "))
}
