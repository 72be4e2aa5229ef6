//! Reads and writes the format of TopCoder's "SixteenQueens". A problem is the rows of the fixed queens,
//! their columns, and the number of queens to add:
//!
//! ```text
//! {3}
//! {5}
//! 1
//! ```
//!
//! An answer lists the row and the column of each added queen, as `{r0, c0, r1, c1}`. Everything counts from
//! 0.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Entry, ReadOptions, title};
use crate::board::{Fault, Square};
use crate::text::{Parsed, Scanner, SyntaxError};

/// The side of the board in "SixteenQueens". The format has no size, so this is the default.
pub const SIDE: usize = 50;

pub fn queens(rows: &[usize], cols: &[usize]) -> Result<Vec<Square>, Fault> {
    if rows.len() != cols.len() {
        return Err(Fault::UnequalLists { rows: rows.len(), cols: cols.len() });
    }
    Ok(rows.iter().zip(cols).map(|(&row, &col)| Square::new(row, col)).collect())
}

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

pub fn read(text: Scanner<'_>, options: &ReadOptions) -> Vec<Parsed<Entry>> {
    let mut text = title::skip(text);
    let mut entries = Vec::new();
    while skip_separators(&mut text) {
        let before = text;
        let entry = read_one(&mut text, options.side().unwrap_or(SIDE));
        if entry.is_err() {
            text = after_problem(before);
        }
        entries.push(entry);
    }
    entries
}

/// Skips commas and semicolons. Returns whether any text is left.
fn skip_separators(text: &mut Scanner<'_>) -> bool {
    while text.eat(",;") {}
    !text.is_done()
}

fn read_one(text: &mut Scanner<'_>, n: usize) -> Parsed<Entry> {
    let mut entry = Entry::new(n, text.token_start());
    let (rows, offsets) = read_list(text, "a row, counted from 0")?;
    skip_separators(text);
    let cols_start = text.offset();
    let (cols, _) = read_list(text, "a column, counted from 0")?;
    let queens = queens(&rows, &cols).map_err(|fault| SyntaxError::new(cols_start, fault))?;
    queens.into_iter().zip(offsets).for_each(|(queen, offset)| entry.queen(queen, offset));
    while { *text }.eat(",;") {
        text.eat(",;");
    }
    entry.draft.add = Some(text.integer("the number of queens to add")?);
    Ok(entry)
}

/// Reads a list such as `{3, 5}`. Returns its numbers, and the offset of each.
fn read_list(text: &mut Scanner<'_>, what: &str) -> Parsed<(Vec<usize>, Vec<usize>)> {
    let (mut numbers, mut offsets) = (Vec::new(), Vec::new());
    text.list(["{", "}"], |text| {
        offsets.push(text.token_start());
        numbers.push(text.integer(what)?);
        Ok(())
    })?;
    Ok((numbers, offsets))
}

/// Skips a malformed problem, so that the rest of a batch can be read. The next problem starts at the first
/// `{` with a number or a word between it and the `}` before, as that must have been an `add`.
fn after_problem(mut text: Scanner<'_>) -> Scanner<'_> {
    loop {
        text.take_while(|c| c != '}');
        text.eat("}");
        let between = text.take_while(|c| c != '{');
        if text.rest().is_empty() || between.rest().contains(char::is_alphanumeric) {
            return text;
        }
    }
}
